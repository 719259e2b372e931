//! A term of a sum with leaps, and what is counted and proved of it.

use rustc_hash::FxHashMap;

use super::super::boards::Boards;
use super::super::pattern::Pattern;
use super::super::{periods, polytope, slide};
use super::tied::Tied;
use crate::job::{Stop, Stopped};
use crate::problem::LineRules;

/// A pattern without the points that share only a column or only a row, and how many those were.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Plucked {
    pub(super) tied: Tied,
    /// On squares the two kinds are alike, and are all counted as the first.
    pub leaves: [u32; 2],
}

/// What [`Plucked::bounds`] has found for the patterns that it has seen.
#[derive(Default)]
pub(crate) struct KnownPowers(FxHashMap<Pattern, Vec<usize>>);

impl Plucked {
    /// [Bounds](periods) on the denominator of the pattern's layings on n x n, and an n from which
    /// they are a quasi-polynomial. The bounds are those of the pattern with each body made a point.
    pub fn bounds(&self, known: &mut KnownPowers) -> (Vec<usize>, usize) {
        let points = self.tied.pattern().merged(LineRules::CLASSIC);
        let powers = known.0.entry(points).or_insert_with(|| periods::powers(points)).clone();
        let settled = |lattice| polytope::settled_side(&lattice, self.tied.pattern().points());
        (powers, self.tied.lattice().map_or(0, settled))
    }

    /// The pattern's layings on the squares from `side` down to 1.
    pub fn layings(&self, side: usize, stop: &Stop) -> Result<Vec<i128>, Stopped> {
        let loops = self.tied.lattice().map_or(0, |lattice| lattice.basis.len());
        assert!(side as i64 <= slide::widest(loops + 2), "a tally could wrap");
        self.layings_on(&Boards::squares(side), stop)
    }

    pub(super) fn layings_on(&self, boards: &Boards, stop: &Stop) -> Result<Vec<i128>, Stopped> {
        match self.tied.lattice() {
            Some(lattice) => slide::bare(&lattice, boards, stop),
            None => Ok(vec![0; boards.len()]),
        }
    }
}
