//! The connected patterns on a number of queens, each with its weight.
//!
//! "No two queens share a line of this family" is a sum over the ways to group the queens into
//! lines. A grouping weighs the Moebius function of the partition lattice: the product, over its
//! lines, of (-1)^(s-1) (s-1)! for a line of s queens. For three queens:
//!
//! ```text
//! [all apart] = 1 - [1~2] - [1~3] - [2~3] + 2 [1~2~3]
//! ```
//!
//! The product over the four families is multiplied out one family at a time, and like terms are
//! gathered after each.

use rustc_hash::FxHashMap;

use super::pattern::{DIAGONAL, FAMILIES, Partition, Pattern, STRAIGHT};
use super::relabel::relabel;
use crate::job::{Stop, Stopped};
use crate::problem::Family;

/// The absolute weights on j queens add up to at most j!^4, which is under 2^50 for 7 queens.
pub(super) type Weight = i64;

/// The connected patterns, in no particular order. A pattern and its mirror image are listed once,
/// with the sum of their weights. With `square`, so are a pattern and its transpose.
pub(super) fn connected_patterns(
    queens: usize,
    square: bool,
    stop: &Stop,
) -> Result<Vec<(Pattern, Weight)>, Stopped> {
    let groupings = groupings(queens);
    let mut terms = vec![(Pattern::apart(queens), 1)];
    for family in FAMILIES {
        terms = gather(&terms, stop, |pattern, add| {
            for &(lines, weight) in &groupings {
                if let Some(grown) = grow(pattern, family, lines) {
                    add(relabel(grown), weight);
                }
            }
        })?;
        // A mirror swaps the two diagonal families. Once both are in, it leaves the remaining
        // factors as they are, so mirror images can be gathered early.
        if family != Family::Rising {
            terms = gather(&terms, stop, |pattern, add| add(least_image(pattern), 1))?;
        }
    }
    if square {
        terms = gather(&terms, stop, |pattern, add| {
            add(pattern.min(least_image(relabel(pattern.swapped(STRAIGHT)))), 1);
        })?;
    }
    Ok(terms)
}

/// Every way to group the queens into lines, with its weight.
fn groupings(queens: usize) -> Vec<(Partition, Weight)> {
    let mut groupings = vec![(Partition::default(), 1)];
    for queen in 0..queens {
        let mut grown = Vec::new();
        for (lines, weight) in groupings {
            grown.push((lines.with(1 << queen), weight));
            for first in 0..queen {
                let line = lines.through(first);
                if line.trailing_zeros() as usize == first {
                    let joined = lines.with(line | 1 << queen);
                    grown.push((joined, -weight * Weight::from(line.count_ones())));
                }
            }
        }
        groupings = grown;
    }
    groupings
}

/// The pattern with one more family's lines, unless it adds nothing to the connected sum.
fn grow(pattern: Pattern, family: Family, lines: Partition) -> Option<Pattern> {
    let grown = pattern.with(family, lines);
    if Some(&family) == FAMILIES.last() {
        Some(grown.merged()).filter(Pattern::is_connected)
    } else {
        // Two points on one square share a line of the last family too. Its factor, "no two share
        // a line", is then 0, so the pattern can be dropped now.
        grown.twins().is_none().then_some(grown)
    }
}

/// The lesser of a relabelled pattern and its mirror image.
fn least_image(pattern: Pattern) -> Pattern {
    pattern.min(relabel(pattern.swapped(DIAGONAL)))
}

/// Replaces each term with the multiples that `expand` adds for it, and gathers like terms.
fn gather(
    terms: &[(Pattern, Weight)],
    stop: &Stop,
    expand: impl Fn(Pattern, &mut dyn FnMut(Pattern, Weight)),
) -> Result<Vec<(Pattern, Weight)>, Stopped> {
    let mut sums = FxHashMap::<Pattern, Weight>::default();
    for &(pattern, weight) in terms {
        stop.check()?;
        expand(pattern, &mut |term, factor| *sums.entry(term).or_default() += weight * factor);
    }
    Ok(sums.into_iter().filter(|&(_, weight)| weight != 0).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_patterns_are_gathered() {
        let count = |queens| connected_patterns(queens, true, &Stop::default()).unwrap().len();
        assert_eq!([1, 2].map(count), [1, 3]);
        // Five queens have 510 classes, and relabelling leaves a few in two forms.
        assert!((510..560).contains(&count(5)));
    }

    #[test]
    fn making_patterns_can_be_stopped() {
        let stop = Stop::default();
        stop.request();
        assert!(connected_patterns(7, true, &stop).is_err());
    }
}
