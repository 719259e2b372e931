//! The settings for counting, and the making of a plan.

use std::path::Path;

use super::Plan;
use super::work::{Choice, Work};
use crate::engine::{Limits, Reader, Shard};
use crate::error::{Error, Result};
use crate::methods::{Method, Scheme};
use crate::problem::Problem;
use crate::simd::Kernel;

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
    pub(crate) limits: Limits,
    pub(super) choice: Choice,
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
        Self { limits: Limits { threads: Some(threads), ..self.limits }, ..self }
    }

    /// Uses at most this many bytes, by the estimate. It limits the threads and never changes
    /// the method.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { limits: Limits { memory: Some(bytes), ..self.limits }, ..self }
    }

    /// Uses this method or none.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { choice: Choice { method: Some(method), ..self.choice }, ..self }
    }

    /// Cuts the work as this scheme does, or not at all. That also sets the method.
    #[must_use]
    pub fn scheme(self, scheme: Scheme) -> Self {
        Self { choice: Choice { scheme: Some(scheme), ..self.choice }, ..self }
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
        let work = Work::new(problem, self.choice, self.limits)?;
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
        let (path, mut choice) = (checkpoint.as_ref(), self.choice);
        if path.is_file()
            && let Some(stored) = Reader::open(path)?.header()?
        {
            stored.expect_problem(problem, path)?;
            stored.expect_scheme(choice.method, choice.scheme, path)?;
            choice = Choice::of(&stored);
        }
        let work = Work::new(problem, choice, self.limits)?;
        Plan::new(self, work, shard, Some(path.to_owned()))
    }

    /// The kernel that was asked for, or the fastest.
    pub(crate) fn usable_kernel(&self) -> Result<Kernel> {
        let kernel = self.kernel.unwrap_or_else(Kernel::fastest);
        if !kernel.is_available() {
            return Err(Error::out_of_reach(format!("this CPU cannot run the {kernel} kernel")));
        }
        Ok(kernel)
    }
}
