//! The eight turns and mirrors of a square.

use std::fmt;
use std::str::FromStr;

use super::Square;
use crate::error::Error;

/// A turn of the board about its centre. It reads and prints as `half-turn` or `quarter-turn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turn {
    /// By 180 degrees.
    Half,
    /// By 90 degrees, which only a square board has.
    Quarter,
}

impl Turn {
    /// One of the symmetries whose powers are the turn's.
    pub(crate) fn symmetry(self) -> Symmetry {
        match self {
            Self::Half => Symmetry::HalfTurn,
            Self::Quarter => Symmetry::TurnLeft,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Half => "half-turn",
            Self::Quarter => "quarter-turn",
        }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Turn {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        [Self::Half, Self::Quarter].into_iter().find(|turn| turn.name() == name).ok_or_else(|| {
            Error::input(format!("no turn is called {name:?}; there are half-turn, quarter-turn"))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Symmetry {
    Identity,
    /// Top and bottom change places.
    FlipRows,
    /// Left and right change places.
    FlipCols,
    HalfTurn,
    /// The mirror in the main diagonal.
    Transpose,
    /// The mirror in the other diagonal.
    AntiTranspose,
    TurnLeft,
    TurnRight,
}

impl Symmetry {
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::FlipRows,
        Self::FlipCols,
        Self::HalfTurn,
        Self::Transpose,
        Self::AntiTranspose,
        Self::TurnLeft,
        Self::TurnRight,
    ];

    /// Whether it maps a plain board of this shape onto itself.
    pub fn fits(self, rows: u64, cols: u64) -> bool {
        rows == cols
            || matches!(self, Self::Identity | Self::FlipRows | Self::FlipCols | Self::HalfTurn)
    }

    /// This one, and then `next`.
    pub fn then(self, next: Self) -> Self {
        // The eight take this square of 4 x 4 to eight different ones.
        let image = |symmetry: Self, square| symmetry.apply(square, 4, 4);
        let (start, end) = (Square::new(0, 1), image(next, image(self, Square::new(0, 1))));
        Self::ALL.into_iter().find(|&both| image(both, start) == end).expect("they form a group")
    }

    pub fn inverse(self) -> Self {
        match self {
            Self::TurnLeft => Self::TurnRight,
            Self::TurnRight => Self::TurnLeft,
            own_inverse => own_inverse,
        }
    }

    /// Where a square goes, on a board that the symmetry fits.
    pub fn apply(self, square: Square, rows: u64, cols: u64) -> Square {
        let (row, col) = (square.row(), square.col());
        let (from_bottom, from_right) = (rows - 1 - row, cols - 1 - col);
        let (row, col) = match self {
            Self::Identity => (row, col),
            Self::FlipRows => (from_bottom, col),
            Self::FlipCols => (row, from_right),
            Self::HalfTurn => (from_bottom, from_right),
            Self::Transpose => (col, row),
            Self::AntiTranspose => (from_right, from_bottom),
            Self::TurnLeft => (from_right, row),
            Self::TurnRight => (col, from_bottom),
        };
        Square::new(row, col)
    }
}
