//! The tables of the colour that the lead is not on.
//!
//! Its c queens may stand on any near rows that the lead leaves, so all those placements are packed
//! as one side. Its d queens may stand on any near columns that the lead leaves, so the join's
//! table is summed over the subsets of each such set. That sum cannot cross lanes, so the table is
//! transposed before it, to put the far columns in the lanes, and again after it.

use std::array::from_fn;

use super::layout::Layout;
use super::worker::OpenUnit;
use crate::job::Stopped;
use crate::methods::split::join::{Selection, Share};
use crate::methods::split::loops::{ByteTable, transpose, transpose_cells};
use crate::methods::split::sets::{self, LineSet, binomial};
use crate::methods::split::zeta::Zeta;
use crate::simd::{LANES, Vector};

impl OpenUnit<'_> {
    /// Fills `tables`, tile after tile, for a lead on `lead_rows`.
    pub fn fill_other_tables(
        &mut self,
        lead_rows: LineSet,
        layout: &Layout,
        zetas: &[Zeta],
        tables: &mut [Vector],
    ) -> Result<(), Stopped> {
        let (job, lead, kernel, stop) = (self.job, self.case.lead, self.joiner.kernel, self.stop);
        let (near, board) = (&job.cut.boards[lead], &job.cut.boards[lead ^ 1]);
        let free_rows = sets::full(near.rows()) ^ lead_rows;
        // A lane wants the sum for the near columns that its lead leaves free.
        let rank = |&(set, _): &(LineSet, u32)| sets::rank(sets::full(near.cols()) ^ set);
        let wanted: Vec<[usize; LANES]> = (self.lanes.chunks(LANES))
            .map(|lanes| from_fn(|lane| lanes.get(lane).map_or(0, rank)))
            .collect();

        let mut zetas = zetas.iter();
        for with_c in layout.other.chunk_by(|x, y| x.c == y.c) {
            let (c, cols) = (with_c[0].c, board.cols());
            let classes: Vec<_> =
                sets::of_size(cols, cols - c).map(|free| sets::full(cols) ^ free).collect();
            let row_sets: Vec<_> = sets::subsets(free_rows, c).collect();
            let lines = Selection { board, rows: &row_sets, cols: &classes };
            let form = job.tuning.form(board, [c, with_c[0].d]);
            let packed = self.joiner.pack(lines, |_, col| col, form, stop)?;
            for (table, zeta) in with_c.iter().zip(&mut zetas) {
                let (near_sets, widest) =
                    (binomial(near.cols(), table.d), table.over_near_cols.widest());
                let rooms = [
                    ByteTable::room(classes.len(), near_sets),
                    ByteTable::room(near_sets, classes.len()),
                ];
                let [room, turned_room, by_near_cols, last, next] =
                    self.scratch.tables([rooms[0], rooms[1], near_sets, widest, widest])?;
                let sides = job.listed(lead ^ 2, table.d, self.joiner, stop)?;
                // Complements reverse the ranks.
                for (free_far_rows, listed) in sides.iter().rev().enumerate() {
                    let mut joined = ByteTable::new(room, [classes.len(), near_sets], stop);
                    self.joiner.join(
                        (listed, listed.all_classes()),
                        (&packed, Share::ALL),
                        &mut joined,
                        stop,
                    )?;
                    let mut turned = ByteTable::new(turned_room, [near_sets, classes.len()], stop);
                    for digit in joined.digits() {
                        transpose_cells(
                            kernel,
                            digit,
                            [classes.len(), near_sets],
                            turned.push_digit(),
                        );
                    }
                    let row = table.start + free_far_rows * classes.len();
                    for first in (0..classes.len()).step_by(LANES) {
                        stop.check()?;
                        let end = classes.len().min(first + LANES);
                        turned.widen(kernel, first / LANES, 0, by_near_cols);
                        let sums = zeta.run(kernel, by_near_cols, [last, next]);
                        for (tile, wanted) in wanted.iter().enumerate() {
                            let row = &mut tables[tile * layout.other_len + row..];
                            transpose(kernel, sums, wanted, &mut row[first..end]);
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
