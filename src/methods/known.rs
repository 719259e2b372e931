//! Counts in hand, in the shape of a job.

use num_bigint::BigInt;

use super::{Estimate, Job, Stop, Stopped, Subtotals, Worker};
use crate::kernel::Kernel;

/// A job without units: where no task is left, or to turn a recount's placements into classes.
pub(crate) struct Known(pub Vec<BigInt>);

impl Job for Known {
    fn scheme(&self) -> &'static str {
        "none"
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
