//! A count that is ready to run, and how a [`Counter`] plans one.

use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::half_turn::HalfTurnCheck;
use super::work::{Choice, Work};
use super::{Counter, Tally};
use crate::count::Counts;
use crate::engine::{
    Allotment, Control, Journal, Ledger, Progress, Reader, Run, Shard, Show, Transcript, Writer,
    check_time,
};
use crate::error::Result;
use crate::job::{Stop, Units};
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
    allotment: Allotment,
    seconds: f64,
}

impl Counter {
    /// Decides how to count `problem`, without counting. For [`Max`](crate::Queens::Max) or
    /// [`Min`](crate::Queens::Min) it first [finds k](Counter::resolve), which may take long.
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) if no method takes the problem, if one thread
    /// needs more than the memory allowed, or if the estimate is above 100 core-years.
    /// And those of [`Counter::resolve`].
    pub fn plan(&self, problem: &Problem) -> Result<Plan> {
        let work = Work::new(&self.resolve(problem)?, self.choice, self.control)?;
        Plan::new(self, work, Shard::WHOLE, None)
    }

    /// As [`Counter::plan`], for a run that records each finished unit in the file `checkpoint`.
    /// If the file is there, the run resumes from it, by the file's scheme. Planning only reads.
    ///
    /// ```
    /// # use queencount::{Board, Counter, Problem, Queens};
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("eight.ckpt");
    /// let problem = Problem::new(Board::new(8, 8)?, Queens::All);
    /// let counted = Counter::new().plan_resumable(&problem, &path)?.run()?;
    /// let read_back = Counter::new().plan_resumable(&problem, &path)?.run()?;
    /// assert_eq!(counted, read_back);
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Counter::plan`], and [`Input`](crate::ErrorKind::Input) for a file of another
    /// problem, shard, [method](Counter::method) or [scheme](Counter::scheme).
    pub fn plan_resumable(&self, problem: &Problem, checkpoint: impl AsRef<Path>) -> Result<Plan> {
        self.plan_shard(problem, Shard::WHOLE, checkpoint)
    }

    /// As [`Counter::plan_resumable`], for one share of the units. Every machine agrees on the
    /// shares, and [`Tally::read`](crate::Tally::read), which has an example, adds up their files.
    ///
    /// # Errors
    ///
    /// Those of [`Counter::plan_resumable`]. The limit on time is for this shard alone.
    pub fn plan_shard(
        &self,
        problem: &Problem,
        shard: Shard,
        checkpoint: impl AsRef<Path>,
    ) -> Result<Plan> {
        let (path, mut choice, mut problem) = (checkpoint.as_ref(), self.choice, problem.clone());
        if path.is_file()
            && let Some(stored) = Reader::open(path)?.header()?
        {
            stored.expect_problem(&problem, path)?;
            stored.expect_scheme(choice.method, choice.scheme, path)?;
            choice = Choice::of(&stored);
            if problem.is_unresolved() {
                problem = stored.problem;
            }
        }
        let work = Work::new(&self.resolve(&problem)?, choice, self.control)?;
        Plan::new(self, work, shard, Some(path.to_owned()))
    }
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
        let cost = jobs.cost();
        let mut seconds = cost.seconds;
        // The mean comes first, so that a hopeless job is refused before its units are weighed.
        check_time(work.method, seconds / shard.of() as f64)?;
        let costs = [jobs.least_cost(), cost];
        let allotment = counter.control.allot(work.method, costs, jobs.max_threads())?;
        if shard != Shard::WHOLE || allotment.peak_bytes < cost.peak_bytes(allotment.threads) {
            let memory = allotment.memory.unwrap_or(u64::MAX) / allotment.threads as u64;
            seconds = jobs.seconds(&work.share(shard), memory);
            check_time(work.method, seconds)?;
        }
        let (counter, work) = (counter.clone(), Arc::new(work));
        Ok(Self { counter, work, shard, checkpoint, kernel, allotment, seconds })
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
        self.allotment.threads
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
        self.allotment.peak_bytes
    }

    /// The estimated bytes of the tables that all threads share. They last as long as the plan.
    pub(crate) fn shared_bytes(&self) -> u64 {
        self.work.jobs().cost().shared_bytes.min(self.memory())
    }

    /// Counts. To see progress, to stop early, or to run a shard, use [`Plan::run_with`].
    ///
    /// # Errors
    ///
    /// Those of [`Plan::run_with`] and [`Tally::counts`].
    pub fn run(&self) -> Result<Counts> {
        match self.shard == Shard::WHOLE && self.checkpoint.is_none() {
            // A thread to keep watch would take longer to start than many a count does.
            true => self.run_until(&Stop::default(), &drop),
            false => self.run_with(|_| ControlFlow::Continue(()))?.counts(),
        }
    }

    /// Counts every unit, with no checkpoint, as a step of other work that has this `stop`.
    pub(crate) fn run_until(&self, stop: &Stop, show: Show) -> Result<Counts> {
        let counts = self.work.finish(self.runner(&self.work.jobs()).sum_until(stop, show)?)?;
        if let Some(check) = HalfTurnCheck::of(&self.work, false) {
            check.hold(&counts, &self.counter, |run| run.sum_until(stop, &drop))?;
        }
        Ok(counts)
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
    /// - [`Mismatch`](crate::ErrorKind::Mismatch) if it holds two results for one unit, or if
    ///   Q(n) differs modulo 8 from the half-turn count, which is made where it is cheap.
    /// - [`OutOfReach`](crate::ErrorKind::OutOfReach) if the system refuses the memory.
    /// - [`Write`](crate::ErrorKind::Write) if the checkpoint cannot be written. It still resumes.
    pub fn run_with(&self, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Tally> {
        let jobs = self.work.jobs();
        let mut ledger = Ledger::new(&jobs);
        let open = |path: &PathBuf| {
            Writer::open(path, &self.work.header(self.shard), self.kernel, &mut ledger)
        };
        let mut writer = self.checkpoint.as_ref().map(open).transpose()?;
        let journal = writer.as_mut().map(|writer| writer as &mut dyn Journal);
        self.runner(&jobs).count(self.work.share(self.shard), &mut ledger, journal, &mut watch)?;
        let tally = Tally::new(&self.work, self.shard.of(), ledger);
        if let Some(check) = HalfTurnCheck::of(&self.work, self.checkpoint.is_some())
            && let Ok(counts) = tally.sum()
        {
            check
                .hold(&counts, &self.counter, |run| run.sum(&mut |_| watch(Progress::FINISHED)))?;
        }
        Ok(tally)
    }

    /// Counts one shard of the whole count where there are no files, as in a web page, and returns
    /// what its checkpoint would hold. `watch` is as for [`Plan::run_with`].
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use queencount::{Board, Counter, Problem, Queens, Shard, Tally};
    ///
    /// let plan = Counter::new().plan(&Problem::new(Board::new(12, 12)?, Queens::Exactly(12)))?;
    /// let shard = |index| plan.run_shard(Shard::new(index, 2)?, |_| ControlFlow::Continue(()));
    /// assert_eq!(Tally::parse([shard(0)?, shard(1)?])?.counts()?.total(), 14_200.into());
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Plan::run_with`] that are not about a checkpoint: this uses none.
    pub fn run_shard(
        &self,
        shard: Shard,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<String> {
        let (jobs, share) = (self.work.jobs(), self.work.share(shard));
        let mut transcript = Transcript::new(self.work.header(shard).lines());
        transcript.begin_run(self.kernel);
        let ledger = &mut Ledger::new(&jobs);
        self.runner(&jobs).count(share, ledger, Some(&mut transcript), &mut watch)?;
        Ok(transcript.text)
    }

    pub(super) fn runner<'a>(&self, units: &'a dyn Units) -> Run<'a> {
        let Allotment { threads, memory, .. } = self.allotment;
        Run {
            units,
            control: Control { memory, ..self.counter.control },
            kernel: self.kernel,
            threads,
        }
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
