//! The symmetries of a board with or without edges.

use super::{Square, Symmetry};

/// A turn or a mirror, and then a shift, which only a torus has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Motion {
    pub symmetry: Symmetry,
    /// Down and across, each below its side.
    pub shift: [u64; 2],
}

impl From<Symmetry> for Motion {
    fn from(symmetry: Symmetry) -> Self {
        Self { symmetry, shift: [0, 0] }
    }
}

impl Motion {
    /// The one with this turn or mirror that takes `from` to `to`, on a torus.
    pub fn taking(symmetry: Symmetry, from: Square, to: Square, rows: u64, cols: u64) -> Self {
        let turned = symmetry.apply(from, rows, cols);
        let down = (to.row() + rows - turned.row()) % rows;
        Self { symmetry, shift: [down, (to.col() + cols - turned.col()) % cols] }
    }

    /// Where a square goes, on a board that the motion fits.
    #[inline]
    pub fn apply(self, square: Square, rows: u64, cols: u64) -> Square {
        let (turned, [down, across]) = (self.symmetry.apply(square, rows, cols), self.shift);
        let wrap = |at: u64, side: u64| if at < side { at } else { at - side };
        Square::new(wrap(turned.row() + down, rows), wrap(turned.col() + across, cols))
    }
}
