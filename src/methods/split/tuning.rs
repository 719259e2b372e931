//! The choices that change only the split's speed. No value here changes a unit or its subtotals.

use super::cost::{self, SideCost};
use super::form::Form;
use super::loops::{BLOCK, MAX_SPARSE_QUEENS};
use super::sets::binomial;
use super::sub_board::SubBoard;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// A join is sparse where a smaller share of its pairs is expected to survive.
    pub sparse_below: f64,
    /// A dense join has groups of four where they are expected to take less than this share of the
    /// time of groups of eight.
    pub fours_below: f64,
    /// The groups of a dense side are chosen with more care for each doubling of this many
    /// placements: at least 1.
    pub keys_from: usize,
    /// Survivors are looked up where so many listed placements have each set of diagonals.
    pub lookup_from: f64,
    /// The diagonals that one stage of the sparse form's sieve takes: at least 1.
    pub sieve_stage: u32,
    /// The most placements in a batch, however much memory there is: at most 2^28.
    pub largest_batch: usize,
    /// What a worker may spend on listed sides that later units will need again.
    pub remembered_bytes: usize,
    /// With fewer pairs of placements in a cell, to join it is as cheap as to copy it.
    pub copies_from_pairs: f64,
    /// The most counts of the other colour that share a word: at least 1.
    pub most_fields: usize,
    /// What writing a result of a zeta transform costs, in additions.
    pub write_cost: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            sparse_below: 1.6e-4,
            fours_below: 1.0,
            keys_from: BLOCK,
            lookup_from: 15.0,
            sieve_stage: 1,
            largest_batch: 1 << 25,
            remembered_bytes: 16 << 20,
            copies_from_pairs: 150.0,
            most_fields: 4,
            write_cost: 2,
        }
    }
}

impl Tuning {
    /// For a join of a `packed` side on `board`.
    ///
    /// Semi-queens' joins are never sparse. Few of their pairs are expected to survive only where
    /// the diagonals are nearly full, and there [`SubBoard::survival`] is ten times too low.
    pub fn form(&self, board: &SubBoard, packed: SideCost, listed: SideCost) -> Form {
        let survival = board.survival([packed.queens, listed.queens]);
        let may_be_sparse =
            board.directions() == 2 && packed.queens.max(listed.queens) <= MAX_SPARSE_QUEENS;
        if may_be_sparse && survival < self.sparse_below {
            return Form::Sparse;
        }
        let [fours, eights] =
            [4, 8].map(|size| cost::join(listed, packed, Form::Dense(size), survival));
        Form::Dense(if fours / eights < self.fours_below { 4 } else { 8 })
    }

    /// Whether a side on `board` that will meet all these `listed` placements is worth a lookup.
    pub fn has_lookup(&self, board: &SubBoard, listed: SideCost) -> bool {
        let sets = binomial(board.diagonals(), listed.queens) as f64;
        board.directions() == 1
            && listed.queens > 0
            && listed.placements() >= self.lookup_from * sets
    }

    pub fn has_copies(&self, packed: SideCost, listed: SideCost) -> bool {
        packed.class_size * listed.class_size >= self.copies_from_pairs
    }
}
