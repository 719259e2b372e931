//! Sorts a problem's motions by what they fix, so that one search serves many.
//!
//! Two motions fix equally many placements if each is a power of the other, or if a third
//! motion turns one into the other. So the two quarter turns of a square are of one sort, and
//! so are all the half turns of an odd torus.

use num_integer::Integer;
use rustc_hash::FxHashSet;

use crate::problem::{Motion, Symmetry};

/// One motion of each sort, and how many there are of it. They come in the order of `motions`.
pub(super) fn sorts(motions: &[Motion], rows: u64, cols: u64) -> Vec<(Motion, usize)> {
    // What a shift becomes depends on the turn or mirror alone.
    let of_each = Symmetry::ALL.map(|symmetry| motions.iter().find(|by| by.symmetry == symmetry));
    let of_each: Vec<_> = of_each.into_iter().flatten().copied().collect();
    let (mut sorts, mut seen) = (Vec::new(), FxHashSet::default());
    for &motion in motions {
        if seen.contains(&motion) {
            continue;
        }
        let (before, powers) = (seen.len(), Vec::from_iter(motion.powers(rows, cols)));
        let movers = if motion.symmetry == Symmetry::Identity { &of_each } else { motions };
        for (exponent, power) in (1..).zip(&powers) {
            if powers.len().gcd(&exponent) == 1 && !seen.contains(power) {
                seen.extend(movers.iter().map(|&by| power.conjugate(by, rows, cols)));
            }
        }
        sorts.push((motion, seen.len() - before));
    }
    sorts
}
