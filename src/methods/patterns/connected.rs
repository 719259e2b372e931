//! Connected sums: what the connected patterns on j queens add up to.

use std::cmp::Reverse;

use num_bigint::BigInt;

use super::boards::Boards;
use super::catalogue::{Catalogue, Weight};
use super::cut::CutPattern;
use super::lattice;
use super::pattern::Pattern;
use crate::job::{Digest, Shared, Stop, Stopped};

/// The most queens whose patterns are listed within a millisecond.
pub(crate) const MOST_DESCRIBED: usize = 4;

/// The connected sum for one number of queens, in parts.
pub(super) struct ConnectedSum {
    catalogue: Catalogue,
    terms: Shared<Term>,
}

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub pattern: Pattern,
    pub weight: Weight,
    /// How many numbers fix a laying. On an n x n board, the layings grow as n to this power.
    dimension: u8,
}

impl ConnectedSum {
    pub fn new(catalogue: Catalogue) -> Self {
        Self { catalogue, terms: Shared::new() }
    }

    pub fn queens(&self) -> usize {
        self.catalogue.queens
    }

    /// Part i of n of the sum, on each board.
    pub fn part(
        &self,
        part: (usize, usize),
        boards: &Boards,
        stop: &Stop,
    ) -> Result<Vec<BigInt>, Stopped> {
        let mut sums = vec![BigInt::ZERO; boards.len()];
        for term in self.terms(part, stop)? {
            let layings = CutPattern::new(term.pattern, boards).layings(boards, stop)?;
            for (sum, layings) in sums.iter_mut().zip(layings) {
                *sum += BigInt::from(layings) * term.weight;
            }
        }
        Ok(sums)
    }

    /// The terms of part i of n.
    pub(super) fn terms(
        &self,
        part: (usize, usize),
        stop: &Stop,
    ) -> Result<impl Iterator<Item = Term>, Stopped> {
        self.terms.part(part, || self.list_terms(stop))
    }

    /// Adds the terms in their order, if they are quick to list. The longer lists are made by the
    /// same code, so a change that would reorder them nearly always shows in the short ones.
    pub(super) fn describe(&self, digest: &mut Digest) {
        digest.add([self.queens() as u64, u64::from(self.catalogue.square)]);
        if self.queens() <= MOST_DESCRIBED
            && let Ok(terms) = self.terms((0, 1), &Stop::default())
        {
            let words = |term: Term| term.pattern.words().into_iter().chain([term.weight as u64]);
            digest.add(terms.flat_map(words));
        }
    }

    fn list_terms(&self, stop: &Stop) -> Result<Vec<Term>, Stopped> {
        let mut terms = Vec::new();
        for (pattern, weight) in self.catalogue.patterns(stop)? {
            stop.check()?;
            let dimension = lattice::basis(&pattern, pattern.first_point()).len() as u8 + 2;
            terms.push(Term { pattern, weight, dimension });
        }
        // Patterns of like cost stand together, so taking every n-th makes parts of equal cost.
        terms.sort_by_cached_key(|&Term { pattern, dimension, .. }| {
            (Reverse(dimension), pattern.leaves().count_ones(), pattern)
        });
        Ok(terms)
    }
}
