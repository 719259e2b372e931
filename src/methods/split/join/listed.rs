//! The side of a join that is tested one placement at a time.

use super::Form;
use super::planes::{NOBODY, diagonal_slot, filled_slot, off_each_diagonal};
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::methods::split::sets::{self, Classes, Set};
use crate::methods::split::sub_board::{Placement, SubBoard, class_sizes};
use crate::simd::{Run, Slot, Trie};

/// The placements on one set of rows.
pub(in crate::methods::split) struct Listed {
    pub(super) classes: usize,
    pub(super) trie: Trie,
    pub(super) index: Index,
}

pub(super) enum Index {
    /// The paths in runs of one class, and the size of the largest class.
    Runs { runs: Vec<Run>, largest: usize },
    /// Each path's class; and as bit sets, all paths, and for each diagonal those that are off it.
    Bits { classes: Vec<u16>, everyone: Vec<u64>, off: Vec<u64> },
}

impl Listed {
    /// Four parts of three rows have at most 4 (16 + 240 + 3360) nodes, which a trie holds.
    pub const MAX_QUEENS: usize = 12;

    pub fn new(
        board: &SubBoard,
        rows: Set,
        classes: &Classes,
        form: Form,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let mut placements = Vec::new();
        board.place(rows, classes, &mut placements, stop)?;
        let (index, tests) = match form {
            Form::Dense => {
                // Runs of equal length in a row let the CPU foresee where each ends.
                let sizes = class_sizes(&placements, classes);
                let mut order: Vec<_> = (0..classes.count()).collect();
                order.sort_unstable_by_key(|&class| sizes[class]);
                placements = in_buckets(&placements, &order, |placement| placement.class.into());
                (runs(&order, &sizes), placements.len())
            }
            Form::Sparse => {
                // In order of their middle diagonals, a block's candidates come in long stretches.
                let (rising, order) = (board.diagonals() / 2, Vec::from_iter(0..256));
                let middle = (rising / 2).saturating_sub(2);
                let key = |bits: u64| {
                    (bits >> middle & 15 | (bits >> (rising + middle) & 15) << 4) as usize
                };
                placements = in_buckets(&placements, &order, |placement| key(placement.diagonals));
                (bit_sets(&placements, board.diagonals()), placements.len() / 8)
            }
        };
        stop.check()?;
        Ok(Self { classes: classes.count(), trie: trie(board, rows, &placements, tests), index })
    }
}

/// The placements, sorted by counting into buckets that come in this order.
fn in_buckets(
    placements: &[Placement],
    order: &[usize],
    bucket: impl Fn(&Placement) -> usize,
) -> Vec<Placement> {
    let mut next = vec![0; order.len()];
    placements.iter().for_each(|placement| next[bucket(placement)] += 1);
    let mut end = 0;
    for &bucket in order {
        end += std::mem::replace(&mut next[bucket], end);
    }
    let mut sorted = placements.to_vec();
    for placement in placements {
        let place = &mut next[bucket(placement)];
        sorted[*place] = *placement;
        *place += 1;
    }
    sorted
}

fn runs(order: &[usize], sizes: &[usize]) -> Index {
    let runs = order.iter().flat_map(|&class| {
        let lens = (0..sizes[class]).step_by(Run::MAX).map(move |done| sizes[class] - done);
        lens.map(move |left| Run { class: class as u16, len: left.min(Run::MAX) as u8 })
    });
    Index::Runs { runs: runs.collect(), largest: sizes.iter().copied().max().unwrap_or(0) }
}

fn bit_sets(placements: &[Placement], diagonals: usize) -> Index {
    let words = placements.len().div_ceil(64);
    let (mut everyone, mut off) = (Vec::with_capacity(words), vec![0; diagonals * words]);
    for (word, chunk) in placements.chunks(64).enumerate() {
        let chunk_off = off_each_diagonal(&std::array::from_fn(|i| {
            chunk.get(i).map_or(NOBODY, |p| p.diagonals)
        }));
        (0..diagonals).for_each(|diagonal| off[diagonal * words + word] = chunk_off[diagonal]);
        everyone.push(u64::MAX >> (64 - chunk.len()));
    }
    Index::Bits { classes: placements.iter().map(|p| p.class).collect(), everyone, off }
}

/// The trie of `placements`, of which about `tests` meet each vector.
fn trie(board: &SubBoard, rows: Set, placements: &[Placement], tests: usize) -> Trie {
    let rows: Vec<_> = members(rows).collect();
    let part = |parts: usize, i: usize| rows.len() * i / parts..rows.len() * (i + 1) / parts;
    let most_nodes = |parts: usize| -> f64 {
        let lens = (0..parts).flat_map(|i| 1..=part(parts, i).len());
        lens.map(|len| sets::falling(board.cols(), len)).sum()
    };
    // More parts make fewer nodes to fill for each vector, and each test one load longer.
    let room = Slot::COUNT - 1 - board.diagonals() - rows.len() * board.cols();
    let parts = (2..=4)
        .filter(|&parts| most_nodes(parts) <= room as f64)
        .min_by_key(|&parts| 2 * most_nodes(parts) as usize + tests * parts)
        .expect("twelve queens fit in four parts");

    let mut trie = Trie {
        nodes: Vec::new(),
        parts,
        paths: vec![filled_slot(); parts * placements.len().next_multiple_of(64)],
    };
    let mut known = Vec::new();
    for (i, range) in
        (0..parts).map(|i| part(parts, i)).enumerate().filter(|part| !part.1.is_empty())
    {
        known.clear();
        known.resize(2 << (4 * range.len()), filled_slot());
        let mut builder = Part {
            board,
            rows: &rows[range.clone()],
            nodes: &mut trie.nodes,
            known: &mut known,
            squares: [[filled_slot(); 16]; 6],
        };
        for (path, placement) in trie.paths.chunks_exact_mut(parts).zip(placements) {
            path[i] = builder.slot(range.len(), (placement.columns >> (4 * range.start)) as usize);
        }
    }
    trie
}

/// Makes the nodes of one part, each when it is first needed.
struct Part<'a> {
    board: &'a SubBoard,
    rows: &'a [usize],
    nodes: &'a mut Vec<[Slot; 2]>,
    /// By columns, under a leading 1 that gives their number. The filled slot stands for none.
    known: &'a mut [Slot],
    squares: [[Slot; 16]; 6],
}

impl Part<'_> {
    /// The node for queens on the part's first `len` rows.
    #[inline]
    fn slot(&mut self, len: usize, columns: usize) -> Slot {
        let key = 1 << (4 * len) | columns & ((1 << (4 * len)) - 1);
        if self.known[key] == filled_slot() {
            self.known[key] = self.make(len, columns);
        }
        self.known[key]
    }

    #[cold]
    fn make(&mut self, len: usize, columns: usize) -> Slot {
        let (row, col) = (len - 1, columns >> (4 * (len - 1)) & 15);
        if self.squares[row][col] == filled_slot() {
            let planes = self.board.diagonals_at(self.rows[row], col).map(diagonal_slot);
            self.squares[row][col] = self.push(planes);
        }
        let square = self.squares[row][col];
        if len == 1 {
            return square;
        }
        let above = self.slot(len - 1, columns);
        self.push([above, square])
    }

    fn push(&mut self, node: [Slot; 2]) -> Slot {
        self.nodes.push(node);
        Slot::new(self.board.diagonals() + self.nodes.len())
    }
}
