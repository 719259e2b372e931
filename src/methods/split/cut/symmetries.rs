//! Which symmetries of a board `split-full-1` uses.

use crate::problem::{Area, Symmetry};

/// A multiple of every number of ties. A term weighs `SHARES / ties`, so that weights are whole.
pub(crate) const SHARES: u32 = 12;

/// Which of the savings in [`necklaces`](super::necklaces) a board allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Symmetries {
    /// It lacks one of the symmetries that keep the piece's moves, and none is used.
    None,
    /// It has them all, and an odd side. A semi-queen's include no `mirrors` in a row or column.
    Odd { mirrors: bool },
    /// It has them all, and an even side. With mirrors, it slides if no square is blocked.
    Even { mirrors: bool, sliding: bool },
}

impl Symmetries {
    pub(super) fn of(area: &Area) -> Self {
        let mut wanted = Symmetry::ALL.into_iter().filter(|&s| area.line_rules().has(s));
        let mirrors = area.line_rules().has(Symmetry::FlipRows);
        if !wanted.all(|symmetry| area.has(symmetry)) {
            Self::None
        } else if area.rows() % 2 == 1 {
            Self::Odd { mirrors }
        } else {
            Self::Even { mirrors, sliding: mirrors && area.is_plain() }
        }
    }

    /// Whether a mirror swaps the colours.
    pub(super) fn swaps_colours(self) -> bool {
        matches!(self, Self::Even { mirrors: true, .. })
    }

    /// Whether the top row is moved to an extra row below the board.
    pub fn slides(self) -> bool {
        matches!(self, Self::Even { sliding: true, .. })
    }

    /// How many times the subtotals count each placement.
    pub fn multiplicity(self) -> u32 {
        match self {
            Self::None => SHARES,
            Self::Odd { .. } | Self::Even { sliding: true, .. } => SHARES / 2,
            Self::Even { sliding: false, .. } => SHARES / 4,
        }
    }
}
