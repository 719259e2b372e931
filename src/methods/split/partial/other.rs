//! The tables of the colour that the lead is not on.
//!
//! Its c queens may stand on any near rows that the lead leaves, so all those placements are packed
//! as one side. Its d queens may stand on any near columns that the lead leaves, so the join's
//! table is summed over the subsets of each such set. That sum cannot cross lanes, so the table is
//! transposed before it, to put the far columns in the lanes, and again after it.
//!
//! A batch of lanes leaves only some sets of near columns free, and only those are joined.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::layout::OtherTable;
use super::unit::OpenUnit;
use crate::job::Stopped;
use crate::methods::split::copies::{Copies, ends};
use crate::methods::split::join::{ListedSide, PackedSide, Selection, Share};
use crate::methods::split::loops::{ByteTable, transpose, transpose_cells};
use crate::methods::split::pages::divided;
use crate::methods::split::sets::{self, LineSet};
use crate::methods::split::zeta::Zeta;
use crate::simd::{LANES, Vector};

/// What one batch of lanes needs, whatever the lead's rows.
pub(super) struct OtherPlan {
    pub lanes: Vec<(LineSet, u32)>,
    /// For each table.
    tables: Vec<(Copies, Zeta)>,
    /// By d: the sets of near columns that some lane leaves free, and the placements on them for
    /// the first few sets of far rows.
    listed: BTreeMap<usize, (Vec<LineSet>, Vec<ListedSide>)>,
}

impl OpenUnit<'_, '_> {
    /// The plan keeps up to about `room` bytes of listed sides.
    pub fn plan_other_tables(&mut self, mut room: usize) -> Result<OtherPlan, Stopped> {
        let board = &self.job.cut.boards[self.case.lead ^ 2];
        let free = Vec::from_iter(self.lanes.iter().map(|(set, _)| sets::full(board.cols()) ^ set));
        let near_sets = |size| {
            let mut sets = sets::subsets_of_any(&free, size, board.cols());
            if size < board.cols() - self.case.a {
                sets.sort_by_key(|&set| ends(set, board.cols()));
            }
            sets
        };
        let (corner, mut tables, mut listed) = (self.case.lead ^ 1, Vec::new(), BTreeMap::new());
        for with_d in self.layout.other.chunk_by(|x, y| x.d == y.d) {
            let d = with_d[0].d;
            let (classes, mut sides) = (near_sets(d), Vec::new());
            for table in with_d {
                self.stop.check()?;
                let far_sets =
                    Vec::from_iter(complements(self.job.cut.boards[corner].cols(), table.c));
                let plain = self.job.plain.filter(|_| table.has_copies);
                let copies = Copies::new(plain, corner, &far_sets, &classes);
                tables.push((copies, table.over_near_cols.prepare_on(near_sets)));
            }
            for rows in complements(board.rows(), d) {
                if room > 0 {
                    let side = self.list(rows, &classes)?;
                    room = room.saturating_sub(side.bytes());
                    sides.push(side);
                }
            }
            listed.insert(d, (classes, sides));
        }
        Ok(OtherPlan { lanes: self.lanes.to_vec(), tables, listed })
    }

    fn list(&mut self, rows: LineSet, classes: &[LineSet]) -> Result<ListedSide, Stopped> {
        self.joiner.list(Selection::new(self.case.lead ^ 2, vec![rows], classes), self.stop)
    }

    /// Fills `tables`, tile after tile, for a lead on `lead_rows`. The packed sides may keep up to
    /// `room` bytes.
    pub fn fill_other_tables(
        &mut self,
        lead_rows: LineSet,
        plan: &OtherPlan,
        mut room: usize,
        tables: &mut [Vector],
    ) -> Result<(), Stopped> {
        let (job, corner, layout) = (self.job, self.case.lead ^ 1, self.layout);
        let (board, far_rows) = (&job.cut.boards[corner], job.cut.boards[corner ^ 3].rows());
        let free_rows = sets::full(board.rows()) ^ lead_rows;
        let (all, mut packed) =
            (Vec::from_iter(layout.other.iter().zip(&plan.tables)), BTreeMap::new());
        for &(table, (copies, _)) in &all {
            for piece in copies.pieces() {
                if let Entry::Vacant(entry) = packed.entry((table.form, piece)) {
                    let rows = sets::subsets(free_rows, table.c).collect();
                    let selection = Selection { corner, rows, cols: piece.clone(), stride: 0 };
                    room -= entry
                        .insert(self.joiner.pack(selection, table.form, room, self.stop)?)
                        .bytes();
                }
            }
        }

        for alike in all.chunk_by(|x, y| (x.0.d, x.0.fields.count) == (y.0.d, y.0.fields.count)) {
            let OtherTable { d, fields, .. } = *alike[0].0;
            let (classes, kept) = &plan.listed[&d];
            let rows = Vec::from_iter(complements(far_rows, d).enumerate());
            for rows in rows.chunks(fields.count) {
                let new = rows.iter().filter(|(rank, _)| *rank >= kept.len());
                let new = new
                    .map(|&(_, rows)| self.list(rows, classes))
                    .collect::<Result<Vec<_>, _>>()?;
                let listed = rows.iter().filter_map(|&(rank, _)| kept.get(rank)).chain(&new);
                for &(table, plan) in alike {
                    let pieces =
                        Vec::from_iter(plan.0.pieces().map(|piece| &packed[&(table.form, piece)]));
                    let to = &mut tables[table.row_start(rows[0].0)..];
                    self.fill_rows((listed.clone(), &pieces), table, plan, to)?;
                }
            }
        }
        Ok(())
    }

    /// Fills, in each tile, the rows of a table that share their vectors: one for each listed side.
    /// `tiles` starts at those of the first tile.
    fn fill_rows<'a>(
        &mut self,
        (listed, packed): (impl Iterator<Item = &'a ListedSide>, &[&PackedSide]),
        table: &OtherTable,
        (copies, zeta): &(Copies, Zeta),
        tiles: &mut [Vector],
    ) -> Result<(), Stopped> {
        let (kernel, stop, mut near_sets) = (self.joiner.kernel, self.stop, 0);
        let [room, turned_room, by_near_cols, last, next] = divided(self.scratch, table.scratch);
        let mut fields = Vec::new();
        let turned_rooms = turned_room.chunks_mut(table.scratch[1] / table.fields.count);
        for (listed, turned_room) in listed.zip(turned_rooms) {
            near_sets = listed.all_classes().len();
            let size = [table.width, near_sets];
            let mut joined = ByteTable::new(room, size, stop);
            let packed = (packed.iter().copied(), Share::ALL);
            copies.join(self.joiner, &mut [(listed, &mut joined)], packed, stop)?;
            copies.fill_all(kernel, &mut joined, table.width, stop)?;
            let mut turned = ByteTable::new(turned_room, [near_sets, table.width], stop);
            joined
                .digits()
                .for_each(|digit| transpose_cells(kernel, digit, size, turned.push_digit()));
            fields.push(turned);
        }
        let by_near_cols = &mut by_near_cols[..near_sets];
        for first in (0..table.width).step_by(LANES) {
            stop.check()?;
            for (nth, field) in (0..).zip(&fields) {
                field.widen(kernel, first / LANES, (0, nth * table.fields.bits), by_near_cols);
            }
            let sums = zeta.run(kernel, by_near_cols, [last, next]);
            for (tile, lane) in (0..sums.len()).step_by(LANES).enumerate() {
                let lanes = from_fn(|nth| (lane + nth).min(sums.len() - 1));
                let row = &mut tiles[tile * self.layout.other_len..][..table.width];
                transpose(kernel, sums, &lanes, &mut row[first..table.width.min(first + LANES)]);
            }
        }
        Ok(())
    }
}

/// The sets of `size` out of `len` lines, by the rank of the lines that they leave free.
fn complements(len: usize, size: usize) -> impl Iterator<Item = LineSet> {
    sets::of_size(len, len - size).map(move |free| sets::full(len) ^ free)
}
