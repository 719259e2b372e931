//! The one place that picks a method, from the methods' own estimates.

mod limits;
mod machine;

use crate::error::{Error, Result};
use crate::kernel::Kernel;
use crate::methods::{Job, Method, Task, Unfit, unique, whole};
use crate::problem::Problem;

/// A job this short is taken without asking the other methods.
const SHORT_SECONDS: f64 = 1e-3;

/// Settings for counting. The defaults suit most uses.
#[derive(Clone, Debug, Default)]
pub struct Counter {
    threads: Option<usize>,
    memory: Option<u64>,
    method: Option<Method>,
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
    pub fn plan(&self, problem: &Problem) -> Result<Plan> {
        let kernel = self.kernel.unwrap_or_else(Kernel::fastest);
        if !kernel.is_available() {
            return Err(Error::out_of_reach(format!("this CPU cannot run the {kernel} kernel")));
        }
        let (task, frame) = whole::reduce(problem)?;
        let chosen = task.map(|task| self.choose(&task)).transpose()?;
        let (method, job) = chosen.unzip();
        let method = method.or(self.method).unwrap_or(Method::Search);
        let mut job = whole::job(job, frame);
        if problem.is_unique() {
            job = unique::job(problem, job)?;
        }
        limits::check_time(method, job.estimate().seconds)?;
        let threads = limits::threads(method, &*job, self.threads, self.memory)?;
        Ok(Plan { problem: problem.clone(), method, kernel, threads, job })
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
    pub(crate) problem: Problem,
    pub(crate) method: Method,
    pub(crate) kernel: Kernel,
    pub(crate) threads: usize,
    pub(crate) job: Box<dyn Job>,
}

impl Plan {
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

    /// The number of work units.
    pub fn units(&self) -> usize {
        self.job.units()
    }

    /// The estimated CPU time of all threads together, in seconds.
    pub fn seconds(&self) -> f64 {
        self.job.estimate().seconds
    }

    /// The estimated peak memory, in bytes.
    pub fn memory(&self) -> u64 {
        limits::peak_bytes(&*self.job, self.threads)
    }
}
