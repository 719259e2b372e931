//! What the methods for samples have in common.

use fastrand::Rng;

use crate::engine::Runner;
use crate::error::Result;
use crate::problem::Square;

/// A method that is ready to draw.
pub(super) trait Draw: Sync {
    /// The added queens of independent placements: as many as a short while gives, which may be
    /// none, and no more than `most`. A smaller `most` only cuts the same list shorter.
    fn batch(&self, most: usize, rng: &mut Rng, runner: &Runner) -> Result<Vec<Vec<Square>>>;
}
