//! The settings for all long work.

use std::time::Duration;

use super::work::Choice;
use crate::engine::{Clock, Control};
use crate::error::{Error, Result};
use crate::methods::{Method, Scheme};
use crate::simd::Kernel;

/// The settings for all long work. The defaults suit most uses.
///
/// Each `plan` method decides how to do one kind of work, and refuses what is over a limit. What
/// it returns has `run`, and `run_with` to show progress and to stop.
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
    pub(crate) control: Control,
    pub(super) choice: Choice,
    pub(super) kernel: Option<Kernel>,
}

impl Counter {
    /// The defaults: the fastest method and kernel, every core, and the memory that is available.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { control: Control { threads: Some(threads), ..self.control }, ..self }
    }

    /// Uses at most this many bytes, by the estimate. It limits the threads and never changes
    /// the method.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { control: Control { memory: Some(bytes), ..self.control }, ..self }
    }

    /// Starts no thread and reads no clock of the system's, as WebAssembly requires. All work is
    /// done on the caller's thread, which also calls the hook of `run_with`. `clock` gives the time
    /// since any fixed moment, as JavaScript's `performance.now()` does.
    ///
    /// Without this, on `wasm32-unknown-unknown`, the hook is called only first and last.
    ///
    /// ```
    /// # use queencount::{Board, Counter, Problem, Queens};
    /// use std::time::UNIX_EPOCH;
    ///
    /// let counter = Counter::new().on_this_thread(|| UNIX_EPOCH.elapsed().unwrap());
    /// let plan = counter.plan(&Problem::new(Board::new(12, 12)?, Queens::Exactly(12)))?;
    /// assert_eq!((plan.threads(), plan.run()?.total()), (1, 14_200.into()));
    /// # Ok::<(), queencount::Error>(())
    /// ```
    #[must_use]
    pub fn on_this_thread(self, clock: fn() -> Duration) -> Self {
        Self { control: Control { clock: Clock::Callers(clock), ..self.control }, ..self }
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

    /// The kernel that was asked for, or the fastest.
    pub(crate) fn usable_kernel(&self) -> Result<Kernel> {
        let kernel = self.kernel.unwrap_or_else(Kernel::fastest);
        if !kernel.is_available() {
            return Err(Error::out_of_reach(format!("this CPU cannot run the {kernel} kernel")));
        }
        Ok(kernel)
    }
}
