//! Runs any method's units: threads, progress, checkpoints, shards, merging and recounts.

mod checkpoint;
mod crew;
mod ledger;
mod progress;
mod recount;
mod resume;
mod tally;
mod watched;

use std::ops::ControlFlow;
use std::sync::Mutex;

use num_bigint::BigInt;

pub use progress::Progress;
pub use recount::Recount;
pub use tally::Tally;

use crate::count::Counts;
use crate::error::{Error, ErrorKind, Result};
use crate::kernel::Kernel;
use crate::methods::{Job, Subtotals, add_up};
use crate::plan::Plan;
use crate::problem::Problem;
use crew::{Crew, Finished, lock};

impl Plan {
    /// Counts. To see progress, to stop early, or to run a shard, use [`Plan::run_with`].
    ///
    /// # Errors
    ///
    /// Those of [`Plan::run_with`] and [`Tally::counts`].
    pub fn run(&self) -> Result<Counts> {
        if self.checkpoint.is_some() {
            return self.run_with(|_| ControlFlow::Continue(()))?.counts();
        }
        finish(&self.problem, &*self.job, run_job(&*self.job, self.kernel, self.threads)?)
    }
}

/// The sum over every unit of a job, before [`Job::finish`]. One thread is the caller's own.
pub(crate) fn run_job(job: &dyn Job, kernel: Kernel, threads: usize) -> Result<Subtotals> {
    let sums = Mutex::new(vec![BigInt::ZERO; job.width()]);
    let add = |finished: Finished| add_up(&mut lock(&sums), &finished.record.subtotals);
    let crew = Crew::new(job, kernel, 0..job.units(), add);
    if threads > 1 {
        crew.work_on_threads(threads, || Ok(()))?;
    } else {
        crew.work();
    }
    Ok(std::mem::take(&mut lock(&sums)))
}

/// The counts, from the sum over every unit.
fn finish(problem: &Problem, job: &dyn Job, sums: Subtotals) -> Result<Counts> {
    let natural = |counts: Vec<BigInt>| counts.iter().map(BigInt::to_biguint).collect();
    let counts: Vec<_> = job.finish(sums).and_then(natural).ok_or_else(|| {
        Error::new(
            ErrorKind::Mismatch,
            "a subtotal is wrong: the units add up to no possible count",
        )
    })?;
    Ok(Counts::new(*problem.ks().start(), counts))
}
