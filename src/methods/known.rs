//! Counts in hand, in the shape of a job.

use num_bigint::BigInt;

use crate::kernel::Kernel;
use crate::methods::{Estimate, Job, Stop, Stopped, Subtotals, Worker};

/// A job without units, so that a recount's placements can be turned into symmetry classes.
pub(super) struct Known(pub Vec<BigInt>);

impl Job for Known {
    fn scheme(&self) -> &'static str {
        "known"
    }

    fn units(&self) -> usize {
        0
    }

    fn weights(&self) -> Vec<u64> {
        Vec::new()
    }

    fn width(&self) -> usize {
        0
    }

    fn estimate(&self) -> Estimate {
        Estimate::default()
    }

    fn worker(&self, _: Kernel) -> Box<dyn Worker + '_> {
        Box::new(Self(Vec::new()))
    }

    fn finish(&self, _: Subtotals) -> Option<Vec<BigInt>> {
        Some(self.0.clone())
    }
}

impl Worker for Known {
    fn count(&mut self, _: usize, _: &Stop) -> Result<Subtotals, Stopped> {
        Ok(Vec::new())
    }
}
