//! The strip method: a transfer matrix along a thin board. `docs/methods/strip.md` tells it in full.
//!
//! Here the thin side is always the rows, and a board's *length* is its number of columns.
//! [`columns`] lists the free squares, and [`reach`] the attacks. [`graph`] numbers the states, and
//! [`sweep`] carries their counts along the board. Lengths beyond the sweep's end come from a
//! polynomial: see [`table`]. [`halves`](mod@halves) counts what a half turn fixes.

mod columns;
mod cost;
mod graph;
mod halves;
mod reach;
mod rows;
mod state;
mod sweep;
mod table;
mod wide;

use std::ops::RangeInclusive;

use columns::Columns;
pub(crate) use columns::{MAX_ROWS, too_wide};
use cost::SweepCost;
use graph::Block;
pub(super) use halves::job as halves;
use reach::Reach;
pub(crate) use reach::{settled_length, takes};
use rows::Sets;
use sweep::{Reading, Sweep};
pub(crate) use table::ByLength;

use crate::job::{
    Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};
use crate::problem::Area;

pub(super) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let (columns, reach) = lay(&task.area)?;
    let length = columns.len();
    Ok(Box::new(Strip::new(columns, reach, task.ks.clone(), length..=length)?))
}

/// Turns an area so that its thin side is the rows. A cylinder is swept from one edge to the other.
fn lay(area: &Area) -> Result<(Columns, Reach), Unfit> {
    let transposed = area.rows() > area.cols() || !area.rules().is_flat();
    Ok((Columns::of(area, transposed)?, Reach::of(area.rules(), transposed)))
}

/// One unit. Its subtotals are the counts: for each of the lengths in turn, one for each k.
pub(crate) struct Strip {
    sweep: Sweep,
    cost: SweepCost,
    ks: RangeInclusive<u64>,
    lengths: RangeInclusive<u64>,
}

impl Strip {
    /// Counts on the first n columns of the task's flat area, for each n of a few `lengths`.
    pub fn on_first_columns(task: &Task, lengths: RangeInclusive<u64>) -> Result<Self, Unfit> {
        let columns = Columns::of(&task.area, false)?;
        Self::new(columns, Reach::of(task.area.rules(), false), task.ks.clone(), lengths)
    }

    pub fn counts_per_length(&self) -> usize {
        self.ks.clone().count()
    }

    fn new(
        columns: Columns,
        reach: Reach,
        ks: RangeInclusive<u64>,
        lengths: RangeInclusive<u64>,
    ) -> Result<Self, Unfit> {
        let by_shape = Sets::ByShape { symmetric: reach.is_symmetric() };
        let sets = if columns.is_plain() { by_shape } else { Sets::Each };
        let sweep = Sweep::new((columns, reach, sets), *ks.end() as usize, &lengths)?;
        Ok(Self { cost: SweepCost::of(&sweep), sweep, ks, lengths })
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
    fn cost(&self) -> Cost {
        self.cost.cost()
    }

    fn describe(&self, digest: &mut Digest) {
        // Release 0.2.0 counted too few on such a board, so its files must be refused.
        if self.sweep.columns.lacks_only_rows() {
            digest.add([1]);
        }
    }
}

impl Worker for (&Strip, Context) {
    fn count(&mut self, _: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let (Strip { sweep, cost, ks, lengths }, context) = self;
        let graph =
            sweep.graph(context, stop, |states| context.meter.set(cost.numbered(states)))?;
        let unattacked = |(layer, blocks): (usize, &Vec<Block>)| -> Reading {
            blocks.iter().map(|block| ((layer, block.places.start), block.copies as u64)).collect()
        };
        let readings: Vec<_> = graph.0.iter().enumerate().map(unattacked).collect();
        let table = sweep
            .run(&graph, &readings, context, stop, |steps| context.meter.set(cost.swept(steps)))?;
        let counts = |length| table.counts(length).split_off(*ks.start() as usize);
        Ok(lengths.clone().flat_map(counts).collect())
    }
}
