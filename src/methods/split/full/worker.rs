//! Counting one unit of the full split.
//!
//! Where memory is short, the tables are cut into *tiles*: some of the sets of even columns, by
//! some of the sets of odd columns. Each tile is a smaller count of its own, with its own sides.
//! If those still have no room, a colour joins several steps of the walk *ahead*, so that it packs
//! its sides only once for them all.

use super::FullSplit;
use super::colour::Colour;
use super::cost::{Layout, Rooms, RunCost};
use super::walk::{self, WalkStep};
use crate::job::{Context, Stop, Stopped, Subtotals, Worker};
use crate::methods::split::copies::ends;
use crate::methods::split::cut::{ColumnSet, FullUnit, SHARES};
use crate::methods::split::join::Joiner;
use crate::methods::split::loops::{ByteTable, CELLS, cells_mut, weighted_dot};
use crate::methods::split::pages::Pages;
use crate::methods::split::sets::{self, reversed, rotations};
use crate::simd::{Kernel, Vector};

pub(super) struct FullWorker<'a> {
    job: &'a FullSplit,
    rooms: Rooms,
    joiner: Joiner<'a>,
    pages: Pages,
    /// The last tile, and a unit that it is for. The others of that run may need it too.
    last: Option<(FullUnit, Tile<'a>)>,
}

struct Tile<'a> {
    /// Light's sets of even columns and of odd columns, in the order of the tables.
    columns: [Vec<ColumnSet>; 2],
    /// Light and dark.
    colours: [Colour<'a>; 2],
    /// The bytes that are left for their packed sides.
    kept: usize,
}

impl<'a> Tile<'a> {
    fn new(job: &'a FullSplit, shape: usize, columns: [Vec<ColumnSet>; 2], kept: usize) -> Self {
        // Dark's class i is the complement of light's class i. So the cells to multiply lie at the
        // same place in the two colours' tables.
        let colours = [0, 1].map(|colour| {
            let classes = [0, 1].map(|parity| {
                let flip = if colour == 0 { 0 } else { sets::full(job.cut.boards[parity].cols()) };
                columns[parity].iter().map(|columns| columns.set ^ flip).collect()
            });
            Colour::new(job, &job.cut.shapes[shape], colour, classes)
        });
        Self { columns, colours, kept }
    }
}

impl Worker for FullWorker<'_> {
    /// A choice of rows has at most (16!)² placements, below 2^89. A unit has at most 2^9 choices,
    /// with weights below 2^8, so its sum fits in 128 bits.
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let (job, unit) = (self.job, self.job.cut.units[unit]);
        let (shape, run) = (&job.cut.shapes[unit.shape], RunCost::new(job, unit));
        let steps = walk::steps(shape, unit.necklaces, job.cut.symmetries.slides());
        let (columns, layout) = (shape.columns(unit.necklaces[0]), run.layout(self.rooms));
        let [evens, odds] =
            [0, 1].map(|i| in_parts(&columns[i], job.cut.boards[i].cols(), layout.tiles[i]));
        let mut total = 0;
        for columns in evens.iter().flat_map(|even| odds.iter().map(move |odd| [even, odd])) {
            self.last.take_if(|(last, tile)| {
                !last.is_in_run_of(&unit) || tile.columns.each_ref() != columns
            });
            if self.last.is_none() {
                let tile = Tile::new(job, unit.shape, columns.map(Vec::clone), self.rooms.kept);
                self.last = Some((unit, tile));
            }
            total += self.walk(&steps, shape.row_ties(unit.necklaces), layout, stop)?;
        }
        Ok(vec![total.into()])
    }
}

impl<'a> FullWorker<'a> {
    pub fn new(job: &'a FullSplit, Context { kernel, memory, .. }: Context) -> Self {
        let rooms = Rooms::new(job, memory);
        let joiner = Joiner::new(kernel, &job.cut.boards, job.tuning, rooms.joiner);
        Self { job, rooms, joiner, pages: Pages::default(), last: None }
    }

    /// The weighted placements in the last tile.
    fn walk(
        &mut self,
        steps: &[WalkStep],
        row_ties: u32,
        Layout { digits, ahead, .. }: Layout,
        stop: &Stop,
    ) -> Result<u128, Stopped> {
        let (_, Tile { columns, colours, kept }) = self.last.as_mut().expect("it was just made");
        let (joiner, pool, size) = (&mut self.joiner, steps[0].evens.len(), colours[0].size());
        let slot = digits.map(|digits| digits * ByteTable::room(size));
        let joined = [0, 1].map(|i| pool * digits[i] * ByteTable::room(colours[i].size()));
        // The colours that do not join ahead take turns in one room.
        let in_turn = (0..2).map(|i| if ahead[i] == 0 { joined[i] } else { 0 }).max().unwrap_or(0);
        let lens =
            [pool * slot[0], pool * slot[1], ahead[0] * joined[0], ahead[1] * joined[1], in_turn];
        let [light, dark, light_ahead, dark_ahead, in_turn] = self.pages.tables(lens)?;
        let mut slots =
            [(light, 0), (dark, 1)].map(|(room, i)| ByteTable::each(room, slot[i], size, stop));
        let mut waiting = [(light_ahead, 0), (dark_ahead, 1)]
            .map(|(room, i)| ByteTable::each(room, joined[i], colours[i].size(), stop));

        let tables = [0, 1].map(|colour| walk::tables(steps, colour, self.job.plain.is_some()));
        let (weights, mut joins, mut total) = (ColumnWeights::new(columns, row_ties), [0; 2], 0);
        for (nth, step) in steps.iter().enumerate() {
            for (i, colour) in colours.iter_mut().enumerate() {
                let (new_slots, later) = (&tables[i][nth].new_slots, &tables[i][nth..]);
                if new_slots.is_empty() {
                    continue;
                }
                let (next, slots) =
                    (later.iter().filter(|step| !step.new_slots.is_empty()), &mut slots[i]);
                if ahead[i] == 0 {
                    let joined = &mut [ByteTable::new(in_turn, colour.size(), stop)];
                    colour.join(&[&later[0]], joined, (joiner, kept), stop)?;
                    colour.finish(joiner.kernel, &mut joined[0], new_slots, slots, stop)?;
                    continue;
                }
                let turn = joins[i] % ahead[i];
                if turn == 0 {
                    let next = Vec::from_iter(next.take(ahead[i]));
                    colour.join(&next, &mut waiting[i], (joiner, kept), stop)?;
                }
                colour.finish(joiner.kernel, &mut waiting[i][turn], new_slots, slots, stop)?;
                joins[i] += 1;
            }
            for (place, even) in step.evens.iter().enumerate().filter(|(_, even)| even.weight > 0) {
                stop.check()?;
                let [light, dark] = [0, 1].map(|i| &slots[i][tables[i][nth].slots[place]]);
                total += weights.dot(joiner.kernel, light, dark) * u128::from(even.weight);
            }
        }
        Ok(total)
    }
}

/// Divides some sets of `len` columns into at most this many `parts`, each sorted by its [`ends`].
/// A set stays with its rotations and their mirror images, since those are what it is copied from.
fn in_parts(columns: &[ColumnSet], len: usize, parts: usize) -> Vec<Vec<ColumnSet>> {
    let mut columns = columns.to_vec();
    if parts > 1 {
        let images = |set| rotations(set, len).chain(rotations(reversed(set, len), len));
        columns.sort_by_cached_key(|columns| images(columns.set).min());
    }
    let sorted = |part: &[ColumnSet]| {
        let mut part = part.to_vec();
        part.sort_by_key(|columns| ends(columns.set, len));
        part
    };
    columns.chunks(columns.len().div_ceil(parts).max(1)).map(sorted).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_of_tables_passes_64_bits() {
        let column = vec![ColumnSet { set: 0, is_tied: false, weight: 1 }; 3];
        let weights = ColumnWeights::new(&[column.clone(), column], 1);
        let (stop, mut room) = (Stop::default(), [Vector::ZERO; 3]);
        let mut table = ByteTable::new(&mut room, [3, 3], &stop);
        (0..5).for_each(|_| table.push_digit().fill(Vector::splat(u32::MAX)));
        for kernel in Kernel::available() {
            let expected = 9 * u128::from(SHARES) * ((1_u128 << 40) - 1).pow(2);
            assert_eq!(weights.dot(kernel, &table, &table), expected);
        }
    }
}
