//! Patterns for pieces that leap. A leap is one more kind of demand: it fixes one point by another.
//!
//! "No two are a leap apart" is a product over the pairs of points, of 1 minus a term for each leap.
//! Multiplied out, it binds the points into rigid *bodies*. The families of lines are then multiplied
//! in as ever, and tie the bodies to each other. The result is a [`tied`] pattern, and [`catalogue`]
//! lists those. Its layings are a lattice that is moved off the origin, and are walked as any others.

mod catalogue;
mod plucked;
mod tied;

use num_bigint::BigInt;

use self::catalogue::Catalogue;
pub(crate) use self::catalogue::cost;
pub(crate) use self::plucked::KnownPowers;
use self::plucked::Plucked;
pub(crate) use self::tied::MAX_LEAPERS;
use super::boards::Boards;
use super::connected::MOST_DESCRIBED;
use crate::job::{Shared, Stop, Stopped};
use crate::problem::{Rules, Symmetry};

/// The longest side of a leap. The patterns' numbers, and the boards that settle them, grow with it.
const MAX_LEAP: u64 = 16;

/// Whether the rules are rows, columns, any diagonals and short leaps, within edges.
pub(crate) fn takes(rules: &Rules) -> bool {
    rules.is_flat()
        && rules.directions().is_some()
        && longest_leap(rules) <= MAX_LEAP
        && rules.resized([1, 1]).has(Symmetry::Transpose)
}

/// The most rows or columns that a leap passes.
pub(crate) fn longest_leap(rules: &Rules) -> u64 {
    rules.leap_steps().as_flattened().iter().map(|length| length.unsigned_abs()).max().unwrap_or(0)
}

/// The connected sum for one number of pieces, in parts.
pub(crate) struct LeapSum {
    catalogue: Catalogue,
    terms: Shared<(Plucked, i128)>,
}

impl LeapSum {
    /// On the board of these rules, which it [`takes`]. Unless it `is_whole`, the patterns without a
    /// leap are left out.
    pub fn new(queens: usize, rules: &Rules, is_whole: bool) -> Self {
        let catalogue = Catalogue { queens, rules: rules.clone(), is_whole };
        Self { catalogue, terms: Shared::new() }
    }

    /// The terms of part i of n, with their weights.
    pub fn terms(
        &self,
        part: (usize, usize),
        stop: &Stop,
    ) -> Result<impl Iterator<Item = (Plucked, i128)>, Stopped> {
        self.terms.part(part, || self.catalogue.patterns(stop))
    }

    /// Part i of n of the sum, on each board.
    pub(super) fn part(
        &self,
        part: (usize, usize),
        boards: &Boards,
        stop: &Stop,
    ) -> Result<Vec<BigInt>, Stopped> {
        let mut sums = vec![BigInt::ZERO; boards.len()];
        for (term, weight) in self.terms(part, stop)? {
            let mut layings = term.layings_on(boards, stop)?;
            boards.hang_leaves(term.leaves, &mut layings);
            sums.iter_mut().zip(layings).for_each(|(sum, n)| *sum += BigInt::from(n) * weight);
        }
        Ok(sums)
    }

    /// The terms in their order, as numbers for a digest, if they are quick to list.
    pub fn words(&self) -> Vec<u64> {
        let stop = Stop::default();
        let terms = (self.catalogue.queens < MOST_DESCRIBED).then(|| self.terms((0, 1), &stop));
        let words = |(term, weight): (Plucked, i128)| term.tied.words().chain([weight as u64]);
        terms.into_iter().flatten().flatten().flat_map(words).collect()
    }
}
