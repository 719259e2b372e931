//! The strip method: a transfer matrix along a thin board. `docs/strip.md` tells it in full.
//!
//! Here the thin side is always the rows, and a board's *length* is its number of columns.
//! [`columns`] lists the free squares, [`graph`] numbers the states, and [`sweep`] carries their
//! counts along the board. Lengths beyond the sweep's end come from a polynomial: see [`table`].

mod columns;
mod cost;
mod graph;
mod state;
mod sweep;
mod table;
mod wide;

use std::ops::RangeInclusive;

use columns::Columns;
pub(crate) use columns::{MAX_ROWS, too_wide};
use cost::Cost;
use sweep::Sweep;
pub(crate) use table::{ByLength, settled_length};

use crate::job::{
    Context, Digest, Estimate, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};
use crate::problem::Variant;

pub(crate) fn takes(variant: Variant) -> bool {
    variant.is_classic()
}

pub(super) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let (rows, cols) = (task.region.rows(), task.region.cols());
    let (columns, length) = (Columns::of(&task.region, rows > cols)?, rows.max(cols));
    Ok(Box::new(Strip::new(columns, task.ks.clone(), length..=length)?))
}

/// One unit. Its subtotals are the counts: for each of the lengths in turn, one for each k.
pub(crate) struct Strip {
    sweep: Sweep,
    cost: Cost,
    ks: RangeInclusive<u64>,
    lengths: RangeInclusive<u64>,
}

impl Strip {
    /// Counts on the first n columns of the task's region, for each n of a few `lengths`.
    pub fn on_first_columns(task: &Task, lengths: RangeInclusive<u64>) -> Result<Self, Unfit> {
        Self::new(Columns::of(&task.region, false)?, task.ks.clone(), lengths)
    }

    pub fn counts_per_length(&self) -> usize {
        self.ks.clone().count()
    }

    fn new(
        columns: Columns,
        ks: RangeInclusive<u64>,
        lengths: RangeInclusive<u64>,
    ) -> Result<Self, Unfit> {
        let sweep = Sweep::new(columns, *ks.end() as usize, &lengths)?;
        Ok(Self { cost: Cost::of(&sweep), sweep, ks, lengths })
    }
}

impl Units for Strip {
    fn units(&self) -> usize {
        1
    }

    fn width(&self) -> usize {
        self.lengths.clone().count() * self.counts_per_length()
    }

    fn max_threads(&self) -> usize {
        self.cost.max_threads()
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        Box::new((self, context))
    }
}

impl Job for Strip {
    fn estimate(&self) -> Estimate {
        self.cost.estimate()
    }

    fn describe(&self, _: &mut Digest) {}
}

impl Worker for (&Strip, Context) {
    fn count(&mut self, _: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let (Strip { sweep, cost, ks, lengths }, context) = self;
        let graph =
            sweep.graph(context, stop, |states| context.meter.set(cost.numbered(states)))?;
        let table =
            sweep.run(&graph, context, stop, |steps| context.meter.set(cost.swept(steps)))?;
        let counts = |length| table.counts(length).split_off(*ks.start() as usize);
        Ok(lengths.clone().flat_map(counts).collect())
    }
}
