//! The most queens that fit, from a solver for one k.
//!
//! If k queens fit, so do fewer. The bound is most often met, so the search starts there, goes down
//! by steps that double, and halves the gap once it has a placement.

use std::ops::RangeInclusive;

use crate::error::Result;

/// What `find` gives for the largest of the `ks` for which it gives anything.
pub(super) fn largest<T>(
    ks: RangeInclusive<u64>,
    mut find: impl FnMut(u64) -> Result<Option<T>>,
) -> Result<Option<T>> {
    // The numbers that are still in doubt.
    let (mut low, mut high) = (*ks.start(), ks.end() + 1);
    let (mut best, mut step) = (None, 1);
    while low < high {
        let k =
            if best.is_some() { low.midpoint(high) } else { high.saturating_sub(step).max(low) };
        match find(k)? {
            Some(found) => (best, low) = (Some(found), k + 1),
            None => (high, step) = (k, (ks.end() + 1 - k).max(step)),
        }
    }
    Ok(best)
}
