//! The placements that a half turn fixes, by a sweep over one half of the board.
//!
//! Such a placement is its left half, on rows that share none with their mirror images. A queen can
//! attack an image in the right half only if both are within the piece's reach of the middle. Those
//! columns are the *seam*:
//!
//! ```text
//! . . . . Q . | . . . . . .      For queens on 4 rows the seam is 3 columns of each half. The queen
//! . . . . . . | . . . . . Q      on row 0 is in it, and is checked against the images there.
//! Q . . . . . | . . . . . .      The one on row 2 is too far out to meet any.
//! . . . . . . | . Q . . . .
//! ```
//!
//! So every way to fill the seam is tried, from the middle outwards. Each leads to a state, and the
//! sweep over the other columns has counted the ways to go on from there.

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::cost::SweepCost;
use super::graph::StateGraph;
use super::reach::Reach;
use super::rows::{RowSet, Sets};
use super::sweep::{Reading, Sweep};
use crate::job::{
    Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};

/// For a task on a flat board that a half turn maps onto itself.
pub(crate) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let (mut columns, reach) = super::lay(&task.area)?;
    let (rows, len) = (columns.height() as usize, columns.len());
    let rest = (len / 2).saturating_sub(reach.columns());
    let mut seam: Vec<_> = columns.starting_at(rest).take((len / 2 - rest) as usize).collect();
    seam.reverse();
    let middle = columns.starting_at(len / 2).next().unwrap_or(0);
    let has_centre = len % 2 == 1 && rows % 2 == 1 && middle >> (rows / 2) & 1 == 1;
    columns.runs = columns.first(rest).collect();

    let (pairs, sets) = (*task.ks.end() as usize / 2, Sets::Unpaired { rows: rows as u32 });
    let sweep = Sweep::new((columns, reach, sets), pairs, &(rest..=rest))?;
    let cost = SweepCost::of(&sweep).with_seam(&sweep, seam.len());
    let seam = Seam { free: seam, rows, gap: 1 + len % 2 };
    Ok(Box::new(Halves { sweep, cost, seam, rest, has_centre, ks: task.ks.clone() }))
}

/// One unit, whose subtotals are the counts.
struct Halves {
    sweep: Sweep,
    cost: SweepCost,
    seam: Seam,
    /// The columns of the left half that are not in the seam.
    rest: u64,
    /// Whether the centre is a free square. An odd number of queens has one there.
    has_centre: bool,
    ks: RangeInclusive<u64>,
}

impl Units for Halves {
    fn units(&self) -> usize {
        1
    }

    fn width(&self) -> usize {
        self.ks.clone().count()
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        Box::new((self, context))
    }
}

impl Job for Halves {
    fn cost(&self) -> Cost {
        self.cost.cost()
    }

    fn describe(&self, _: &mut Digest) {}
}

impl Worker for (&Halves, Context) {
    fn count(&mut self, _: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let (Halves { sweep, cost, seam, rest, has_centre, ks }, context) = self;
        let graph =
            sweep.graph(context, stop, |states| context.meter.set(cost.numbered(states)))?;
        // By the parity of k, and then by the number of pairs.
        let mut counts = [Vec::new(), Vec::new()];
        for is_odd in [false, true] {
            if ks.clone().any(|k| (k % 2 == 1) == is_odd) && (*has_centre || !is_odd) {
                let reading = seam.reading(&graph, &sweep.reach, is_odd, stop)?;
                let table = sweep.run(&graph, &reading, context, stop, |_| ())?;
                counts[usize::from(is_odd)] = table.counts(*rest);
            }
        }
        let count = |k: u64| counts[k as usize % 2].get(k as usize / 2).cloned();
        Ok(ks.clone().map(|k| count(k).unwrap_or(BigInt::ZERO)).collect())
    }
}

struct Seam {
    /// The free squares of each column in the left half, from the middle outwards.
    free: Vec<RowSet>,
    rows: usize,
    /// From the first of those columns to its image: 1, or 2 across a middle column.
    gap: u64,
}

impl Seam {
    /// For each number of pairs, the states that the ways to fill the seam lead to.
    fn reading(
        &self,
        graph: &StateGraph,
        reach: &Reach,
        has_centre_queen: bool,
        stop: &Stop,
    ) -> Result<Vec<Reading>, Stopped> {
        let of_layer = |layer: usize| {
            let (queens, ends) = (Vec::new(), FxHashMap::default());
            let mut filling = Filling { seam: self, graph, reach, has_centre_queen, queens, ends };
            for block in 0..graph.0[layer].len() {
                filling.fill(0, (layer, block, 0), stop)?;
            }
            Ok(filling.ends.into_iter().collect())
        };
        (0..graph.0.len()).map(of_layer).collect()
    }
}

/// A search through the seam. The graph's edges keep its queens from attacking each other.
struct Filling<'a> {
    seam: &'a Seam,
    graph: &'a StateGraph,
    reach: &'a Reach,
    has_centre_queen: bool,
    /// Each one's row, and her column in the seam.
    queens: Vec<(usize, u64)>,
    /// For each layer and place in it, the ways that end there. They are visited, so none wraps.
    ends: FxHashMap<(usize, usize), u64>,
}

impl Filling<'_> {
    fn fill(
        &mut self,
        column: u64,
        (layer, number, state): (usize, usize, u32),
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let block = &self.graph.0[layer][number];
        let Some(free) = self.seam.free.get(column as usize).filter(|_| layer > 0) else {
            *self.ends.entry((layer, block.places.start + state as usize)).or_default() += 1;
            return stop.check();
        };
        self.fill(column + 1, (layer, number, block.after_empty[state as usize]), stop)?;
        for moves in block.moves.iter().filter(|moves| free >> moves.row & 1 == 1) {
            self.queens.push((moves.row, column));
            if let Ok(edge) = moves.edges.binary_search_by_key(&state, |edge| edge[0])
                && !self.is_attacked(moves.row, column)
            {
                self.fill(column + 1, (layer - 1, moves.target, moves.edges[edge][1]), stop)?;
            }
            self.queens.pop();
        }
        Ok(())
    }

    /// Whether an image, or the queen on the centre, attacks this square of the seam.
    fn is_attacked(&self, row: usize, column: u64) -> bool {
        let (Seam { rows, gap, .. }, reach) = (self.seam, self.reach);
        let by_image =
            |&(other, out): &(usize, u64)| reach.attacks(rows - 1 - other, row, out + gap + column);
        self.has_centre_queen && reach.attacks(rows / 2, row, column + 1)
            || self.queens.iter().any(by_image)
    }
}
