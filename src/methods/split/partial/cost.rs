//! The partial split's time and memory.

use std::collections::BTreeSet;

use super::PartialSplit;
use super::layout::Layout;
use crate::job::Cost;
use crate::methods::split::cost::{self, BATCH_BYTES, READ, SETUP, SideCost, WORKER_BYTES, WRITE};
use crate::methods::split::cut::LeadCase;
use crate::methods::split::form::Form;
use crate::methods::split::sets::binomial;
use crate::methods::split::sub_board::{Corner, SubBoard};
use crate::methods::split::zeta::ZetaPlan;
use crate::simd::{LANES, Vector};

/// How a worker divides its memory.
#[derive(Clone, Copy)]
pub(super) struct Rooms {
    tables: usize,
    /// Its share of the [far sides](super::far).
    pub far_sides: usize,
    pub joiner: usize,
    /// For the other colour's packed sides, and for those of its listed sides that are kept.
    pub other_sides: usize,
    pub remembered: usize,
}

impl Rooms {
    pub fn new(job: &PartialSplit, memory: u64) -> Self {
        let memory = usize::try_from(memory).unwrap_or(usize::MAX).saturating_sub(WORKER_BYTES);
        let tables = least_table_bytes(job).max(memory / 20 * 11);
        let part = memory.saturating_sub(tables) / 20;
        Self {
            tables,
            far_sides: 13 * part,
            joiner: 4 * part,
            other_sides: part,
            remembered: part.min(job.tuning.remembered_bytes),
        }
    }

    /// The tiles of lanes in a batch.
    pub fn tiles(self, case: &LeadCase, layout: &Layout) -> usize {
        let (all, room) = (case.columns.len().div_ceil(LANES), self.tables / size_of::<Vector>());
        let most = (1..=all).rev().find(|&tiles| layout.batch_len(tiles) <= room).unwrap_or(1);
        // Four tiles fill a vector of cells.
        if most < all && most > 4 { most / 4 * 4 } else { all.div_ceil(all.div_ceil(most)) }
    }
}

fn least_table_bytes(job: &PartialSplit) -> usize {
    let vectors = job.layouts.iter().map(|layout| layout.batch_len(1)).max();
    vectors.unwrap_or(0).saturating_mul(size_of::<Vector>())
}

/// One tile of lanes, and a little for the sides.
pub(super) fn least_thread_bytes(job: &PartialSplit) -> u64 {
    let tables = least_table_bytes(job) as u64;
    tables + tables / 8 + WORKER_BYTES as u64
}

pub(super) fn cost(job: &PartialSplit) -> Cost {
    let (mut shared, mut thread) = (0.0, 0.0_f64);
    for (corner, queens, form) in far_sides(job, 0..job.layouts.len()) {
        shared += on_all_rows(&job.cut.boards[corner], queens).packed_bytes(form);
    }
    for (case, layout) in job.cut.cases.iter().zip(&job.layouts) {
        let vectors = layout.batch_len(case.columns.len().div_ceil(LANES));
        let [far, below] = [3, 2].map(|corner| &job.cut.boards[case.lead ^ corner]);
        let batch = layout.own.iter().map(|table| on_all_rows(far, table.b).placements());
        let batch = batch.fold(0.0, f64::max).min(job.tuning.largest_batch as f64);
        let listed = layout.other.chunk_by(|x, y| x.d == y.d);
        let listed: f64 =
            listed.map(|with_d| 14.0 * on_all_rows(below, with_d[0].d).placements()).sum();
        let sides =
            batch * BATCH_BYTES as f64 / 3.0 + listed.min(job.tuning.remembered_bytes as f64);
        thread = thread.max((vectors * size_of::<Vector>()) as f64 + sides);
    }
    Cost {
        seconds: seconds(job, &Vec::from_iter(0..job.cut.units.len()), u64::MAX),
        shared_bytes: shared as u64,
        thread_bytes: thread as u64 + WORKER_BYTES as u64,
    }
}

/// The sub-board, the queens and the form of each that these cases need.
fn far_sides(
    job: &PartialSplit,
    cases: impl Iterator<Item = usize>,
) -> BTreeSet<(Corner, usize, Form)> {
    let of_case = |case: usize| {
        let corner = job.cut.cases[case].lead ^ 3;
        job.layouts[case].own.iter().map(move |table| (corner, table.b, table.form))
    };
    cases.flat_map(of_case).collect()
}

/// For some units, in ascending order.
pub(super) fn seconds(job: &PartialSplit, units: &[usize], memory: u64) -> f64 {
    let (rooms, case_of) = (Rooms::new(job, memory), |unit: usize| job.cut.units[unit].case);
    let runs = units.chunk_by(|&x, &y| case_of(x) == case_of(y));
    let mut nanoseconds = 0.0;
    for (corner, queens, _) in far_sides(job, runs.clone().map(|run| case_of(run[0]))) {
        nanoseconds += on_all_rows(&job.cut.boards[corner], queens).packing(Form::Dense(8));
    }
    for run in runs {
        let (case, layout) = (&job.cut.cases[case_of(run[0])], &job.layouts[case_of(run[0])]);
        nanoseconds += run.len() as f64 * unit(job, case, layout, rooms);
    }
    nanoseconds / 1e9
}

fn on_one_row_set(board: &SubBoard, queens: usize) -> SideCost {
    SideCost::new(board, queens, binomial(board.cols(), queens))
}

fn on_all_rows(board: &SubBoard, queens: usize) -> SideCost {
    on_one_row_set(board, queens).apart(binomial(board.rows(), queens) as f64)
}

fn transform(plan: &ZetaPlan) -> f64 {
    let [reads, writes] = plan.reads_and_writes();
    reads as f64 * READ + writes as f64 * WRITE
}

/// The nanoseconds that one unit of a case takes.
fn unit(job: &PartialSplit, case: &LeadCase, layout: &Layout, rooms: Rooms) -> f64 {
    let [near, beside, below, far] = [0, 1, 2, 3].map(|corner| &job.cut.boards[case.lead ^ corner]);
    let lead = SideCost::new(near, case.a, case.columns.len());
    let (tiles, batch) = (case.columns.len().div_ceil(LANES) as f64, rooms.tiles(case, layout));
    let batches = (tiles / batch as f64).ceil();
    let mut nanoseconds = 2.0 * lead.listing();

    for table in &layout.other {
        let (c, d) = (table.c, table.d);
        let packed = on_one_row_set(beside, c).merged(binomial(near.rows() - case.a, c) as f64);
        let listed = on_one_row_set(below, d);
        let summed = transform(&table.over_near_cols) + 2.0 * listed.classes * WRITE + SETUP;
        let sixteens = (packed.classes / LANES as f64).ceil();
        let row =
            cost::join(listed, packed, table.form, beside.survival([c, d])) + sixteens * summed;
        // The batches need some of the same sets of near columns.
        let row = row * batches.sqrt() + sixteens * 2.0 * tiles * LANES as f64 * WRITE;
        nanoseconds +=
            binomial(far.rows(), d) as f64 * row + batches * packed.packing(Form::Dense(8)) / 2.0;
    }

    let mut room = rooms.far_sides as f64;
    for table in &layout.own {
        let width = binomial(far.cols(), table.b);
        let mut tile = width as f64 * transform(&table.over_rows) + table.len as f64 * WRITE;
        for products in &table.by_d {
            let dots = products
                .terms
                .iter()
                .map(|(term, _)| binomial(far.cols(), term.c) as f64 * WRITE + SETUP / 2.0);
            tile += binomial(far.rows(), products.d) as f64
                * (transform(&products.over_cols) + dots.sum::<f64>());
        }
        let at_once = SideCost::new(near, case.a, case.columns.len().min(batch * LANES));
        let (packed, survival) = (on_all_rows(far, table.b), far.survival([case.a, table.b]));
        room -= packed.packed_bytes(table.form);
        let packing = if room < 0.0 { packed.packing(Form::Dense(8)) } else { 0.0 };
        let join = cost::join(at_once, packed, table.form, survival) + packing;
        nanoseconds += tiles * tile + lead.classes / at_once.classes.max(1.0) * join;
    }
    nanoseconds
}
