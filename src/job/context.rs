//! What the engine lends a worker.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use super::{Stopped, lock};
use crate::simd::Kernel;

/// Most workers need only the kernel. The rest is for a method that cannot cut its work into many
/// units: one long unit can still use the cores, and show how far it is.
#[derive(Clone)]
pub(crate) struct Context {
    /// One that this CPU runs.
    pub kernel: Kernel,
    /// The threads that are this worker's, its own among them.
    pub threads: usize,
    /// How much of the running unit is done.
    pub meter: Meter,
}

impl Context {
    /// For one thread that nobody watches.
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, threads: 1, meter: Meter::default() }
    }

    /// Calls `work` for each item, on this worker's threads. A call costs some 50 microseconds.
    pub fn for_each<T>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        let items = Mutex::new(items);
        let next = || lock(&items).next();
        let drain = || std::iter::from_fn(next).try_for_each(&work);
        thread::scope(|scope| {
            // A thread that does not start leaves its items to the others.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, drain).ok();
            let others: Vec<_> = (1..self.threads).map_while(spawn).collect();
            others.into_iter().try_fold(drain()?, |(), other| {
                other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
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
