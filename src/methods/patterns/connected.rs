//! Connected sums: what the connected patterns on j queens add up to, and the counts that follow.

use std::cmp::Reverse;

use num_bigint::BigInt;
use num_integer::binomial;

use super::boards::Boards;
use super::catalogue::{Weight, connected_patterns};
use super::cut::CutPattern;
use super::lattice;
use super::pattern::Pattern;
use crate::job::{Digest, Shared, Stop, Stopped, divide_exactly};

/// The most queens whose patterns are listed within a millisecond.
const MOST_DESCRIBED: usize = 4;

/// The connected sum for one number of queens, in parts.
pub(crate) struct ConnectedSum {
    queens: usize,
    square: bool,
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
    /// With `square`, it serves only square boards, and has half the patterns.
    pub fn new(queens: usize, square: bool) -> Self {
        Self { queens, square, terms: Shared::new() }
    }

    pub fn queens(&self) -> usize {
        self.queens
    }

    /// Part i of n of the sum, by dimension and then by board. Dimensions run from 2 to one more
    /// than the queens, and the patterns of dimension d are counted on `boards[d - 2]`.
    pub fn part(
        &self,
        part: (usize, usize),
        boards: &[Boards],
        stop: &Stop,
    ) -> Result<Vec<Vec<BigInt>>, Stopped> {
        let mut shares: Vec<_> = boards.iter().map(|run| vec![BigInt::ZERO; run.len()]).collect();
        for term in self.terms(part, stop)? {
            let share = usize::from(term.dimension - 2);
            let layings =
                CutPattern::new(term.pattern, &boards[share]).layings(&boards[share], stop)?;
            for (sum, layings) in shares[share].iter_mut().zip(layings) {
                *sum += BigInt::from(layings) * term.weight;
            }
        }
        Ok(shares)
    }

    /// The terms of part i of n: every n-th, from the i-th on.
    pub(super) fn terms(
        &self,
        (part, parts): (usize, usize),
        stop: &Stop,
    ) -> Result<impl Iterator<Item = Term>, Stopped> {
        let terms = self.terms.get(|| self.list_terms(stop))?;
        Ok((part..terms.len()).step_by(parts).map(move |term| terms[term]))
    }

    /// Adds the terms in their order, if they are quick to list. The longer lists are made by the
    /// same code, so a change that would reorder them nearly always shows in the short ones.
    pub(super) fn describe(&self, digest: &mut Digest) {
        digest.add([self.queens as u64, u64::from(self.square)]);
        if self.queens <= MOST_DESCRIBED
            && let Ok(terms) = self.terms((0, 1), &Stop::default())
        {
            let words = |term: Term| term.pattern.words().into_iter().chain([term.weight as u64]);
            digest.add(terms.flat_map(words));
        }
    }

    fn list_terms(&self, stop: &Stop) -> Result<Vec<Term>, Stopped> {
        let mut terms = Vec::new();
        for (pattern, weight) in connected_patterns(self.queens, self.square, stop)? {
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

/// The counts for 0 to k queens on a board, from its connected sums for 1 to k. `None` if they
/// are not whole.
///
/// This is the exponential formula. In any pattern on labelled queens, the last queen is connected
/// to j - 1 of the others, and the remaining queens form a pattern of their own.
pub(crate) fn counts(connected: &[BigInt]) -> Option<Vec<BigInt>> {
    let mut labelled = vec![BigInt::from(1)];
    for k in 1..=connected.len() {
        let term = |j: usize| binomial(k - 1, j - 1) * &connected[j - 1] * &labelled[k - j];
        labelled.push((1..=k).map(term).sum());
    }
    let unlabelled = labelled
        .iter()
        .enumerate()
        .map(|(k, labelled)| divide_exactly(labelled, (1..=k).product::<usize>()));
    unlabelled.collect()
}
