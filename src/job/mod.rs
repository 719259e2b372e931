//! What a method offers to the planner and the engine: a task, cut into work units.

mod context;
mod digest;
mod frame;
mod shared;
mod side_by_side;
mod stop;
mod threads;

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_integer::Integer;

pub(crate) use context::{Context, Meter};
pub(crate) use digest::Digest;
pub(crate) use frame::{Frame, reduce};
pub(crate) use shared::{Shared, lock};
pub(crate) use side_by_side::SideBySide;
pub(crate) use stop::{Stop, Stopped};
#[cfg(feature = "cli")]
pub use threads::detachable;
pub(crate) use threads::{beside, spread};

use crate::problem::Area;

/// What a method is asked: the placements on an area, for each k in a range.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub area: Area,
    /// One k, or all from 0. It ends at 1 or above, and at the area's capacity or below.
    pub ks: RangeInclusive<u64>,
}

/// Why a method cannot do a task, as words to follow its name: "takes at most 7 queens".
#[derive(Debug)]
pub(crate) struct Unfit(pub String);

/// What something is expected to cost. It depends on the task alone, never on the machine, so that
/// shards on different machines pick the same scheme.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    /// CPU seconds on the reference core that `docs/performance.md` names.
    pub seconds: f64,
    /// Bytes that all threads share.
    pub shared_bytes: u64,
    /// Bytes for each thread.
    pub thread_bytes: u64,
}

impl Cost {
    /// It saturates, and no machine has `u64::MAX` bytes.
    pub fn peak_bytes(self, threads: usize) -> u64 {
        self.thread_bytes.saturating_mul(threads as u64).saturating_add(self.shared_bytes)
    }
}

/// One unit's result, or the sum of several: [`Units::width`] numbers that add up place by place.
pub(crate) type Subtotals = Vec<BigInt>;

/// Adds `subtotals` to `sums`, place by place.
pub(crate) fn add_up(sums: &mut [BigInt], subtotals: &[BigInt]) {
    assert_eq!(sums.len(), subtotals.len());
    sums.iter_mut().zip(subtotals).for_each(|(sum, subtotal)| *sum += subtotal);
}

/// `sum / divisor`, if that is whole. A sum that must divide and does not holds a wrong subtotal.
pub(crate) fn divide_exactly(sum: &BigInt, divisor: impl Into<BigInt>) -> Option<BigInt> {
    let (quotient, remainder) = sum.div_rem(&divisor.into());
    (remainder == BigInt::ZERO).then_some(quotient)
}

/// Work that the engine can run. Each unit is a pure function from its number to its subtotals.
pub(crate) trait Units: Send + Sync {
    fn units(&self) -> usize;

    /// Each unit's cost, in any scale, at least 1 and with a sum that fits. Shards are dealt and
    /// progress is measured by these.
    fn weights(&self) -> Vec<u64> {
        vec![1; self.units()]
    }

    /// How many numbers a unit's subtotals are.
    fn width(&self) -> usize;

    /// How many threads it can keep busy. More than the units, if they use [`Context::for_each`].
    fn max_threads(&self) -> usize {
        self.units()
    }

    /// One thread's means of counting units.
    fn worker(&self, context: Context) -> Box<dyn Worker + '_>;
}

/// A task, as one scheme cuts it.
///
/// Making a job is cheap, since the planner makes several: tables wait for a worker. The units,
/// their weights and their subtotals depend on the task alone, and never change once released.
/// Only the cost may.
pub(crate) trait Job: Units {
    /// With all the memory that it has a use for.
    fn cost(&self) -> Cost;

    /// With the least memory that it can do with. Its workers keep to [`Context::memory`].
    fn least_cost(&self) -> Cost {
        self.cost()
    }

    /// The CPU seconds of some units, in ascending order, where each worker has this `memory`.
    fn seconds(&self, units: &[usize], _memory: u64) -> f64 {
        if units.len() == self.units() {
            return self.cost().seconds;
        }
        let weights = self.weights();
        let share: u64 = units.iter().map(|&unit| weights[unit]).sum();
        self.cost().seconds * share as f64 / weights.iter().sum::<u64>() as f64
    }

    /// Adds to `digest` whatever says which placements each unit holds, apart from the task and
    /// what [`Units`] tells. A file whose units were cut otherwise is then refused.
    fn describe(&self, digest: &mut Digest);

    /// Turns the sum over every unit into one count for each k of the task. `None` if the sums
    /// cannot be right, as when a division that must be exact is not.
    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        Some(sums)
    }
}

/// Counts units, and keeps its buffers from one to the next. Ascending order is fastest.
pub(crate) trait Worker {
    /// The unit's subtotals. It checks `stop` at least every few tenths of a second.
    ///
    /// A worker that cannot get the memory for its tables gives up too. Its thread then ends, and
    /// leaves the unit to the others.
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped>;
}
