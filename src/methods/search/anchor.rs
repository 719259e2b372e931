//! All squares of a plain torus are alike, so a search may start with a queen on one of them.
//!
//! Count the pairs of a placement and one of its queens in two ways: k times the placements is the
//! squares times the placements with a queen on the *anchor*.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use crate::job::{Subtotals, Task, divide_exactly};
use crate::methods::Pick;
use crate::problem::Square;

pub(super) struct Anchor {
    pub square: Square,
    squares: u128,
    ks: RangeInclusive<u64>,
}

impl Anchor {
    /// It is the corner, or for the twin the centre.
    pub fn of(Task { area, ks }: &Task, pick: Pick) -> Option<Self> {
        let fits = area.rules().is_homogeneous() && area.is_plain() && *ks.end() >= 2;
        let square = match pick {
            Pick::Usual => Square::new(0, 0),
            Pick::Twin => Square::new(area.rows() / 2, area.cols() / 2),
        };
        fits.then(|| Self { square, squares: area.size(), ks: ks.clone() })
    }

    /// The numbers of queens that join the anchor's.
    pub fn others(&self) -> RangeInclusive<u64> {
        self.ks.start().saturating_sub(1)..=self.ks.end() - 1
    }

    /// The task's counts, from those of the [others](Self::others).
    pub fn counts(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        let empty = self.ks.contains(&0).then(|| Some(1.into()));
        let scaled =
            |(sum, others): (BigInt, u64)| divide_exactly(&(sum * self.squares), others + 1);
        empty.into_iter().chain(sums.into_iter().zip(self.others()).map(scaled)).collect()
    }
}
