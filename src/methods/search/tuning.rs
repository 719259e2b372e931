//! What search costs on the reference core. No unit depends on this, so it is free to change.

use crate::job::Cost;
use crate::problem::Spot;

/// What one of the [frozen](super::frozen) steps takes, in each tree.
pub(super) const ROWS_STEP_SECONDS: f64 = 0.6e-9;
pub(super) const WORDS_STEP_SECONDS: f64 = 0.5e-9;
pub(super) const LISTS_STEP_SECONDS: f64 = 0.5e-9;

/// What it costs to cut a search over this many spots: sampling its tree takes three lists of them.
pub(crate) fn cutting_spots(spots: u64) -> Cost {
    let shared_bytes = 3 * size_of::<Spot>() as u64 * spots;
    Cost { seconds: 2e-3 + 3e-7 * spots as f64, shared_bytes, thread_bytes: 0 }
}
