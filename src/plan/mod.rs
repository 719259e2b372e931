//! The one place that picks a method, from the methods' own estimates.

mod limits;
mod machine;
mod shard;

use std::fmt;
use std::path::PathBuf;

pub use shard::Shard;
pub(crate) use shard::{DEAL, deal};

use crate::error::{Error, Result};
use crate::kernel::Kernel;
use crate::methods::{Job, Method, Task, Unfit, unique, whole};
use crate::problem::Problem;

/// A job this short is taken without asking the other methods.
const SHORT_SECONDS: f64 = 1e-3;

/// Settings for counting. The defaults suit most uses.
///
/// ```
/// use queencount::{Board, Counter, Problem, Queens};
///
/// let problem = Problem::new(Board::new(5, 9)?, Queens::Exactly(3));
/// let plan = Counter::new().threads(2).memory(64 << 20).plan(&problem)?;
/// assert!(plan.threads() <= 2 && plan.memory() <= 64 << 20);
/// assert_eq!(plan.run()?.total().to_string(), "2600");
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Counter {
    threads: Option<usize>,
    memory: Option<u64>,
    pub(crate) method: Option<Method>,
    kernel: Option<Kernel>,
}

impl Counter {
    /// The defaults: the fastest method and kernel, every core, and the memory that is available.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Uses at most this many bytes, by the estimate. It limits the threads and never changes
    /// the method.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Uses this method or none.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Uses this kernel or none.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// Decides how to count `problem`, without counting.
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) if no method takes the problem, if one thread
    /// needs more than the memory allowed, or if the estimate is above 100 core-years.
    pub fn plan(&self, problem: &Problem) -> Result<Plan> {
        self.plan_share(problem, Shard::WHOLE)
    }

    pub(crate) fn plan_share(&self, problem: &Problem, shard: Shard) -> Result<Plan> {
        let kernel = self.kernel.unwrap_or_else(Kernel::fastest);
        if !kernel.is_available() {
            return Err(Error::out_of_reach(format!("this CPU cannot run the {kernel} kernel")));
        }
        let (method, job) = self.job(problem)?;
        let seconds = limits::seconds(method, &*job, shard)?;
        let threads = limits::threads(method, &*job, self.threads, self.memory)?;
        let (counter, problem, checkpoint) = (self.clone(), problem.clone(), None);
        Ok(Plan { counter, problem, method, kernel, threads, seconds, job, shard, checkpoint })
    }

    /// The method and its job, which depend on no machine and no limit.
    pub(crate) fn job(&self, problem: &Problem) -> Result<(Method, Box<dyn Job>)> {
        let (task, frame) = whole::reduce(problem)?;
        let (method, job) = task.as_ref().map(|task| self.choose(task)).transpose()?.unzip();
        let method = method.or(self.method).unwrap_or(Method::Search);
        let job = whole::job(job, frame);
        Ok((
            method,
            if problem.is_unique() { unique::job(problem.board(), task, frame, job)? } else { job },
        ))
    }

    fn choose(&self, task: &Task) -> Result<(Method, Box<dyn Job>)> {
        let mut best: Option<(f64, Method, Box<dyn Job>)> = None;
        let mut refusals = Vec::new();
        for method in Method::ALL {
            if self.method.is_some_and(|wanted| wanted != method) {
                continue;
            }
            match method.job(task) {
                Err(Unfit(why)) => refusals.push(format!("{method} {why}")),
                Ok(job) => {
                    let seconds = job.estimate().seconds;
                    if best.as_ref().is_none_or(|best| seconds < best.0) {
                        best = Some((seconds, method, job));
                    }
                    if seconds < SHORT_SECONDS {
                        break;
                    }
                }
            }
        }
        let (_, method, job) = best.ok_or_else(|| Error::out_of_reach(refusals.join("; ")))?;
        Ok((method, job))
    }
}

/// How a problem will be counted. [`run`](Plan::run) it to get the counts.
pub struct Plan {
    pub(crate) counter: Counter,
    pub(crate) problem: Problem,
    pub(crate) method: Method,
    pub(crate) kernel: Kernel,
    pub(crate) threads: usize,
    seconds: f64,
    pub(crate) job: Box<dyn Job>,
    pub(crate) shard: Shard,
    pub(crate) checkpoint: Option<PathBuf>,
}

impl Plan {
    /// The same problem and settings, for another job and without the checkpoint.
    pub(crate) fn with_job(&self, job: Box<dyn Job>) -> Self {
        let (counter, problem) = (self.counter.clone(), self.problem.clone());
        Self { counter, problem, seconds: job.estimate().seconds, job, checkpoint: None, ..*self }
    }

    /// The method. The planner's choice may change between releases; the counts do not.
    pub fn method(&self) -> Method {
        self.method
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
        self.job.units()
    }

    /// The estimated CPU time of all threads together, in seconds. For a shard, of that shard.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The estimated peak memory, in bytes.
    pub fn memory(&self) -> u64 {
        limits::peak_bytes(&*self.job, self.threads)
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("problem", &self.problem)
            .field("method", &self.method)
            .finish_non_exhaustive()
    }
}
