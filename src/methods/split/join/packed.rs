//! The side of a join that is packed into blocks.

use super::placements::{Part, Selection};
use crate::methods::split::form::Form;
use crate::methods::split::loops::{BitBlock, Key, Lookup};
use crate::methods::split::sub_board::SubBoard;

pub(crate) struct PackedSide {
    pub(super) selection: Selection,
    pub(super) form: Form,
    /// All its blocks, if there is room to keep them. If not, each join packs them again. Blocks
    /// with like keys come together.
    pub(super) whole: Option<Vec<BitBlock>>,
    /// It stands in for the blocks.
    pub(super) lookup: Option<Lookup>,
}

impl PackedSide {
    pub fn bytes(&self) -> usize {
        let blocks = self.whole.iter().flatten().map(BitBlock::bytes);
        blocks.chain(self.lookup.iter().map(Lookup::bytes)).sum()
    }

    /// Parts that are expected to have at most `most` placements each, where that pays.
    ///
    /// A sparse side is parted as the top of its [tree of keys](super::keys) would be, so
    /// its keys are as long as if it were packed whole. A dense side's keys depend only on its
    /// classes, so any batches will do.
    pub(super) fn parts(&self, board: &SubBoard, most: usize) -> Vec<Part> {
        let (mut parts, queens) = (Vec::new(), self.selection.queens());
        // To look for a part's placements costs a step for each set of rows and each of columns.
        let most = (0.8 * most as f64).max((self.selection.rows.len() << board.cols()) as f64);
        let mut open = vec![(Part::default(), self.selection.cost(board).placements())];
        while let Some((part @ Part { on, off }, len)) = open.pop() {
            let next = (on | off).trailing_ones();
            if self.form != Form::Sparse || len <= most || next == Key::BITS {
                parts.push(part);
            } else {
                let chance = board.chance_on(next as usize, queens);
                open.push((Part { on, off: off | 1 << next }, len * (1.0 - chance)));
                open.push((Part { on: on | 1 << next, off }, len * chance));
            }
        }
        parts
    }
}

/// Some of a packed side's blocks: every `of`th, from the `nth` on.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    nth: usize,
    of: usize,
}

impl Share {
    pub const ALL: Self = Self { nth: 0, of: 1 };

    pub(super) fn has(self, block: usize) -> bool {
        block & (self.of - 1) == self.nth
    }

    /// Two smaller ones, of a side with this many blocks. `None` if it is down to one block.
    pub fn halves(self, blocks: usize) -> Option<[Self; 2]> {
        let Self { nth, of } = self;
        (nth + of < blocks).then(|| [nth, nth + of].map(|nth| Self { nth, of: 2 * of }))
    }
}
