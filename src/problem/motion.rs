//! The symmetries of a board with or without edges.

use super::{Square, Symmetry};

/// A turn or a mirror, and then a shift, which needs joined edges.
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

const CORNER: Square = Square::new(0, 0);

impl Motion {
    pub const IDENTITY: Self = Self { symmetry: Symmetry::Identity, shift: [0, 0] };

    /// The one with this turn or mirror that takes `from` to `to`, if all edges are joined.
    pub fn taking(symmetry: Symmetry, from: Square, to: Square, rows: u64, cols: u64) -> Self {
        let turned = symmetry.apply(from, rows, cols);
        let down = (to.row() + rows - turned.row()) % rows;
        Self { symmetry, shift: [down, (to.col() + cols - turned.col()) % cols] }
    }

    /// This one, and then `next`.
    pub fn then(self, next: Self, rows: u64, cols: u64) -> Self {
        let end = next.apply(self.apply(CORNER, rows, cols), rows, cols);
        Self::taking(self.symmetry.then(next.symmetry), CORNER, end, rows, cols)
    }

    /// What this motion becomes when the whole board is moved `by` another.
    pub fn conjugate(self, by: Self, rows: u64, cols: u64) -> Self {
        let back =
            Self::taking(by.symmetry.inverse(), by.apply(CORNER, rows, cols), CORNER, rows, cols);
        back.then(self, rows, cols).then(by, rows, cols)
    }

    /// The motion done once, twice, and so on, up to the identity.
    pub fn powers(self, rows: u64, cols: u64) -> impl Iterator<Item = Self> {
        let next =
            move |&last: &Self| (last != Self::IDENTITY).then(|| last.then(self, rows, cols));
        std::iter::successors(Some(self), next)
    }

    /// Where a square goes, on a board that the motion fits.
    #[inline]
    pub fn apply(self, square: Square, rows: u64, cols: u64) -> Square {
        let (turned, [down, across]) = (self.symmetry.apply(square, rows, cols), self.shift);
        let wrap = |at: u64, side: u64| if at < side { at } else { at - side };
        Square::new(wrap(turned.row() + down, rows), wrap(turned.col() + across, cols))
    }
}
