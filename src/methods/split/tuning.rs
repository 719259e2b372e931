//! The choices that change only the split's speed. No value here changes a unit or its subtotals.

use super::loops::MAX_SPARSE_QUEENS;
use super::sets::binomial;
use super::sub_board::SubBoard;

/// Which of the join's loops counts the pairs that survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    /// By the vector.
    Dense,
    /// One by one.
    Sparse,
    /// From a table, for this many listed queens. A side with no room for that is dense.
    Lookup(usize),
}

impl Form {
    /// For a side that is packed into blocks.
    pub fn in_blocks(self) -> Self {
        if self == Self::Sparse { self } else { Self::Dense }
    }
}

/// How hard to look for the keys of dense blocks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DenseKeys {
    /// Keys are tried up to the length that would halve a class down to this many placements.
    pub smallest_class: usize,
    /// A key of j diagonals is chosen among the j + `spare` longest.
    pub spare: usize,
    /// A key must fill this many blocks, to pay for the list of the placements that avoid it.
    pub fewest_blocks: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// A join is sparse where a smaller share of its pairs is expected to survive.
    pub sparse_below: f64,
    pub dense_keys: DenseKeys,
    /// Survivors are looked up where so many listed placements have each set of diagonals.
    pub lookup_from: f64,
    /// The diagonals that one stage of the sparse form's sieve takes: at least 1.
    pub sieve_stage: u32,
    /// The most placements in a batch, however much memory there is: below 2^31.
    pub largest_batch: usize,
    /// What a worker may spend on listed sides that later units will need again.
    pub remembered_bytes: usize,
    /// With fewer queens on a colour, to join a cell is as cheap as to copy it.
    pub copies_from_queens: usize,
    /// The most counts of the other colour that share a word: at least 1.
    pub most_fields: usize,
    /// What writing a result of a zeta transform costs, in additions.
    pub write_cost: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            sparse_below: 2e-4,
            dense_keys: DenseKeys { smallest_class: 10, spare: 6, fewest_blocks: 2 },
            lookup_from: 15.0,
            sieve_stage: 2,
            largest_batch: 1 << 25,
            remembered_bytes: 16 << 20,
            copies_from_queens: 9,
            most_fields: 4,
            write_cost: 2,
        }
    }
}

impl Tuning {
    /// For a join of these numbers of queens on `board` and its partner.
    ///
    /// Semi-queens' joins are never sparse. Few of their pairs are expected to survive only where
    /// the diagonals are nearly full, and there [`SubBoard::survival`] is ten times too low.
    pub fn form(&self, board: &SubBoard, queens: [usize; 2]) -> Form {
        let is_sparse = board.directions() == 2
            && queens.iter().all(|&queens| queens <= MAX_SPARSE_QUEENS)
            && board.survival(queens) < self.sparse_below;
        if is_sparse { Form::Sparse } else { Form::Dense }
    }

    /// The same, for a packed side that will meet about this many `listed` placements.
    pub fn form_for_many(&self, board: &SubBoard, queens: [usize; 2], listed: f64) -> Form {
        let is_lookup = board.directions() == 1
            && queens[1] > 0
            && listed >= self.lookup_from * binomial(board.diagonals(), queens[1]) as f64;
        if is_lookup { Form::Lookup(queens[1]) } else { self.form(board, queens) }
    }
}
