//! Counting one unit of the full split.

use super::colour::{Colour, Slot};
use super::{FullSplit, copies, walk};
use crate::job::{Stop, Stopped, Subtotals, Worker};
use crate::methods::split::cut::{ColumnSet, SHARES};
use crate::methods::split::join::Joiner;
use crate::methods::split::loops::{ByteTable, CELLS, cells_mut, weighted_dot};
use crate::methods::split::pages::Pages;
use crate::methods::split::{bounds, sets};
use crate::simd::{Kernel, Vector};

pub(super) struct FullWorker<'a> {
    job: &'a FullSplit,
    joiner: Joiner,
    pages: Pages,
    run: Option<UnitRun<'a>>,
}

/// What the units with one shape and one necklace of even rows share.
struct UnitRun<'a> {
    shape_and_necklace: (usize, usize),
    /// Light's sets of even columns and of odd columns, in the order of the tables.
    columns: [Vec<ColumnSet>; 2],
    light: Colour<'a>,
    dark: Colour<'a>,
}

impl<'a> FullWorker<'a> {
    pub fn new(job: &'a FullSplit, kernel: Kernel) -> Self {
        Self { job, joiner: Joiner::new(kernel, job.tuning), pages: Pages::default(), run: None }
    }
}

impl<'a> UnitRun<'a> {
    fn new(job: &'a FullSplit, (shape, necklace): (usize, usize)) -> Self {
        let mut columns = job.cut.shapes[shape].columns(necklace);
        for (columns, board) in columns.iter_mut().zip(&job.cut.boards) {
            columns.sort_by_key(|columns| copies::ends(columns.set, board.cols()));
        }
        // Dark has the columns that light leaves, and numbers them as light does.
        let [light, dark] = [0, 1].map(|colour| {
            let classes = [0, 1].map(|parity| {
                let flip = if colour == 0 { 0 } else { sets::full(job.cut.boards[parity].cols()) };
                columns[parity].iter().map(|columns| columns.set ^ flip).collect()
            });
            Colour::new(job, &job.cut.shapes[shape], colour, classes)
        });
        Self { shape_and_necklace: (shape, necklace), columns, light, dark }
    }
}

impl Worker for FullWorker<'_> {
    /// A choice of rows has at most (16!)² placements, below 2^89. A unit has at most 2^9 choices,
    /// with weights below 2^8, so its sum fits in 128 bits.
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let Self { job, ref mut joiner, ref mut pages, ref mut run } = *self;
        let unit = job.cut.units[unit];
        let (shape, name) = (&job.cut.shapes[unit.shape], (unit.shape, unit.necklaces[0]));
        if run.as_ref().is_none_or(|run| run.shape_and_necklace.0 != unit.shape) {
            joiner.remember_placements();
        }
        run.take_if(|run| run.shape_and_necklace != name);
        let UnitRun { columns, light, dark, .. } =
            run.get_or_insert_with(|| UnitRun::new(job, name));
        let steps = walk::steps(shape, unit.necklaces, job.cut.symmetries.slides());
        let (pool, [evens, odds]) = (steps[0].evens.len(), columns.each_ref().map(Vec::len));
        let ([a, c, d, b], board) = (shape.queens, &job.cut.boards[0]);
        let words = bounds::cell_words(board, a, b).max(bounds::cell_words(board, c, d));
        let [room, turned] =
            [(evens, odds), (odds, evens)].map(|(rows, cols)| words * ByteTable::room(rows, cols));
        let [joined, light_room, dark_room] =
            pages.tables([room.max(turned), room, room].map(|room| pool * room))?;
        let [mut light_slots, mut dark_slots] =
            [light_room, dark_room].map(|all| {
                Vec::from_iter(all.chunks_mut(room).map(|room| Slot {
                    rows: None,
                    table: ByteTable::new(room, [evens, odds], stop),
                }))
            });

        let (weights, mut total) = (ColumnWeights::new(columns, shape.row_ties(unit.necklaces)), 0);
        for step in steps {
            let rows = |colour: usize| {
                Vec::from_iter(step.evens.iter().map(|even| [even.rows[colour], step.odd[colour]]))
            };
            let lights = light.tables_for(&rows(0), joiner, joined, &mut light_slots, stop)?;
            let darks = dark.tables_for(&rows(1), joiner, joined, &mut dark_slots, stop)?;
            for (i, even) in step.evens.iter().enumerate().filter(|(_, even)| even.weight > 0) {
                stop.check()?;
                let (light, dark) = (&light_slots[lights[i]].table, &dark_slots[darks[i]].table);
                total += weights.dot(joiner.kernel, light, dark) * u128::from(even.weight);
            }
        }
        Ok(vec![total.into()])
    }
}

/// What each cell of a table weighs: [`SHARES`] over its ties, and twice that if its even columns
/// stand for their mirror image too.
struct ColumnWeights {
    /// For each set of even columns, which of the four `rows` it has.
    kinds: Vec<u8>,
    rows: Vec<Vector>,
}

impl ColumnWeights {
    fn new([evens, odds]: &[Vec<ColumnSet>; 2], row_ties: u32) -> Self {
        let kinds =
            evens.iter().map(|even| u8::from(even.is_tied) + 2 * (even.weight as u8 - 1)).collect();
        let width = odds.len().div_ceil(CELLS);
        let mut rows = vec![Vector::ZERO; 4 * width];
        for (kind, row) in (0..).zip(rows.chunks_mut(width)) {
            for (weight, odd) in cells_mut(row).iter_mut().zip(odds) {
                let ties = row_ties + kind % 2 + u32::from(odd.is_tied);
                *weight = (SHARES / ties * (kind / 2 + 1)) as u8;
            }
        }
        Self { kinds, rows }
    }

    /// The weighted dot product of two tables, by long multiplication.
    fn dot(&self, kernel: Kernel, light: &ByteTable, dark: &ByteTable) -> u128 {
        let mut total = 0;
        for (i, light) in light.digits().enumerate() {
            for (j, dark) in dark.digits().enumerate() {
                total += u128::from(weighted_dot(kernel, [light, dark], &self.kinds, &self.rows))
                    << (8 * (i + j));
            }
        }
        total
    }
}
