//! The connected patterns on a number of queens, each with its weight.
//!
//! "No two queens share a line of this family" is a sum over the partitions of the queens into
//! lines. A partition weighs the Moebius function of the partition lattice: the product, over its
//! lines, of (-1)^(s-1) (s-1)! for a line of s queens. For three queens:
//!
//! ```text
//! [all apart] = 1 - [1~2] - [1~3] - [2~3] + 2 [1~2~3]
//! ```
//!
//! The product over the families is multiplied out one family at a time, and like terms are
//! gathered after each.

use std::hash::Hash;

use num_traits::NumAssign;
use rustc_hash::FxHashMap;

use super::pattern::{DIAGONAL, FAMILIES, Pattern, STRAIGHT};
use super::relabel::relabel;
use crate::job::{Stop, Stopped};
use crate::problem::{Direction, LineRules};

/// The absolute weights on j queens add up to at most j!^4, which is under 2^62 for 8 queens.
pub(crate) type Weight = i64;

type Terms = Vec<(Pattern, Weight)>;

/// Which patterns to list.
#[derive(Clone, Copy)]
pub(super) struct Catalogue {
    pub queens: usize,
    pub rules: LineRules,
    /// Whether it serves only square boards, where a pattern is as good as its transpose.
    pub square: bool,
}

impl Catalogue {
    /// The connected patterns, in no particular order. Those that a mirror or a transposition shows
    /// to have the same layings are listed once, with the sum of their weights.
    pub fn patterns(self, stop: &Stop) -> Result<Terms, Stopped> {
        let mut terms = gather(&self.stems(stop)?, stop, |stem, add| {
            self.complete(stem).for_each(|(pattern, times)| add(relabel(pattern), times));
        })?;
        terms = gather(&terms, stop, |pattern, add| add(self.least_image(pattern), 1))?;
        if self.square && self.rules.is_classic() {
            terms = gather(&terms, stop, |pattern, add| add(self.least_of_all(pattern), 1))?;
        }
        Ok(terms)
    }

    /// The *stems*: the terms of the product over every family but the last.
    pub fn stems(self, stop: &Stop) -> Result<Terms, Stopped> {
        let mut terms = vec![(Pattern::apart(self.queens), 1)];
        for (place, &family) in self.order()[..self.order().len() - 1].iter().enumerate() {
            // Two points on one square share a line of the last family too. Its factor, "no two
            // share a line", is then 0, so the pattern can be dropped now.
            let settle = |pattern: Pattern| pattern.twins(self.rules).is_none().then_some(pattern);
            terms = gather(&terms, stop, |pattern, add| {
                let grown = self.times_apart(pattern, family, settle);
                grown.for_each(|(grown, times)| add(relabel(grown), times));
            })?;
            if place > 0 {
                terms = gather(&terms, stop, |pattern, add| add(self.least_image(pattern), 1))?;
            }
        }
        Ok(terms)
    }

    /// The connected terms of a stem times the last family's factor.
    pub fn complete(self, stem: Pattern) -> impl Iterator<Item = (Pattern, Weight)> {
        let last = self.order()[self.order().len() - 1];
        let terms = self.times_apart(stem, last, move |pattern| Some(pattern.merged(self.rules)));
        terms.filter(|(pattern, _)| pattern.is_connected())
    }

    /// The terms of `pattern` times "no two share a line of `family`". Many come more than once,
    /// and adding those up costs less than relabelling them.
    fn times_apart(
        self,
        pattern: Pattern,
        family: Direction,
        settle: impl Fn(Pattern) -> Option<Pattern>,
    ) -> impl Iterator<Item = (Pattern, Weight)> {
        let mut sums = FxHashMap::with_capacity_and_hasher(1 << self.queens, Default::default());
        let join = |pattern: Pattern, other, last| {
            settle(pattern.joined(family, other, last)).filter(|p| p.keeps_apart(family, last))
        };
        expand(pattern, self.queens, 1, &join, &mut sums);
        sums.into_iter().filter(|&(_, weight)| weight != 0)
    }

    /// The families as they are multiplied in. On a torus the diagonals come last, since two
    /// points that share both are no twins there, and could not be dropped.
    fn order(self) -> &'static [Direction] {
        if self.rules.is_classic() { &FAMILIES } else { self.rules.directions() }
    }

    /// The lesser of a relabelled pattern and its image with the first two families swapped, if
    /// that has the same layings. The swap leaves the later factors as they are, so such images
    /// can be gathered early.
    fn least_image(self, pattern: Pattern) -> Pattern {
        match (self.rules.is_classic(), self.square) {
            (true, _) => pattern.min(relabel(pattern.swapped(DIAGONAL))),
            (false, true) => pattern.min(relabel(pattern.swapped(STRAIGHT))),
            (false, false) => pattern,
        }
    }

    /// The lesser of a [least image](Self::least_image) and that of its transpose.
    fn least_of_all(self, pattern: Pattern) -> Pattern {
        pattern.min(self.least_image(relabel(pattern.swapped(STRAIGHT))))
    }

    /// The form in which a catalogue for squares lists a pattern.
    pub fn listed(self, pattern: Pattern) -> Pattern {
        self.least_of_all(self.least_image(relabel(pattern)))
    }
}

/// Adds the terms of `pattern` times "the first `apart` points share no line of a family".
///
/// The last of those points can share a line with one of the others at most, so for three:
///
/// ```text
/// [1, 2, 3 apart] = [1, 2 apart] (1 - [3~1] - [3~2])
/// ```
///
/// `join(pattern, other, last)` adds such a demand, and draws its consequences. It drops a term that
/// puts two of the others on one line, which is 0 beside the factor that is left.
pub(super) fn expand<P: Copy + Eq + Hash>(
    pattern: P,
    apart: usize,
    sign: Weight,
    join: &impl Fn(P, usize, usize) -> Option<P>,
    sums: &mut FxHashMap<P, Weight>,
) {
    if apart <= 1 {
        *sums.entry(pattern).or_default() += sign;
        return;
    }
    let last = apart - 1;
    expand(pattern, last, sign, join, sums);
    for joined in (0..last).filter_map(|other| join(pattern, other, last)) {
        expand(joined, last, -sign, join, sums);
    }
}

/// Replaces each term with the multiples that `expand` adds for it, and gathers like terms.
pub(super) fn gather<From: Copy, To: Eq + Hash, W: Copy + NumAssign>(
    terms: &[(From, W)],
    stop: &Stop,
    expand: impl Fn(From, &mut dyn FnMut(To, W)),
) -> Result<Vec<(To, W)>, Stopped> {
    let mut sums = FxHashMap::<To, W>::default();
    for &(pattern, weight) in terms {
        stop.check()?;
        expand(pattern, &mut |term, factor| {
            *sums.entry(term).or_insert(W::zero()) += weight * factor
        });
    }
    Ok(sums.into_iter().filter(|(_, weight)| !weight.is_zero()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_squares(queens: usize) -> Catalogue {
        Catalogue { queens, rules: LineRules::CLASSIC, square: true }
    }

    #[test]
    fn like_patterns_are_gathered() {
        let count = |queens| on_squares(queens).patterns(&Stop::default()).unwrap().len();
        assert_eq!([1, 2].map(count), [1, 3]);
        // Five queens have 510 classes, and relabelling leaves a few in two forms.
        assert!((510..560).contains(&count(5)));
    }

    #[test]
    fn making_patterns_can_be_stopped() {
        let stop = Stop::default();
        stop.request();
        assert!(on_squares(7).patterns(&stop).is_err());
    }
}
