//! Counting one unit of the n-queens split.

use std::array::from_fn;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Full;
use super::case::{Columns, SHARES, SIDES};
use crate::job::{Stop, Stopped, Subtotals, Worker};
use crate::methods::split::join::{Form, Joiner, Listed, Packable, Packed};
use crate::methods::split::sets::{self, Classes, Set};
use crate::methods::split::sub_board::SubBoard;
use crate::simd::{Cell, Kernel, LANES};

pub(super) struct FullWorker<'a> {
    job: &'a Full,
    kernel: Kernel,
    joiner: Joiner,
    known: Option<Known<'a>>,
}

/// What neighbouring units share: those of one case and one necklace of even rows.
struct Known<'a> {
    key: (usize, usize),
    columns: [Columns; 2],
    colours: [Colour<'a>; 2],
}

/// One colour's sides, and its table for the last choice of rows.
struct Colour<'a> {
    /// The listed sub-board and the packed one, each with its classes and the parity of its rows.
    sides: [(&'a SubBoard, Classes, usize); 2],
    form: Form,
    listed: FxHashMap<Set, Listed>,
    packed: FxHashMap<Set, Packed>,
    /// In chunks of the even columns' sets, each by the odd columns' sets.
    table: Vec<Cell>,
    /// The rows that the table is for, slid as far up as they go where the board allows it.
    rows: Option<[Set; 2]>,
}

impl<'a> FullWorker<'a> {
    pub fn new(job: &'a Full, kernel: Kernel) -> Self {
        Self { job, kernel, joiner: Joiner::new(kernel), known: None }
    }
}

impl Worker for FullWorker<'_> {
    /// A choice of rows has at most (16!)² placements, below 2^89. A unit has at most 2^9 choices,
    /// with weights below 2^8, so its sum fits in 128 bits.
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let Self { job, kernel, ref mut joiner, ref mut known } = *self;
        let unit = job.units[unit];
        let (case, key) = (&job.cases[unit.case], (unit.case, unit.necklaces[0]));
        known.take_if(|known| known.key != key);
        let Known { columns, colours, .. } = known.get_or_insert_with(|| {
            let columns = case.columns(unit.necklaces[0]);
            let colours =
                [0, 1].map(|colour| Colour::new(&job.boards, colour, &columns, case.forms[colour]));
            Known { key, columns, colours }
        });
        // The odd rows' sides are not needed again.
        colours[0].packed.clear();
        colours[1].listed.clear();

        let [even, odd] = &*columns;
        let mut total = 0;
        for choice in case.choices(unit.necklaces) {
            for (colour, rows) in colours.iter_mut().zip(choice.rows) {
                let top = (rows[0] | rows[1]).trailing_zeros();
                let slid =
                    rows.map(|set| if job.gain.slides() { set.unbounded_shr(top) } else { set });
                if colour.rows != Some(slid) {
                    colour.join(rows, kernel, joiner, stop)?;
                    colour.rows = Some(slid);
                }
            }
            let [light, dark] =
                colours.each_ref().map(|colour| colour.table.chunks(odd.sets.len()));
            for (chunk, (light, dark)) in light.zip(dark).enumerate() {
                for (odd_tie, part) in [(0, 0..odd.untied), (1, odd.untied..odd.sets.len())] {
                    let mut sums = [0; LANES];
                    kernel.add_products(&mut sums, &light[part.clone()], &dark[part]);
                    let ties = case.row_ties(unit.necklaces) + odd_tie;
                    let shares =
                        [SHARES / ties, SHARES / (ties + 1)].map(|shares| shares * choice.weight);
                    for (sum, class) in sums.iter().zip(chunk * LANES..even.sets.len()) {
                        total += sum
                            * u128::from(
                                shares[usize::from(class >= even.untied)] * even.sets[class].1,
                            );
                    }
                }
            }
        }
        Ok(vec![total.into()])
    }
}

impl<'a> Colour<'a> {
    fn new(boards: &'a [SubBoard; 4], colour: usize, columns: &[Columns; 2], form: Form) -> Self {
        let sides = SIDES[colour].map(|corner| {
            // Dark has the columns that light leaves, and numbers them as light does.
            let board = &boards[corner];
            let flip = if colour == 0 { 0 } else { sets::full(board.cols()) };
            let sets = columns[corner % 2].sets.iter().map(|&(set, _)| set ^ flip);
            (board, board.classes(sets), corner / 2)
        });
        let table = vec![Cell::default(); sides[0].1.count().div_ceil(LANES) * sides[1].1.count()];
        Self {
            sides,
            form,
            listed: FxHashMap::default(),
            packed: FxHashMap::default(),
            table,
            rows: None,
        }
    }

    /// Fills the table for these even and odd rows.
    fn join(
        &mut self,
        rows: [Set; 2],
        kernel: Kernel,
        joiner: &mut Joiner,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let [(board, classes, parity), (packed_board, lanes, packed_parity)] = &self.sides;
        let listed = match self.listed.entry(rows[*parity]) {
            Entry::Occupied(side) => side.into_mut(),
            Entry::Vacant(side) => {
                side.insert(Listed::new(board, rows[*parity], classes, self.form, stop)?)
            }
        };
        let packed = match self.packed.entry(rows[*packed_parity]) {
            Entry::Occupied(side) => side.into_mut(),
            Entry::Vacant(side) => {
                let placements = Packable::new(packed_board, [rows[*packed_parity]], lanes, stop)?;
                side.insert(placements.pack(packed_board, self.form))
            }
        };
        let joined = joiner.join(listed, packed, stop)?;

        // Each side has its own order of lanes. Turned, both colours' tables have the same layout.
        if packed.lanes().len() < lanes.count() {
            self.table.fill(Cell::default());
        }
        for (chunk, cells) in self.table.chunks_mut(lanes.count()).enumerate() {
            let last = classes.count() - 1;
            let rows = from_fn(|lane| (chunk * LANES + lane).min(last) * joined.stride);
            for (i, places) in packed.lanes().chunks(LANES).enumerate() {
                kernel.transpose(&joined.cells[i..], &rows, cells, places);
            }
        }
        Ok(())
    }
}
