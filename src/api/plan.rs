//! A count that is ready to run.

use std::fmt;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use super::work::Work;
use super::{Counter, Tally};
use crate::count::Counts;
use crate::engine::{Ledger, Progress, Run, Shard, Watch, Writer, check_time};
use crate::error::Result;
use crate::job::Units;
use crate::methods::{Method, Scheme};
use crate::problem::Problem;
use crate::simd::Kernel;

/// How a problem will be counted. [`run`](Plan::run) it to get the counts. A clone is cheap.
#[derive(Clone)]
pub struct Plan {
    pub(super) counter: Counter,
    pub(super) work: Arc<Work>,
    pub(super) shard: Shard,
    pub(super) checkpoint: Option<PathBuf>,
    kernel: Kernel,
    threads: usize,
    seconds: f64,
}

impl Plan {
    /// Fails if the shard is over a limit.
    pub(super) fn new(
        counter: &Counter,
        work: Work,
        shard: Shard,
        checkpoint: Option<PathBuf>,
    ) -> Result<Self> {
        let (kernel, jobs) = (counter.usable_kernel()?, work.jobs());
        let estimate = jobs.estimate();
        let mut seconds = estimate.seconds;
        // The mean comes first, so that a hopeless job is refused before its units are weighed.
        check_time(work.method, seconds / shard.of() as f64)?;
        if shard != Shard::WHOLE {
            let weights = jobs.weights();
            let share: u64 = work.share(shard).iter().map(|&unit| weights[unit]).sum();
            seconds *= share as f64 / weights.iter().sum::<u64>().max(1) as f64;
            check_time(work.method, seconds)?;
        }
        let threads = counter.limits.threads(work.method, estimate, jobs.max_threads())?;
        let (counter, work) = (counter.clone(), Arc::new(work));
        Ok(Self { counter, work, shard, checkpoint, kernel, threads, seconds })
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.work.problem
    }

    /// The method. The planner's choice may change between releases; the counts do not.
    pub fn method(&self) -> Method {
        self.work.method
    }

    /// The scheme, or `None` if the counts are plain on sight.
    pub fn scheme(&self) -> Option<Scheme> {
        self.work.scheme()
    }

    /// The kernel.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The number of work units, in all shards together.
    pub fn units(&self) -> usize {
        self.work.jobs().units()
    }

    /// The estimated CPU time of all threads together, in seconds. For a shard, of that shard.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The estimated peak memory, in bytes.
    pub fn memory(&self) -> u64 {
        self.work.jobs().estimate().peak_bytes(self.threads)
    }

    /// Counts. To see progress, to stop early, or to run a shard, use [`Plan::run_with`].
    ///
    /// # Errors
    ///
    /// Those of [`Plan::run_with`] and [`Tally::counts`].
    pub fn run(&self) -> Result<Counts> {
        self.tally(None)?.counts()
    }

    /// Counts the units of this run or shard, less those that its checkpoint holds.
    ///
    /// `watch` is called on this thread: before the first unit, about ten times a second, and at
    /// the end. The units that it sees as finished are in the checkpoint already. If it breaks,
    /// the running units are given up.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use queencount::{Board, Counter, ErrorKind, Problem, Queens};
    ///
    /// let plan = Counter::new().plan(&Problem::new(Board::new(8, 8)?, Queens::Exactly(8)))?;
    /// let tally = plan.run_with(|progress| {
    ///     println!("{:.0}%", 100.0 * progress.fraction());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(tally.counts()?.total().to_string(), "92");
    ///
    /// let stopped = plan.run_with(|_| ControlFlow::Break(()));
    /// assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Incomplete);
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// - [`Incomplete`](crate::ErrorKind::Incomplete) if `watch` broke with units left.
    /// - [`Input`](crate::ErrorKind::Input) if the checkpoint is damaged, or another run holds it.
    /// - [`Mismatch`](crate::ErrorKind::Mismatch) if it holds two results for one unit.
    /// - [`OutOfReach`](crate::ErrorKind::OutOfReach) if the system refuses the memory.
    /// - [`Write`](crate::ErrorKind::Write) if the checkpoint cannot be written. It still resumes.
    pub fn run_with(&self, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Tally> {
        self.tally(Some(&mut watch))
    }

    fn tally(&self, watch: Option<Watch>) -> Result<Tally> {
        let jobs = self.work.jobs();
        let mut ledger = Ledger::new(&jobs);
        let open = |path: &PathBuf| {
            Writer::open(path, &self.work.header(self.shard), self.kernel, &mut ledger)
        };
        let writer = self.checkpoint.as_ref().map(open).transpose()?;
        self.runner(&jobs).count(self.work.share(self.shard), &mut ledger, writer, watch)?;
        Ok(Tally::new(&self.work, self.shard.of(), ledger))
    }

    pub(super) fn runner<'a>(&self, units: &'a dyn Units) -> Run<'a> {
        Run { units, kernel: self.kernel, threads: self.threads }
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("problem", self.problem())
            .field("method", &self.method())
            .finish_non_exhaustive()
    }
}
