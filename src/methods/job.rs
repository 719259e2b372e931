//! What every method offers to the planner and the runner.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};

use num_bigint::BigInt;
use num_integer::Integer;

use crate::board::Region;
use crate::kernel::Kernel;

/// What a method is asked: the placements on a region, for each k in a range.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub region: Region,
    /// One k, or all from 0. It ends at 1 or above, and at the region's capacity or below.
    pub ks: RangeInclusive<u64>,
}

/// Why a method cannot do a task, as words to follow its name: "takes at most 7 queens".
#[derive(Debug)]
pub(crate) struct Unfit(pub String);

/// What a job is expected to cost. It depends on the task alone, never on the machine, so that
/// shards on different machines pick the same method.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    /// CPU seconds on the reference core that `docs/performance.md` names.
    pub seconds: f64,
    /// Bytes that all threads share.
    pub shared_bytes: u64,
    /// Bytes for each thread.
    pub thread_bytes: u64,
}

/// One unit's result, or the sum of several: [`Job::width`] numbers that add up place by place.
pub(crate) type Subtotals = Vec<BigInt>;

/// Adds `subtotals` to `sums`, place by place.
pub(crate) fn add_up(sums: &mut [BigInt], subtotals: &[BigInt]) {
    assert_eq!(sums.len(), subtotals.len());
    sums.iter_mut().zip(subtotals).for_each(|(sum, subtotal)| *sum += subtotal);
}

/// `sum / divisor`, if that is whole. A sum that must divide and does not holds a wrong subtotal.
pub(super) fn divide_exactly(sum: &BigInt, divisor: impl Into<BigInt>) -> Option<BigInt> {
    let (quotient, remainder) = sum.div_rem(&divisor.into());
    (remainder == BigInt::ZERO).then_some(quotient)
}

/// A task, cut into work units.
///
/// Making a job is cheap, since the planner makes one for each method: tables wait for a worker.
/// The units, their weights and their subtotals depend on the task alone.
pub(crate) trait Job: Send + Sync {
    /// The name and version of the cut, such as `split-1`. Files hold it, so once released a name
    /// keeps its units, weights and subtotals for good.
    fn scheme(&self) -> &'static str;

    fn units(&self) -> usize;

    /// Each unit's cost, in any scale, at least 1 and with a sum that fits. Shards are dealt and
    /// progress is measured by these.
    fn weights(&self) -> Vec<u64>;

    /// How many numbers a unit's subtotals are.
    fn width(&self) -> usize;

    fn estimate(&self) -> Estimate;

    /// One thread's means of counting units. `kernel` is one that this CPU runs.
    fn worker(&self, kernel: Kernel) -> Box<dyn Worker + '_>;

    /// Turns the sum over every unit into one count for each k of the task. `None` if the sums
    /// cannot be right, as when a division that must be exact is not.
    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        Some(sums)
    }
}

/// Counts units, and keeps its buffers from one to the next. Ascending order is fastest.
pub(crate) trait Worker {
    /// The unit's subtotals. It checks `stop` at least every few tenths of a second.
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped>;
}

/// A request that workers give up their units.
#[derive(Debug, Default)]
pub(crate) struct Stop(AtomicBool);

/// A unit was given up; nothing of it counts.
#[derive(Debug)]
pub(crate) struct Stopped;

impl Stop {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.0.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}
