//! The choices that change only the split's speed. No value here changes a unit or its subtotals.

use super::sub_board::SubBoard;

/// Which of the join's two loops counts the pairs that survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    /// By the vector.
    Dense,
    /// One by one.
    Sparse,
}

/// How hard to look for keys: sets of diagonals that a whole block stands on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyTuning {
    /// Keys are tried up to the length that would halve a bin down to this many placements.
    pub smallest_bin: usize,
    /// A key of j diagonals is chosen among the j + `spare` longest.
    pub spare: usize,
    /// A key must fill this many blocks, to pay for the list of the placements that avoid it.
    pub fewest_blocks: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// A join is sparse where a smaller share of its pairs is expected to survive.
    pub sparse_below: f64,
    pub dense_keys: KeyTuning,
    pub sparse_keys: KeyTuning,
    /// A listed side of up to this many placements keeps the list for each key.
    pub keeps_lists_up_to: usize,
    /// What a worker may spend on placements that later units will need again.
    pub remembered_bytes: usize,
    /// With fewer queens on a colour, to join a cell is as cheap as to copy it.
    pub copies_from_queens: usize,
    /// What writing a result of a zeta transform costs, in additions.
    pub write_cost: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            sparse_below: 2e-4,
            dense_keys: KeyTuning { smallest_bin: 10, spare: 5, fewest_blocks: 2 },
            sparse_keys: KeyTuning { smallest_bin: 256, spare: 4, fewest_blocks: 1 },
            keeps_lists_up_to: 400_000,
            remembered_bytes: 32 << 20,
            copies_from_queens: 9,
            write_cost: 2,
        }
    }
}

impl Tuning {
    /// For a join of these numbers of queens on `board` and its partner.
    ///
    /// Semi-queens' joins are always dense. Few of their pairs are expected to survive only where
    /// the diagonals are nearly full, and there [`SubBoard::survival`] is ten times too low.
    pub fn form(&self, board: &SubBoard, queens: [usize; 2]) -> Form {
        let is_sparse = board.directions() == 2 && board.survival(queens) < self.sparse_below;
        if is_sparse { Form::Sparse } else { Form::Dense }
    }

    pub fn keys(&self, form: Form) -> KeyTuning {
        match form {
            Form::Dense => self.dense_keys,
            Form::Sparse => self.sparse_keys,
        }
    }
}
