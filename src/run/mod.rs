//! Runs any method's units.

use crate::count::Counts;
use crate::error::{Error, ErrorKind, Result};
use crate::methods::{Stop, add_up};
use crate::plan::Plan;

impl Plan {
    /// Counts.
    pub fn run(&self) -> Result<Counts> {
        let mut sums = vec![0.into(); self.job.width()];
        let mut worker = self.job.worker(self.kernel);
        for unit in 0..self.job.units() {
            let subtotals = worker.count(unit, &Stop::default());
            add_up(
                &mut sums,
                &subtotals.map_err(|_| Error::new(ErrorKind::Incomplete, "stopped"))?,
            );
        }
        let counts = self.job.finish(sums).and_then(|counts| {
            counts.into_iter().map(|count| count.try_into().ok()).collect::<Option<Vec<_>>>()
        });
        let counts = counts.ok_or_else(|| Error::new(ErrorKind::Mismatch, "impossible sums"))?;
        Ok(Counts::new(*self.problem.ks().start(), counts))
    }
}
