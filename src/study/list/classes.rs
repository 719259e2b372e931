//! Which placement stands for its symmetry class: the first in a listing's order.

use std::cmp::Reverse;

use crate::error::Result;
use crate::problem::{Motion, Problem, Square, Symmetry};

#[derive(Default)]
pub(super) struct Classes {
    rows: u64,
    cols: u64,
    /// All but the identity. There are none if every placement is wanted.
    motions: Vec<Motion>,
    /// Those that keep each square in its row.
    sideways: Vec<Motion>,
}

impl Classes {
    pub fn of(problem: &Problem) -> Result<Self> {
        let mut motions = if problem.is_unique() { problem.motions()? } else { Vec::new() };
        motions.retain(|&motion| motion != Motion::IDENTITY);
        let is_sideways = |motion: &Motion| {
            matches!(motion.symmetry, Symmetry::Identity | Symmetry::FlipCols)
                && motion.shift[0] == 0
        };
        let sideways = motions.iter().copied().filter(is_sideways).collect();
        Ok(Self { rows: problem.board().rows(), cols: problem.board().cols(), motions, sideways })
    }

    /// Whether these queens, who are in reading order, are the first of their class. Every symmetry
    /// keeps the placed queens, so they may be left out.
    #[inline]
    pub fn is_first(&self, queens: &[Square]) -> bool {
        let Self { rows, cols, .. } = *self;
        !self.motions.iter().any(|&motion| match motion.shift {
            [0, 0] => has_earlier_image(queens, |queen| motion.symmetry.apply(queen, rows, cols)),
            _ => has_earlier_image(queens, |queen| motion.apply(queen, rows, cols)),
        })
    }

    /// Whether the first queen to be added loses to an image on her left, whatever follows her.
    pub fn begins_none(&self, first: Square) -> bool {
        self.sideways.iter().any(|motion| motion.apply(first, self.rows, self.cols) < first)
    }
}

fn has_earlier_image(queens: &[Square], image: impl Fn(Square) -> Square) -> bool {
    let order = |queen: &Square| (Reverse(queen.row()), queen.col());
    // The first queens nearly always differ, and finding one needs no sorting.
    if let Some(first) =
        queens.iter().map(|&queen| image(queen)).min().filter(|&first| first != queens[0])
    {
        return order(&first) < order(&queens[0]);
    }
    let mut images: Vec<_> = queens.iter().map(|&queen| image(queen)).collect();
    images.sort_unstable();
    images.iter().map(order).lt(queens.iter().map(order))
}
