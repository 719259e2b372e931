//! One colour's tables, for one step of a [walk](super::walk) after another.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::FullSplit;
use super::copies::Copies;
use crate::job::{Stop, Stopped};
use crate::methods::split::cut::{FullShape, RowPair};
use crate::methods::split::join::{Joiner, ListedSide, PackedSide, Selection, Share};
use crate::methods::split::loops::{ByteTable, transpose_cells};
use crate::methods::split::sets::LineSet;
use crate::methods::split::sub_board::Corner;
use crate::methods::split::tuning::Form;
use crate::simd::{Kernel, Vector};

/// The side on the even rows is the packed one. Packing costs more than listing, but a whole run of
/// units has the same even rows.
pub(super) struct Colour<'a> {
    job: &'a FullSplit,
    /// The packed sub-board: 0 for light, on the even columns; 1 for dark, on the odd columns.
    corner: Corner,
    packed_classes: Vec<LineSet>,
    listed_classes: Vec<LineSet>,
    form: Form,
    copies: Copies,
    /// By the sets of even rows that were packed together: a side for each of `copies.joins`.
    packed: FxHashMap<Vec<LineSet>, Vec<PackedSide>>,
    /// The last odd rows, which the next step may have too.
    listed: Option<(LineSet, ListedSide)>,
}

/// A place for one table.
pub(super) struct Slot<'a> {
    /// The rows that it is for; on a plain board, slid as far up as they go.
    pub rows: Option<RowPair>,
    pub table: ByteTable<'a>,
}

impl<'a> Colour<'a> {
    /// `columns` are its sets of even columns and of odd columns.
    pub fn new(
        job: &'a FullSplit,
        shape: &FullShape,
        corner: Corner,
        columns: [Vec<LineSet>; 2],
    ) -> Self {
        let [even, odd] = columns;
        let (packed_classes, listed_classes) = if corner == 0 { (even, odd) } else { (odd, even) };
        let queens = [corner, corner ^ 3].map(|corner| shape.queens[corner]);
        let form = job.tuning.form(&job.cut.boards[corner], queens);
        let copies = if job.is_plain && queens[0] + queens[1] >= job.tuning.copies_from_queens {
            let cols = job.cut.boards[0].cols() + job.cut.boards[1].cols();
            Copies::new(&packed_classes, &listed_classes, corner, cols, job.has_mirror)
        } else {
            Copies::none(&packed_classes, &listed_classes)
        };
        let (packed, listed) = Default::default();
        Self { job, corner, packed_classes, listed_classes, form, copies, packed, listed }
    }

    /// Makes sure that `slots` have a table for each of these rows, which differ only in the even
    /// ones, and says where. A table has a row for each set of even columns.
    pub fn tables_for(
        &mut self,
        wanted: &[RowPair],
        joiner: &mut Joiner,
        room: &mut [Vector],
        slots: &mut [Slot],
        stop: &Stop,
    ) -> Result<Vec<usize>, Stopped> {
        let slid: Vec<_> = wanted.iter().map(|&rows| Some(self.slid(rows))).collect();
        slots
            .iter_mut()
            .filter(|slot| !slid.contains(&slot.rows))
            .for_each(|slot| slot.rows = None);
        let (mut places, mut evens, mut new_places) = (Vec::new(), Vec::new(), Vec::new());
        for (&[even, _], slid) in wanted.iter().zip(slid) {
            places.push(slots.iter().position(|slot| slot.rows == slid).unwrap_or_else(|| {
                let free = slots.iter().position(|slot| slot.rows.is_none()).expect("one for each");
                slots[free].rows = slid;
                evens.push(even);
                new_places.push(free);
                free
            }));
        }
        if !evens.is_empty() {
            let [rows, cols] = [self.packed_classes.len(), self.listed_classes.len()];
            let mut joined = ByteTable::new(room, [evens.len() * rows, cols], stop);
            self.join(evens, wanted[0][1], joiner, &mut joined, stop)?;
            for (nth, place) in new_places.into_iter().enumerate() {
                stop.check()?;
                self.finish(joiner.kernel, &mut joined, nth, &mut slots[place].table);
            }
        }
        Ok(places)
    }

    fn slid(&self, [even, odd]: RowPair) -> RowPair {
        let top = if self.job.is_plain { (even | odd).trailing_zeros() } else { 0 };
        [even, odd].map(|rows| rows.unbounded_shr(top))
    }

    /// Joins all of `evens` at once. `joined` gets their tables one below the other.
    fn join(
        &mut self,
        evens: Vec<LineSet>,
        odd: LineSet,
        joiner: &mut Joiner,
        joined: &mut ByteTable,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let (boards, rows) = (&self.job.cut.boards, self.packed_classes.len());
        let packed = match self.packed.entry(evens) {
            Entry::Occupied(sides) => sides.into_mut(),
            Entry::Vacant(sides) => {
                let pack = |(_, classes): &(_, Vec<usize>)| {
                    let sets: Vec<_> =
                        classes.iter().map(|&class| self.packed_classes[class]).collect();
                    let number = |nth, class: usize| nth * rows + classes[class];
                    let lines =
                        Selection { board: &boards[self.corner], rows: sides.key(), cols: &sets };
                    joiner.pack(lines, number, self.form, stop)
                };
                let packed = self.copies.joins.iter().map(pack).collect::<Result<_, _>>()?;
                sides.insert(packed)
            }
        };
        let listed = match self.listed.take().filter(|(rows, _)| *rows == odd) {
            Some((_, listed)) => listed,
            None => joiner.list(&boards[self.corner ^ 3], odd, &self.listed_classes, stop)?,
        };
        for ((classes, _), packed) in self.copies.joins.iter().zip(packed) {
            joiner.join((&listed, classes.clone()), (packed, Share::ALL), joined, stop)?;
        }
        self.listed = Some((odd, listed));
        Ok(())
    }

    /// Fills in the copies in the `nth` table of `joined`, and moves it to `table`. Dark's is
    /// transposed, since it has its odd columns on the even rows.
    fn finish(&self, kernel: Kernel, joined: &mut ByteTable, nth: usize, table: &mut ByteTable) {
        let (size, width) =
            ([self.packed_classes.len(), self.listed_classes.len()], joined.width());
        table.clear();
        for digit in joined.digits_mut() {
            let digit = &mut digit[nth * size[0] * width..][..size[0] * width];
            self.copies.fill(kernel, digit, width);
            match self.corner {
                0 => table.push_digit().copy_from_slice(digit),
                _ => transpose_cells(kernel, digit, size, table.push_digit()),
            }
        }
    }
}
