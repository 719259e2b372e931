//! What every search spends, and what it ends with.

use crate::problem::Square;

/// Work, in rough nanoseconds. It is counted and not timed, so that every run goes the same way.
pub(in crate::study) type Effort = i64;

pub(in crate::study) enum Outcome {
    /// The queens to add, in any order.
    Found(Vec<Square>),
    Impossible,
}
