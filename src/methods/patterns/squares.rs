//! A connected sum on every square at once, as the derivation of a formula needs it.
//!
//! A point that shares only a row or a column multiplies the layings by n. So each pattern is listed
//! without such *straight leaves*. Many patterns then become one, and smaller boards settle it.

use super::boards::Boards;
use super::catalogue::{Catalogue, Weight};
use super::cut::{CutPattern, pluck_straight_leaves};
use super::pattern::Pattern;
use super::periods;
use crate::job::{Shared, Stop, Stopped};
use crate::problem::LineRules;

pub(crate) struct SquareSum {
    catalogue: Catalogue,
    terms: Shared<Plucked>,
}

/// A term of the sum: its weight, times n for each leaf, times the pattern's layings on n x n.
#[derive(Clone, Copy)]
pub(crate) struct Plucked {
    pattern: Pattern,
    pub leaves: u32,
    pub weight: Weight,
}

impl SquareSum {
    pub fn new(queens: usize, rules: LineRules) -> Self {
        Self { catalogue: Catalogue { queens, rules, square: true }, terms: Shared::new() }
    }

    /// The terms of part i of n.
    pub fn terms(
        &self,
        part: (usize, usize),
        stop: &Stop,
    ) -> Result<impl Iterator<Item = Plucked>, Stopped> {
        self.terms.part(part, || self.list_terms(stop))
    }

    fn list_terms(&self, stop: &Stop) -> Result<Vec<Plucked>, Stopped> {
        let mut terms = Vec::new();
        for (whole, weight) in self.catalogue.patterns(stop)? {
            stop.check()?;
            let (pattern, [columns, rows]) = pluck_straight_leaves(whole);
            let pattern = if pattern == whole { whole } else { self.catalogue.listed(pattern) };
            terms.push(Plucked { pattern, leaves: columns + rows, weight });
        }
        terms.sort_unstable_by_key(|term| (term.leaves, term.pattern));
        terms.dedup_by(|term, kept| {
            let is_like = (term.leaves, term.pattern) == (kept.leaves, kept.pattern);
            kept.weight += if is_like { term.weight } else { 0 };
            is_like
        });
        terms.retain(|term| term.weight != 0);
        Ok(terms)
    }
}

impl Plucked {
    /// [Bounds](periods) on the denominator of the pattern's layings.
    pub fn powers(&self) -> Vec<usize> {
        periods::powers(self.pattern)
    }

    /// The pattern's layings on the squares from `side` down to 1.
    pub fn layings(&self, side: usize, stop: &Stop) -> Result<Vec<i128>, Stopped> {
        assert!(side as i64 <= super::slide::widest(super::MAX_POINTS), "a tally could wrap");
        let boards = Boards::squares(side);
        CutPattern::new(self.pattern, &boards).layings(&boards, stop)
    }

    /// The term as numbers, for a digest.
    pub fn words(self) -> impl Iterator<Item = u64> {
        self.pattern.words().into_iter().chain([self.leaves.into(), self.weight as u64])
    }
}
