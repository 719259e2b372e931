//! Whether a placement answers a problem.

mod goal;
mod name;

use std::fmt;

pub use goal::Amount;
pub(crate) use goal::{Goal, Sides};
pub use name::SquareName;

use crate::error::{Error, Result};
use crate::problem::{Placement, Problem, Square};

/// What is wrong with a placement, if anything. It prints as `queencount check` does.
///
/// Of several faults, it names the one that is listed first here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It is one of the placements that the problem counts.
    Valid,
    /// These two queens [attack](Placement::attack_on) each other.
    Attack(Square, Square),
    /// It has this many queens, and the problem asks for another number.
    Queens(u64),
    /// A queen stands on this blocked square.
    Blocked(Square),
    /// This placed queen is left out.
    Missing(Square),
    /// It is to be [maximal](Problem::maximal), and this is the first free square that no queen attacks.
    Unattacked(Square),
}

impl Verdict {
    /// Whether nothing is wrong.
    pub fn is_valid(self) -> bool {
        self == Self::Valid
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Valid => f.write_str("valid"),
            Self::Attack(one, other) => write!(f, "invalid {one} {other}"),
            Self::Queens(count) => write!(f, "invalid queens {count}"),
            Self::Blocked(square) => write!(f, "invalid blocked {square}"),
            Self::Missing(square) => write!(f, "invalid missing {square}"),
            Self::Unattacked(square) => write!(f, "invalid unattacked {square}"),
        }
    }
}

impl Problem {
    /// Judges a placement, in linear time unless it is to be maximal. For a [unique](Self::unique) problem, any member of a
    /// class is valid. [`Settings::check`](crate::read::Settings::check) does the same for text.
    ///
    /// ```
    /// use queencount::{Board, Placement, Problem, Queens, Square, Verdict};
    ///
    /// let two = Placement::from_squares([Square::new(0, 0), Square::new(1, 2)])?;
    /// let board = Board::new(3, 3)?;
    /// assert!(Problem::new(board.clone(), Queens::Exactly(2)).check(&two)?.is_valid());
    /// assert_eq!(Problem::new(board, Queens::Exactly(3)).check(&two)?, Verdict::Queens(2));
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Input`](crate::ErrorKind::Input) for a queen who is off the board, and for a
    /// [symmetric](Self::symmetric) problem, since no verdict speaks of symmetry. Likewise for
    /// [`Max`](crate::Queens::Max) or [`Min`](crate::Queens::Min), until it is
    /// [resolved](crate::Counter::resolve).
    pub fn check(&self, placement: &Placement) -> Result<Verdict> {
        if let Some(turn) = self.turn() {
            return Err(Error::input(format!("a placement is not checked for a {turn}")));
        }
        let (board, queens) = (self.board(), placement.queens());
        let count = queens.len() as u64;
        Ok(if let Some((one, other)) = placement.attack_on(board)? {
            Verdict::Attack(one, other)
        } else if self.is_unresolved() {
            return Err(Error::input(format!("{} is not resolved to a number", self.queens())));
        } else if self.k().is_some_and(|k| k != count) {
            Verdict::Queens(count)
        } else if board.blocked().len() > 0
            && let Some(&queen) = queens.iter().find(|&&queen| board.is_blocked(queen))
        {
            Verdict::Blocked(queen)
        } else if let Some(missing) = board.placed().find(|own| queens.binary_search(own).is_err())
        {
            Verdict::Missing(missing)
        } else if self.is_maximal() {
            board.first_unattacked(queens)?.map_or(Verdict::Valid, Verdict::Unattacked)
        } else {
            Verdict::Valid
        })
    }
}
