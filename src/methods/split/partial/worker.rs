//! Counting one unit: join both colours, lift until their lines match, and multiply.
//!
//! Each of the three families that are not fixed by the unit is lifted on one colour only: the
//! near columns on the minor, and the far rows and far columns on the major. Meeting halfway keeps
//! both sides' counts small, and leaves the lead's columns as lanes that no lift has to cross.

use std::array::from_fn;

use num_bigint::BigInt;

use super::Partial;
use super::case::Case;
use super::pages::Pages;
use crate::job::{Stop, Stopped, Subtotals, Worker};
use crate::methods::split::join::{Joiner, Packable};
use crate::methods::split::lift::{Lift, Scratch};
use crate::methods::split::sets::{self, Classes, Set, binomial, falling};
use crate::simd::{Cell, Kernel, LANES};

pub(super) struct PartialWorker<'a> {
    job: &'a Partial,
    kernel: Kernel,
    joiner: Joiner,
    scratch: Scratch,
    /// The crossings, then each chunk's tables.
    pages: Pages,
    /// Those of the last unit's case, with its index.
    lifts: Option<(usize, Lifts)>,
}

/// A case's routes, prepared, in the same order.
struct Lifts {
    majors: Vec<Lift>,
    minors: Vec<Lift>,
    crossings: Vec<Lift>,
}

impl<'a> PartialWorker<'a> {
    pub fn new(job: &'a Partial, kernel: Kernel) -> Self {
        let joiner = Joiner::new(kernel);
        Self {
            job,
            kernel,
            joiner,
            scratch: Scratch::default(),
            pages: Pages::default(),
            lifts: None,
        }
    }
}

impl Worker for PartialWorker<'_> {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let Self { job, kernel, ref mut joiner, ref mut scratch, ref mut pages, ref mut lifts } =
            *self;
        let (index, rows) = job.units[unit];
        let (case, mut subtotals) = (&job.cases[index], vec![BigInt::ZERO; job.ks.clone().count()]);
        let board = &job.boards[case.lead];
        let classes = board.classes(case.columns.iter().map(|&(set, _)| set));
        let mut lead = Packable::new(board, [rows], &classes, stop)?;
        let lanes: Vec<_> =
            lead.lanes().iter().map(|&class| case.columns[usize::from(class)]).collect();
        if lanes.is_empty() {
            return Ok(subtotals);
        }

        lifts.take_if(|(known, _)| *known != index);
        let (_, lifts) = lifts.get_or_insert_with(|| {
            let majors = case.majors.iter().map(|major| major.route.prepare()).collect();
            let minors = case.minors.iter().map(|minor| minor.route.prepare()).collect();
            let crossings =
                case.crossings.iter().map(|crossing| crossing.route.prepare()).collect();
            (index, Lifts { majors, minors, crossings })
        });
        let len = case.crossing_cells + lanes.len().div_ceil(LANES) * case.table_cells;
        let (crossings, tables) = pages.cells(len).split_at_mut(case.crossing_cells);
        let mut unit =
            Unit { job, case, lifts, kernel, joiner, scratch, crossings, tables, lanes, stop };

        unit.join_minors(rows)?;
        let weight = sets::mirror_weight(rows, board.rows(), job.mirrors.rows)
            .expect("a unit's rows are the lesser");
        let mut joined = vec![0; case.majors.len()];
        loop {
            let all_joined = unit.join_majors(&mut lead, &mut joined)?;
            for chunk in 0..unit.lanes.len().div_ceil(LANES) {
                unit.cross(chunk)?;
                for (k, placements) in unit.multiply(chunk)? {
                    subtotals[k - job.ks.start()] += placements * u128::from(weight);
                }
            }
            if all_joined {
                return Ok(subtotals);
            }
        }
    }
}

struct Unit<'a> {
    job: &'a Partial,
    case: &'a Case,
    lifts: &'a Lifts,
    kernel: Kernel,
    joiner: &'a mut Joiner,
    scratch: &'a mut Scratch,
    crossings: &'a mut [Cell],
    tables: &'a mut [Cell],
    /// The lead's columns in each lane, with their weight.
    lanes: Vec<(Set, u32)>,
    stop: &'a Stop,
}

impl Unit<'_> {
    /// Fills the minor tables, for a lead on `lead_rows`.
    fn join_minors(&mut self, lead_rows: Set) -> Result<(), Stopped> {
        let Self { job, case, kernel, stop, .. } = *self;
        let (near, board) = (&job.boards[case.lead], &job.boards[case.lead ^ 1]);
        let free_rows = sets::full(near.rows()) ^ lead_rows;
        // A lifted table is by the rank of the near columns that the lead leaves free.
        let ranks = Classes::by_rank(near.cols(), near.cols() - case.a);
        let rank = |&(set, _): &(Set, u32)| ranks.of(sets::full(near.cols()) ^ set);
        let sources: Vec<[usize; LANES]> = (self.lanes.chunks(LANES))
            .map(|lanes| from_fn(|lane| lanes.get(lane).and_then(rank).map_or(0, usize::from)))
            .collect();

        let (mut column, mut lifts) = (Vec::new(), self.lifts.minors.iter());
        for minors in case.minors.chunk_by(|x, y| x.c == y.c) {
            let (c, cols) = (minors[0].c, board.cols());
            let free_cols = sets::of_size(cols, cols - c).map(|free| sets::full(cols) ^ free);
            let classes = board.classes(free_cols);
            let mut side = Packable::new(board, sets::subsets(free_rows, c), &classes, stop)?;
            for (minor, lift) in minors.iter().zip(&mut lifts) {
                let listed = job.listed((case.lead ^ 2, minor.d, minor.form), stop)?;
                let packed = side.packed(board, minor.form);
                // Complements reverse the ranks.
                for (free_far_rows, listed) in listed.iter().rev().enumerate() {
                    let table = self.joiner.join(listed, packed, stop)?;
                    let start = minor.cells.start + free_far_rows * classes.count();
                    let row = start..start + classes.count();
                    if packed.lanes().len() < classes.count() {
                        let chunks = self.tables.chunks_mut(case.table_cells);
                        chunks.for_each(|chunk| chunk[row.clone()].fill(Cell::default()));
                    }
                    for (i, places) in packed.lanes().chunks(LANES).enumerate() {
                        column.clear();
                        column.extend(table.column(i));
                        lift.run(kernel, &column, self.scratch, |_, lifted| {
                            for (chunk, rows) in
                                self.tables.chunks_mut(case.table_cells).zip(&sources)
                            {
                                kernel.transpose(lifted, rows, &mut chunk[row.clone()], places);
                            }
                        });
                    }
                }
            }
        }
        Ok(())
    }

    /// Fills each major table with its next sets of far rows, after the `joined` ones, and says
    /// whether those were the last.
    ///
    /// No lifted count is above its lane's total. On all but huge boards the whole table fits at
    /// once; otherwise the rest is left as zeros for another pass, since every step is linear.
    fn join_majors(&mut self, lead: &mut Packable, joined: &mut [usize]) -> Result<bool, Stopped> {
        let Self { job, case, stop, .. } = *self;
        let mut all_joined = true;
        for (major, joined) in case.majors.iter().zip(joined) {
            let crossings = case.crossings.iter().filter(|crossing| crossing.b == major.b);
            let headroom = crossings
                .map(|crossing| crossing.route.headroom())
                .fold(major.route.headroom(), u64::max);
            let listed = job.listed((case.lead ^ 3, major.b, major.form), stop)?;
            let packed = lead.packed(&job.boards[case.lead], major.form);
            let mut totals = vec![[0_u64; LANES]; self.lanes.len().div_ceil(LANES)];
            let (first, far) = (*joined, &job.boards[case.lead ^ 3]);
            let rooks =
                falling(case.a, case.a) * listed.len() as f64 * falling(far.cols(), major.b);
            let sure_to_fit = rooks <= (job.cell_limit / headroom) as f64;
            for (rank, side) in listed.iter().enumerate() {
                let mut table = None;
                if rank == *joined {
                    let next = self.joiner.join(side, packed, stop)?;
                    for (chunk, totals) in totals.iter_mut().enumerate().filter(|_| !sure_to_fit) {
                        for cell in next.column(chunk) {
                            *totals = from_fn(|lane| totals[lane] + u64::from(cell.0[lane]));
                        }
                    }
                    if totals.as_flattened().iter().all(|&total| total <= job.cell_limit / headroom)
                    {
                        (table, *joined) = (Some(next), rank + 1);
                    }
                    assert!(*joined > first, "the counts for one set of rows have passed 32 bits");
                }
                for (i, chunk) in self.tables.chunks_mut(case.table_cells).enumerate() {
                    let cells = chunk[major.cells.clone()][rank..].iter_mut().step_by(listed.len());
                    match table {
                        Some(table) => {
                            cells.zip(table.column(i)).for_each(|(cell, count)| *cell = *count)
                        }
                        None => cells.for_each(|cell| *cell = Cell::default()),
                    }
                }
            }
            all_joined &= *joined == listed.len();
        }
        Ok(all_joined)
    }

    /// Lifts a chunk of the major tables over the far rows, into the crossings.
    fn cross(&mut self, chunk: usize) -> Result<(), Stopped> {
        let Self { job, case, kernel, stop, .. } = *self;
        let far = &job.boards[case.lead ^ 3];
        for (major, lift) in case.majors.iter().zip(&self.lifts.majors) {
            let table = &self.tables[chunk * case.table_cells..][major.cells.clone()];
            let cols = binomial(far.cols(), major.b);
            for (col, by_rows) in table.chunks(binomial(far.rows(), major.b)).enumerate() {
                stop.check()?;
                let mut crossings =
                    case.crossings.iter().rev().filter(|crossing| crossing.b == major.b);
                lift.run(kernel, by_rows, self.scratch, |_, lifted| {
                    let crossing = crossings.next().expect("one for each size on the route");
                    let cells =
                        self.crossings[crossing.cells.clone()][col..].iter_mut().step_by(cols);
                    cells.zip(lifted).for_each(|(cell, count)| *cell = *count);
                });
            }
        }
        Ok(())
    }

    /// Lifts the crossings over the far columns and multiplies them by a chunk of the minor
    /// tables. Gives each term's number of queens and its weighted placements.
    ///
    /// A term adds 2^28 products below 2^64 in each of 16 lanes, with weights up to 16: with the
    /// unit's own weight it stays below 2^101.
    fn multiply(&mut self, chunk: usize) -> Result<Vec<(usize, u128)>, Stopped> {
        let Self { job, case, kernel, stop, .. } = *self;
        let far = &job.boards[case.lead ^ 3];
        let (tables, lanes) =
            (&self.tables[chunk * case.table_cells..], &self.lanes[chunk * LANES..]);
        let mut counts = Vec::new();
        let mut lifts = &self.lifts.crossings[..];
        // All b for one set of far rows in turn, while the minors' cells for it are in the cache.
        for crossings in case.crossings.chunk_by(|x, y| x.d == y.d) {
            let terms = crossings.iter().flat_map(|crossing| &crossing.terms);
            let mut sums = vec![[0_u128; LANES]; terms.clone().count()];
            let row_sets = binomial(far.rows(), crossings[0].d);
            for rank in 0..row_sets {
                stop.check()?;
                let mut sums = terms.clone().zip(&mut sums);
                for (crossing, lift) in crossings.iter().zip(lifts) {
                    let cols = crossing.cells.len() / row_sets;
                    let by_cols = &self.crossings[crossing.cells.start + rank * cols..][..cols];
                    lift.run(kernel, by_cols, self.scratch, |_, lifted| {
                        let (&(_, minor), sum) =
                            sums.next().expect("one for each size on the route");
                        let minor = &tables[case.minors[minor].cells.start + rank * lifted.len()..];
                        kernel.add_products(sum, lifted, &minor[..lifted.len()]);
                    });
                }
            }
            lifts = &lifts[crossings.len()..];
            counts.extend(terms.zip(&sums).map(|((term, _), sum)| {
                let weighted = sum
                    .iter()
                    .zip(lanes)
                    .map(|(sum, &(_, weight))| sum * u128::from(weight * term.weight));
                (case.a + term.b + term.c + term.d, weighted.sum())
            }));
        }
        Ok(counts)
    }
}
