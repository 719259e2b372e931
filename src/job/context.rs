//! What the engine lends a worker.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Stopped, spread};
use crate::simd::Kernel;

/// Most workers need only the kernel. The rest is for a method that cannot cut its work into many
/// units: one long unit can still use the cores, and show how far it is.
#[derive(Clone)]
pub(crate) struct Context {
    /// One that this CPU runs.
    pub kernel: Kernel,
    /// The threads that are this worker's, its own among them.
    pub threads: usize,
    /// The bytes that are this worker's, for a job that can trade time for memory.
    pub memory: u64,
    /// How much of the running unit is done.
    pub meter: Meter,
}

impl Context {
    /// For one thread that nobody watches or limits.
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, threads: 1, memory: u64::MAX, meter: Meter::default() }
    }

    /// Calls `work` for each item, [spread] over this worker's threads.
    pub fn for_each<T>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        spread(self.threads, items, work)
    }
}

/// A share from 0 to 1, which one thread sets and another reads.
#[derive(Clone, Default)]
pub(crate) struct Meter(Arc<AtomicU64>);

impl Meter {
    pub fn set(&self, done: f64) {
        self.0.store(done.clamp(0.0, 1.0).to_bits(), Ordering::Relaxed);
    }

    pub fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Ordering::Relaxed))
    }
}
