//! The rules that the algebraic methods can reason about.

use super::{Direction, Symmetry};

/// Rules with nothing to them but rows, columns and one or both diagonals, where either no edges
/// are joined or all are. Only [`Rules::lines_only`](super::Rules::lines_only) finds them in a board,
/// so a method that is written for these is never handed a leap, a rider or a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LineRules {
    pub has_falling: bool,
    pub wraps: bool,
}

impl LineRules {
    /// Both diagonals, within edges.
    pub const CLASSIC: Self = Self { has_falling: true, wraps: false };

    pub fn is_classic(self) -> bool {
        self == Self::CLASSIC
    }

    pub fn directions(self) -> &'static [Direction] {
        &Direction::ALL[..3 + usize::from(self.has_falling)]
    }

    /// Whether `symmetry` maps the directions onto themselves.
    pub fn has(self, symmetry: Symmetry) -> bool {
        self.has_falling
            || symmetry.keeps(self.directions().iter().map(|direction| direction.step()))
    }
}
