//! One labelling for all patterns that differ only in the names of their points.
//!
//! This is colour refinement: each point's colour is a hash of its mates' colours, and the points
//! are then sorted by colour. A relabelled pattern has the same layings whatever the order, so a
//! poor hash can leave two copies unmerged but cannot change a count.

use super::MAX_POINTS;
use super::pattern::{FAMILIES, Pattern};
use crate::bits::members;
use crate::problem::Direction;

type Colours = [u64; MAX_POINTS];

pub(super) fn relabel(pattern: Pattern) -> Pattern {
    pattern.renamed(&names(&pattern, |_, _, _| 0))
}

/// Each point's new name, where there is a `gap` between the lines of a point and its mate.
pub(super) fn names(
    pattern: &Pattern,
    gap: impl Fn(Direction, usize, usize) -> i64,
) -> [usize; MAX_POINTS] {
    let (points, refine) = (pattern.points(), |colours| refine(pattern, colours, &gap));
    let mut colours = refine(refine([0; _]));
    // Points that still look alike are nearly always interchangeable, so any may be set apart.
    for point in members(points) {
        if members(points).any(|other| other > point && colours[other] == colours[point]) {
            colours[point] = mix(colours[point]);
            colours = refine(colours);
        }
    }
    let mut names = [0; MAX_POINTS];
    for point in members(points) {
        let earlier = |&other: &usize| (colours[other], other) < (colours[point], point);
        names[point] = members(points).filter(earlier).count();
    }
    names
}

/// Blends into each point's colour the colours of its mates, family by family.
fn refine(
    pattern: &Pattern,
    colours: Colours,
    gap: impl Fn(Direction, usize, usize) -> i64,
) -> Colours {
    let seen = colours.map(mix);
    let mut refined = colours;
    for point in members(pattern.points()) {
        for family in FAMILIES {
            let mates = members(pattern.mates(point, family));
            let seen = mates.map(|m| seen[m].wrapping_mul((2 * gap(family, point, m) + 1) as u64));
            refined[point] = mix(seen.fold(refined[point], u64::wrapping_add));
        }
    }
    refined
}

/// Which pattern falls to which unit depends on this, so it is not left to a hashing library.
fn mix(colour: u64) -> u64 {
    let product = (colour ^ 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}
