//! The eight turns and mirrors of a square.

use super::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
