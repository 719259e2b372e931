//! The partial split's time and memory.

use super::PartialSplit;
use super::layout::Layout;
use crate::job::Estimate;
use crate::methods::split::cut::LeadCase;
use crate::methods::split::estimate::{self, READ, SETUP, SideEstimate, WRITE};
use crate::methods::split::loops::CELLS;
use crate::methods::split::sets::binomial;
use crate::methods::split::sub_board::SubBoard;
use crate::methods::split::zeta::ZetaPlan;
use crate::simd::{LANES, Vector};

pub(super) fn estimate(job: &PartialSplit) -> Estimate {
    let (mut nanoseconds, mut shared, mut building) = (0.0, 0.0, 0.0_f64);
    for &(corner, queens, _) in job.packed.keys() {
        let side = on_all_rows(&job.cut.boards[corner], queens);
        nanoseconds += side.packing();
        shared += side.packed_bytes();
        building = building.max(side.building_bytes() / 2.0);
    }
    for &(corner, queens) in job.listed.keys() {
        let side = on_all_rows(&job.cut.boards[corner], queens);
        nanoseconds += side.listing();
        shared += side.listed_bytes();
    }
    let costs: Vec<_> = (job.cut.cases.iter().zip(&job.layouts))
        .map(|(case, layout)| unit(job, case, layout))
        .collect();
    nanoseconds += job.cut.units.iter().map(|unit| costs[unit.case].0).sum::<f64>();
    let thread = costs.iter().map(|cost| cost.1).fold(0.0, f64::max);
    Estimate {
        seconds: nanoseconds / 1e9,
        shared_bytes: (shared + building) as u64,
        thread_bytes: thread as u64,
    }
}

fn on_one_row_set(board: &SubBoard, queens: usize) -> SideEstimate {
    SideEstimate::new(board, queens, binomial(board.cols(), queens))
}

fn on_all_rows(board: &SubBoard, queens: usize) -> SideEstimate {
    on_one_row_set(board, queens).apart(binomial(board.rows(), queens) as f64)
}

fn transform(plan: &ZetaPlan) -> f64 {
    let [reads, writes] = plan.reads_and_writes();
    reads as f64 * READ + writes as f64 * WRITE
}

/// The nanoseconds and the bytes that one unit of a case takes.
fn unit(job: &PartialSplit, case: &LeadCase, layout: &Layout) -> (f64, f64) {
    let [near, beside, below, far] = [0, 1, 2, 3].map(|corner| &job.cut.boards[case.lead ^ corner]);
    let join = |listed, packed, board: &SubBoard, queens| {
        estimate::join(listed, packed, job.tuning.form(board, queens), board.survival(queens))
    };
    let lead = SideEstimate::new(near, case.a, case.columns.len());
    let tiles = case.columns.len().div_ceil(LANES) as f64;
    let (mut nanoseconds, mut scratch, mut sides) = (2.0 * lead.listing(), 0, 0.0_f64);

    for with_c in layout.other.chunk_by(|x, y| x.c == y.c) {
        let c = with_c[0].c;
        let packed = on_one_row_set(beside, c).merged(binomial(near.rows() - case.a, c) as f64);
        nanoseconds += packed.packing();
        sides = sides.max(packed.building_bytes());
        for table in with_c {
            let listed = on_one_row_set(below, table.d);
            let moved = listed.classes + tiles * LANES as f64;
            let summed = transform(&table.over_near_cols) + 2.0 * moved * WRITE + SETUP;
            let row = join(listed, packed, beside, [c, table.d])
                + (packed.classes / LANES as f64).ceil() * summed;
            nanoseconds += binomial(far.rows(), table.d) as f64 * row;
        }
    }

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
        let at_once = SideEstimate::new(near, case.a, case.columns.len().min(CELLS));
        let joins = lead.classes / at_once.classes.max(1.0);
        nanoseconds +=
            tiles * tile + joins * join(at_once, on_all_rows(far, table.b), far, [case.a, table.b]);
        // The join's two digits, one tile as words, and two legs of the transform.
        scratch = scratch.max(3 * table.len + 2 * table.over_rows.widest() * width);
    }
    let vectors = tiles * layout.other_len as f64 + scratch as f64;
    (
        nanoseconds,
        vectors * size_of::<Vector>() as f64 + sides + lead.listed_bytes() + lead.building_bytes(),
    )
}
