//! The full split's time and memory.

use super::FullSplit;
use crate::job::Estimate;
use crate::methods::split::cut::FullUnit;
use crate::methods::split::estimate::{self, SETUP, SideEstimate, WRITE};
use crate::methods::split::loops::CELLS;

pub(super) fn estimate(job: &FullSplit) -> Estimate {
    let (mut nanoseconds, mut bytes) = (0.0, 0.0_f64);
    for run in job.cut.runs() {
        let [light, dark] = [0, 1].map(|corner| colour(job, run, corner));
        nanoseconds += light.0 + dark.0;
        bytes = bytes.max(light.1 + dark.1);
    }
    // Placements take a few nanoseconds a byte to remember, so a quick count remembers few.
    let remembered = (job.tuning.remembered_bytes as f64).min(nanoseconds / 10.0);
    Estimate {
        seconds: nanoseconds / 1e9,
        shared_bytes: size_of_val(&job.cut.units[..]) as u64,
        thread_bytes: (bytes + remembered) as u64,
    }
}

/// The nanoseconds and the bytes that one colour takes in a run of units.
fn colour(job: &FullSplit, run: &[FullUnit], corner: usize) -> (f64, f64) {
    let (cut, shape) = (&job.cut, &job.cut.shapes[run[0].shape]);
    let classes = shape.column_counts(run[0].necklaces[0]);
    let queens = [corner, corner ^ 3].map(|corner| shape.queens[corner]);
    let [packed, listed] = [corner, corner ^ 3].map(|corner| {
        SideEstimate::new(&cut.boards[corner], shape.queens[corner], classes[corner % 2])
    });
    let pool = shape.rows[0][run[0].necklaces[0]].sets as f64;

    // The share of the tables that do not slide, and likewise of the cells that are not copies.
    let lacks_first =
        [0, 1].map(|parity| 1.0 - queens[parity] as f64 / shape.row_lens[parity].max(1) as f64);
    let (choices_each, joined) = match (job.is_plain, cut.symmetries.slides()) {
        (false, _) => (1.0, 1.0),
        (true, false) => (1.0, 1.0 - lacks_first[0] * lacks_first[1]),
        (true, true) => (2.0, 1.0 - lacks_first[0]),
    };
    let not_copied =
        if queens[0] + queens[1] >= job.tuning.copies_from_queens { joined } else { 1.0 };
    let board = &cut.boards[corner];
    let join = estimate::join(
        listed,
        packed.apart(pool),
        job.tuning.form(board, queens),
        board.survival(queens),
    );
    let vectors = packed.classes * (listed.classes / CELLS as f64).ceil();
    let table = join / pool * not_copied + vectors * 6.0 * WRITE + 10.0 * SETUP;
    let choices = choices_each * run.iter().map(|unit| unit.choices).sum::<f64>();
    let listings = choices / choices_each / pool;
    let nanoseconds =
        choices * joined * table + listings * listed.listing() + 2.0 * pool * packed.packing();

    // Two digits of a pool of tables, and of half the room for joining; and the even rows' pools.
    let sides =
        2.0 * packed.apart(pool).packed_bytes() + packed.apart(pool / 2.0).building_bytes() / 2.0;
    (
        nanoseconds,
        3.0 * pool * vectors * CELLS as f64
            + sides
            + listed.listed_bytes()
            + listed.building_bytes(),
    )
}
