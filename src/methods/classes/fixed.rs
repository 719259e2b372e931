//! What Burnside's lemma asks of each way to count symmetric placements.

use num_bigint::BigInt;

use crate::job::Job;

/// The placements of a task that some motions map onto themselves.
pub(super) trait Fixed: Send + Sync {
    /// The job that counts them, unless arithmetic does.
    fn search(&self) -> Option<&dyn Job>;

    /// Those of `k` queens, one of the task's, given the counts of the search.
    fn count(&self, k: u64, searched: &[BigInt]) -> BigInt;
}

/// Placements that one job counts, for each k from `least`.
pub(super) struct ByJob {
    pub job: Box<dyn Job>,
    pub least: u64,
}

impl Fixed for ByJob {
    fn search(&self) -> Option<&dyn Job> {
        Some(self.job.as_ref())
    }

    fn count(&self, k: u64, searched: &[BigInt]) -> BigInt {
        searched[(k - self.least) as usize].clone()
    }
}
