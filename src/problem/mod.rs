//! What to count: boards as users give them, the rules, and the regions that methods count on.

mod board;
mod group;
mod motion;
mod piece;
mod placement;
mod region;
mod rules;
mod square;
mod square_set;
mod sums;
mod symmetry;

use std::fmt;
use std::ops::RangeInclusive;

pub use board::Board;
pub(crate) use motion::Motion;
pub use piece::Piece;
pub use placement::Placement;
pub(crate) use region::Region;
pub(crate) use rules::{Attacks, Family, Rules, Variant};
pub use square::Square;
pub(crate) use square_set::SquareSet;
pub(crate) use symmetry::Symmetry;
pub use symmetry::Turn;

/// How many queens stand on the board, placed ones included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Queens {
    /// This many. Above the board's shorter side the count is 0.
    Exactly(u64),
    /// Each number from 0 to the shorter side.
    All,
    /// As `All`, where only the [sum](crate::Counts::total) is to be shown.
    Total,
}

impl fmt::Display for Queens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(k) => k.fmt(f),
            Self::All => f.pad("all"),
            Self::Total => f.pad("total"),
        }
    }
}

/// A board and a number of queens.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    board: Board,
    queens: Queens,
    unique: bool,
    turn: Option<Turn>,
}

impl Problem {
    /// The problem of counting every placement of `queens` on `board`.
    pub fn new(board: Board, queens: Queens) -> Self {
        Self { board, queens, unique: false, turn: None }
    }

    /// Counts once the placements that the board's own symmetries map onto each other: the turns
    /// and mirrors, and on a torus the shifts, that keep its moves, holes and placed queens.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Counts only the placements that this turn maps onto themselves. A quarter turn on a board
    /// that is not square is an [`Input`](crate::ErrorKind::Input) error when the problem is used.
    #[must_use]
    pub fn symmetric(self, turn: Turn) -> Self {
        Self { turn: Some(turn), ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of queens.
    pub fn queens(&self) -> Queens {
        self.queens
    }

    /// Whether it asks for [classes](Problem::unique) of placements.
    pub fn is_unique(&self) -> bool {
        self.unique
    }

    /// The turn that the placements must be [symmetric](Problem::symmetric) under.
    pub fn turn(&self) -> Option<Turn> {
        self.turn
    }

    /// The values of k that the answer holds.
    pub(crate) fn ks(&self) -> RangeInclusive<u64> {
        match self.queens {
            Queens::Exactly(k) => k..=k,
            Queens::All | Queens::Total => 0..=self.board.shorter_side(),
        }
    }
}
