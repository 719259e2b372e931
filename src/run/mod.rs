//! Runs any method's units.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use num_bigint::BigInt;

use crate::count::Counts;
use crate::error::{Error, ErrorKind, Result};
use crate::kernel::Kernel;
use crate::methods::{Job, Stop, Subtotals, add_up};
use crate::plan::Plan;

impl Plan {
    /// Counts.
    pub fn run(&self) -> Result<Counts> {
        let sums = run_job(&*self.job, self.kernel, self.threads)?;
        let counts = self.job.finish(sums).and_then(|counts| {
            counts.into_iter().map(|count| count.try_into().ok()).collect::<Option<Vec<_>>>()
        });
        let counts = counts.ok_or_else(|| Error::new(ErrorKind::Mismatch, "impossible sums"))?;
        Ok(Counts::new(*self.problem.ks().start(), counts))
    }
}

/// The sum over every unit of a job, before [`Job::finish`].
pub(crate) fn run_job(job: &dyn Job, kernel: Kernel, threads: usize) -> Result<Subtotals> {
    let (next, stop) = (AtomicUsize::new(0), Stop::default());
    let work = || {
        let mut sums = vec![BigInt::ZERO; job.width()];
        let mut worker = job.worker(kernel);
        loop {
            let unit = next.fetch_add(1, Ordering::Relaxed);
            if unit >= job.units() {
                return sums;
            }
            add_up(&mut sums, &worker.count(unit, &stop).expect("nobody asks for a stop"));
        }
    };
    thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        let mut sums = work();
        for other in others {
            add_up(&mut sums, &other.join().expect("a worker panicked"));
        }
        Ok(sums)
    })
}
