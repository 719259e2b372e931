//! One placement of queens.

use super::{Board, Rules, Square};

/// Queens on a board, as [listed](crate::list()) or as [read](crate::read::placements) from a file.
///
/// ```
/// use queencount::{Square, read};
///
/// let placement = read::placements("1 0 3".as_bytes(), None, |_| ()).next().unwrap()?;
/// let queens = [Square::new(0, 0), Square::new(2, 2)];
/// assert_eq!(placement.queens(), queens);
/// assert_eq!(placement.attack(), Some(queens.into()));
/// # Ok::<(), queencount::Error>(())
/// ```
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

    /// The first queen in reading order that an earlier one attacks, after that attacker, or
    /// `None` if the placement is valid. It takes linear time.
    pub fn attack(&self) -> Option<(Square, Square)> {
        Rules::new(Board::MAX_SIDE).first_attack(self.queens.iter().copied())
    }
}
