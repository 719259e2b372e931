//! One colour's tables, for one step of a [walk](super::walk) after another.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::FullSplit;
use super::walk::TablesForStep;
use crate::job::{Stop, Stopped};
use crate::methods::split::copies::{Copies, Piece};
use crate::methods::split::cut::FullShape;
use crate::methods::split::form::Form;
use crate::methods::split::join::{Joiner, ListedSide, PackedSide, Selection, Share};
use crate::methods::split::loops::{ByteTable, transpose_cells};
use crate::methods::split::sets::LineSet;
use crate::methods::split::sub_board::Corner;
use crate::simd::Kernel;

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
    /// By the sets of even rows that were packed together: a side for each piece.
    packed: FxHashMap<Vec<LineSet>, Vec<PackedSide>>,
    /// The last odd rows, which the next step may have too.
    listed: Option<(LineSet, ListedSide)>,
}

impl<'a> Colour<'a> {
    /// `columns` are its sets of even columns and of odd columns.
    pub fn new(
        job: &'a FullSplit,
        shape: &FullShape,
        corner: Corner,
        columns: [Vec<LineSet>; 2],
    ) -> Self {
        let classes = columns.each_ref().map(Vec::len);
        let [even, odd] = columns;
        let (packed_classes, listed_classes) = if corner == 0 { (even, odd) } else { (odd, even) };
        let ([packed, listed], form) =
            (job.sides(shape, corner, classes), job.form(shape, corner, classes));
        let plain = job.plain.filter(|_| job.tuning.has_copies(packed, listed));
        let copies = Copies::new(plain, corner, &packed_classes, &listed_classes);
        let (packed, listed) = Default::default();
        Self { job, corner, packed_classes, listed_classes, form, copies, packed, listed }
    }

    /// The rows and columns in the join of one choice of rows.
    pub fn size(&self) -> [usize; 2] {
        [self.packed_classes.len(), self.listed_classes.len()]
    }

    /// Joins the new tables of some `steps`. Each step's go one below the other, in one of `joined`.
    ///
    /// Packed sides are kept while they fit in `kept` bytes, and use those up. Any other is packed
    /// again in each call, and then it pays to give many steps.
    pub fn join(
        &mut self,
        steps: &[&TablesForStep],
        joined: &mut [ByteTable],
        (joiner, kept): (&mut Joiner, &mut usize),
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let (corner, stride) = (self.corner, self.packed_classes.len());
        let on_odd_rows = |odd| Selection::new(corner ^ 3, vec![odd], &self.listed_classes);
        let mut unlisted = Vec::new();
        let listed = if let [step] = steps {
            self.listed.take_if(|(odd, _)| *odd != step.odd);
            if self.listed.is_none() {
                self.listed = Some((step.odd, joiner.list(on_odd_rows(step.odd), stop)?));
            }
            Vec::from_iter(self.listed.iter().map(|(_, listed)| listed))
        } else {
            // There is no room to hold them all.
            let board = &self.job.cut.boards[corner ^ 3];
            unlisted.extend(steps.iter().map(|step| ListedSide::new(board, on_odd_rows(step.odd))));
            Vec::from_iter(&unlisted)
        };

        let mut by_evens = BTreeMap::<_, Vec<_>>::new();
        for ((step, listed), table) in steps.iter().zip(listed).zip(joined) {
            table.clear(step.evens.len() * stride);
            by_evens.entry(&step.evens).or_default().push((listed, table));
        }
        for (evens, mut tables) in by_evens {
            let packed = match self.packed.entry(evens.clone()) {
                Entry::Occupied(sides) => sides.into_mut(),
                Entry::Vacant(sides) => {
                    let pack = |piece: &Piece| {
                        let (rows, cols) = (evens.clone(), piece.clone());
                        let side = joiner.pack(
                            Selection { corner, rows, cols, stride },
                            self.form,
                            *kept,
                            stop,
                        )?;
                        *kept = kept.saturating_sub(side.bytes());
                        Ok(side)
                    };
                    sides.insert(self.copies.pieces().map(pack).collect::<Result<_, Stopped>>()?)
                }
            };
            self.copies.join(joiner, &mut tables, (&*packed, Share::ALL), stop)?;
        }
        Ok(())
    }

    /// Fills in the copies in the tables of `joined`, and moves them to these `places` in `slots`.
    /// There they have a row for each set of even columns, so dark's are transposed.
    pub fn finish(
        &self,
        kernel: Kernel,
        joined: &mut ByteTable,
        places: &[usize],
        slots: &mut [ByteTable],
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let (size, width) = (self.size(), joined.width());
        for (nth, &place) in places.iter().enumerate() {
            stop.check()?;
            let table = &mut slots[place];
            table.clear(size[self.corner]);
            for digit in joined.digits_mut() {
                let digit = &mut digit[nth * size[0] * width..][..size[0] * width];
                self.copies.fill(kernel, digit, width);
                match self.corner {
                    0 => table.push_digit().copy_from_slice(digit),
                    _ => transpose_cells(kernel, digit, size, table.push_digit()),
                }
            }
        }
        Ok(())
    }
}
