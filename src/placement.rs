//! One placement of queens.

use crate::board::{Square, first_attack};

/// Queens on a board, as listed or as read from a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    queens: Vec<Square>,
}

impl Placement {
    /// `queens` come in reading order.
    pub(crate) fn new(queens: Vec<Square>) -> Self {
        debug_assert!(queens.is_sorted());
        Self { queens }
    }

    /// The queens, in reading order.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The first two queens that attack each other, or `None` if the placement is valid.
    /// It takes linear time.
    pub fn attack(&self) -> Option<(Square, Square)> {
        first_attack(self.queens.iter().copied())
    }
}
