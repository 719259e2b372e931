//! The join: counting the pairs of placements, one on each of a colour's two sub-boards, that
//! share no diagonal.
//!
//! Placements come in *classes*, usually by their set of columns, and the result is a table with
//! a count for each two classes. The [`PackedSide`] is stored in blocks of 512 placements, and
//! each placement of the [`ListedSide`] is tested against a whole block at once.
//!
//! If every placement in a block stands on some diagonal, a listed placement that stands on it too
//! need not be tested. Each long diagonal shared in this way about halves the tests. So a block is
//! filled with placements that share as many as can be: its *key*.
//!
//! Neither side need ever be held whole. Finding placements takes time in proportion to their
//! number, and joining them in proportion to the pairs. So a side that has no room is found again
//! in each join, a batch at a time.

mod groups;
mod keys;
mod listed;
mod lookup;
mod packed;
mod pairs;
mod placements;

use std::ops::Range;

pub(super) use listed::ListedSide;
pub(super) use packed::{PackedSide, Share};
pub(super) use placements::Selection;

use self::listed::Listed;
use self::pairs::{Buffers, Pairs};
use self::placements::{Batches, Found, Part};
use super::cost::BATCH_BYTES;
use super::form::Form;
use super::loops::{BLOCK, BitBlock, ByteTable, Key, List};
use super::sub_board::SubBoard;
use super::tuning::Tuning;
use crate::job::{Stop, Stopped};
use crate::simd::Kernel;

/// One thread's means of making sides and joining them.
pub(super) struct Joiner<'a> {
    pub kernel: Kernel,
    boards: &'a [SubBoard; 4],
    tuning: Tuning,
    /// The most placements in a batch.
    most: usize,
    found: Found,
    buffers: Buffers,
}

impl<'a> Joiner<'a> {
    /// It works in about this many `bytes`, which take in two listed sides but no kept blocks.
    pub fn new(kernel: Kernel, boards: &'a [SubBoard; 4], tuning: Tuning, bytes: usize) -> Self {
        let most = (bytes / BATCH_BYTES).max(2 * BLOCK).min(tuning.largest_batch);
        Self { kernel, boards, tuning, most, found: Found::default(), buffers: Buffers::new() }
    }

    /// The side for a selection with one set of rows.
    pub fn list(&mut self, selection: Selection, stop: &Stop) -> Result<ListedSide, Stopped> {
        let board = &self.boards[selection.corner];
        let mut side = ListedSide::new(board, selection);
        if side.selection.cost(board).placements() < 2.0 * self.most as f64 {
            let mut batches = Batches::new(board, &side.selection, Part::default(), side.planes());
            batches.next(self.kernel, &mut self.found, self.most, stop)?;
            side.whole = batches.is_done().then(|| side.copy(&mut self.found));
        }
        Ok(side)
    }

    /// The side for a selection. It keeps its blocks if they take at most `room` bytes.
    pub fn pack(
        &mut self,
        selection: Selection,
        form: Form,
        room: usize,
        stop: &Stop,
    ) -> Result<PackedSide, Stopped> {
        let cost = selection.cost(&self.boards[selection.corner]);
        let mut side = PackedSide { selection, form: form.in_blocks(), whole: None, lookup: None };
        if let Form::Lookup(listed) = form
            && cost.packed_bytes(form) <= room as f64
        {
            side.lookup = Some(self.tabulate(&side.selection, listed, stop)?);
        } else if cost.packed_bytes(side.form) <= 1.1 * room as f64 {
            let (mut whole, mut bytes) = (Vec::new(), 0);
            self.each_batch(&side, stop, |_, _, blocks| {
                bytes += blocks.iter().map(BitBlock::bytes).sum::<usize>();
                whole.extend(blocks);
                Ok(bytes <= room)
            })?;
            if side.form != Form::Sparse {
                whole.sort_by_key(|block| block.key);
            }
            side.whole = (bytes <= room).then_some(whole);
        }
        Ok(side)
    }

    /// Packs a side batch by batch, for as long as `visit` asks for more.
    fn each_batch(
        &mut self,
        side: &PackedSide,
        stop: &Stop,
        mut visit: impl FnMut(&mut Self, Part, Vec<BitBlock>) -> Result<bool, Stopped>,
    ) -> Result<(), Stopped> {
        let (kernel, board) = (self.kernel, &self.boards[side.selection.corner]);
        for part in side.parts(board, self.most) {
            let mut batches = Batches::new(board, &side.selection, part, 2);
            while !batches.is_done() {
                batches.next(kernel, &mut self.found, self.most, stop)?;
                let (batch, form) = ((&mut self.found, part), (side.form, board.diagonals()));
                let blocks = keys::pack((kernel, &self.tuning), batch, form, stop)?;
                if !visit(self, part, blocks)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Adds to each table the pairs that some `classes` of its listed side make with a share of
    /// `packed`, which is packed at most once for them all. A table has a row for each packed class
    /// and a column for each listed one. Says how many blocks the whole side has.
    pub fn join(
        &mut self,
        tables: &mut [(&ListedSide, &mut ByteTable)],
        classes: Range<usize>,
        (packed, share): (&PackedSide, Share),
        stop: &Stop,
    ) -> Result<usize, Stopped> {
        tables.iter_mut().try_for_each(|(_, table)| table.grow_to(1))?;
        if let Some(lookup) = &packed.lookup {
            return self.look_up(tables, classes, lookup, stop).map(|()| 1);
        }
        let mut count = 0;
        let mut join = |joiner: &mut Self, key: Key, blocks: &[BitBlock]| {
            let numbered = (count..).zip(blocks).filter(|&(nth, _)| share.has(nth));
            let wanted = Vec::from_iter(numbered.map(|(_, block)| block));
            count += blocks.len();
            if wanted.is_empty() {
                return Ok(());
            }
            tables.iter_mut().try_for_each(|(listed, table)| {
                joiner.join_blocks((listed, &classes), (&wanted, packed.form, key), table, stop)
            })
        };
        match &packed.whole {
            Some(blocks) => join(self, 0, blocks)?,
            None => self.each_batch(packed, stop, |joiner, part, blocks| {
                join(joiner, part.on, &blocks).map(|()| true)
            })?,
        }
        Ok(count)
    }

    /// All the `blocks` stand on `key`.
    fn join_blocks(
        &mut self,
        (listed, classes): (&ListedSide, &Range<usize>),
        (blocks, form, key): (&[&BitBlock], Form, Key),
        table: &mut ByteTable,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let Self { kernel, tuning, .. } = *self;
        self.each_listed((listed, classes), key, stop, |batch, off, spare, buffers| {
            let mut pairs = Pairs { kernel, buffers, rows: &listed.rows, blocks, table, stop };
            if form != Form::Sparse {
                return pairs.add_dense(batch, classes.clone());
            }
            let list = (&batch.list, batch.starts[classes.start]..batch.starts[classes.end]);
            pairs.add_sparse(list, (0..blocks.len(), off), (spare, tuning.sieve_stage))
        })
    }

    /// Visits batches that hold all placements in some `classes` that keep off `key`, and maybe
    /// more. Each comes with the diagonals that it does keep off, and with room to work in.
    fn each_listed(
        &mut self,
        (listed, classes): (&ListedSide, &Range<usize>),
        key: Key,
        stop: &Stop,
        mut visit: impl FnMut(&Listed, Key, &mut [List], &mut Buffers) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let Self { kernel, boards, most, ref mut found, ref mut buffers, .. } = *self;
        if let Some(whole) = &listed.whole {
            return visit(whole, 0, &mut found.lists, buffers);
        }
        let cols = listed.selection.cols[classes.clone()].to_vec();
        let (wanted, part) =
            (Selection { cols, ..listed.selection.clone() }, Part { on: 0, off: key });
        let mut batches = Batches::new(&boards[wanted.corner], &wanted, part, listed.planes());
        while !batches.is_done() {
            batches.next(kernel, found, most, stop)?;
            visit(&listed.copy(found), key, &mut found.lists, buffers)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
