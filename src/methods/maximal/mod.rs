//! Maximal placements: those that leave no free square unattacked. `docs/reference/maximal.md` has the ideas.
//!
//! [`search`] finds them in a [`graph`], and leaves its last levels to the [`endgame`]. Only the
//! [`cut`] into units knows of symmetry.

mod cost;
mod cut;
mod endgame;
mod graph;
mod search;

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use cut::Unit;
use endgame::Endgame;
pub(crate) use graph::{Graph, Node};
pub(crate) use search::Search;

use super::Pick;
use crate::error::Result;
use crate::job::{
    Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
    divide_exactly,
};
use crate::problem::{Motion, Square};
use crate::simd::Kernel;

/// The planner hands a scheme only tasks that are about all placements.
pub(super) fn refuse(_: &Task) -> Result<Box<dyn Job>, Unfit> {
    Err(Unfit("counts only maximal placements by this scheme".into()))
}

/// The job that counts a task's maximal placements.
pub(crate) struct Maximal {
    graph: Graph,
    ks: RangeInclusive<u64>,
    units: Vec<Unit>,
    /// On a plain torus every square holds a queen equally often. So only the placements with a
    /// queen on the first vertex are searched: of those with k queens, k in every `graph.len()`.
    is_anchored: bool,
    seconds: f64,
}

impl Maximal {
    /// What planning and running any such job stay within, about.
    pub const MOST_MEMORY: Cost =
        Cost { seconds: 0.0, shared_bytes: 6 << 20, thread_bytes: Endgame::BYTES as u64 };

    /// For those that all the `motions` fix. Each keeps the task's area and its rules.
    pub fn new(task: &Task, motions: &[Motion], pick: Pick) -> Result<Self> {
        let (graph, area) = (Graph::picked(task, motions, pick)?, &task.area);
        let is_anchored = motions.is_empty() && area.is_plain() && area.rules().is_homogeneous();
        let symmetries = match motions {
            [] => cut::symmetries(area, is_anchored.then(|| graph.squares(0)[0])),
            _ => Vec::new(),
        };
        let most = *task.ks.end() as usize;
        let units = cut::units((&graph, area), &symmetries, is_anchored.then_some(0), most);
        let seconds = cost::seconds(&graph, &units, most);
        Ok(Self { graph, ks: task.ks.clone(), units, is_anchored, seconds })
    }

    /// The queens of the unit's first placement, in the area's box, unless it is no longer wanted.
    /// If the task has a placement, some unit has.
    pub fn find(
        &self,
        unit: usize,
        is_wanted: &dyn Fn() -> bool,
        kernel: Kernel,
        stop: &Stop,
    ) -> Result<Option<Vec<Square>>, Stopped> {
        let Unit { node, chosen, .. } = &self.units[unit];
        Ok(self.search(kernel).collect(node, chosen, 1, is_wanted, stop)?.pop())
    }

    fn search(&self, kernel: Kernel) -> Search {
        Search::new(self.graph.clone(), &self.ks, kernel)
    }
}

impl Units for Maximal {
    fn units(&self) -> usize {
        self.units.len()
    }

    fn weights(&self) -> Vec<u64> {
        cut::weights(&self.units)
    }

    fn width(&self) -> usize {
        self.ks.clone().count()
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        Box::new(Searcher { units: &self.units, search: self.search(context.kernel) })
    }
}

impl Job for Maximal {
    fn cost(&self) -> Cost {
        let unit_bytes = self.graph.len() / 4 + 200;
        Cost {
            seconds: self.seconds,
            shared_bytes: (self.graph.bytes() + self.units.len() * unit_bytes) as u64,
            thread_bytes: Endgame::BYTES as u64,
        }
    }

    fn describe(&self, digest: &mut Digest) {
        for Unit { node, copies, .. } in &self.units {
            digest.add(node.open.iter().chain(&node.allowed).chain([copies]).copied());
        }
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        if !self.is_anchored {
            return Some(sums);
        }
        let count = |(k, sum): (u64, BigInt)| divide_exactly(&(sum * self.graph.len()), k.max(1));
        self.ks.clone().zip(sums).map(count).collect()
    }
}

struct Searcher<'a> {
    units: &'a [Unit],
    search: Search,
}

impl Worker for Searcher<'_> {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let Unit { node, copies, .. } = &self.units[unit];
        Ok(self.search.count(node, stop)?.into_iter().map(|n| BigInt::from(n) * copies).collect())
    }
}
