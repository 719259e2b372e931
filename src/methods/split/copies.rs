//! Cells of a colour's table that need no join, since they equal others.
//!
//! On a plain board, moving all of a colour's queens two columns sideways keeps their count, and so
//! does mirroring them about a column, unless they are semi-queens. So these three sets of columns
//! have the same count:
//!
//! ```text
//! x x x . x . . .      . . x x x . x .      x . x x x . . .
//! ```
//!
//! On an even board about half the cells are such copies, and on an odd board a quarter, since one
//! mirror has halved its columns already. Whether a move fits on the board depends mostly on
//! whether the first and the last column are in use. So the listed classes are sorted by that, and
//! each packed class is joined to just one range of them.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::join::{Joiner, ListedSide, PackedSide, Share};
use super::loops::{ByteTable, CellMoves};
use super::sets::LineSet;
use super::sub_board::{Corner, SubBoard};
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::problem::{Area, Symmetry};
use crate::simd::{Kernel, Vector, dispatch};

/// Sorts sets of `len` columns: with only the first column, with both ends, with only the last, and
/// with neither. Their complements are then in order too, but from the other end.
pub(super) fn ends(set: LineSet, len: usize) -> u8 {
    [3, 0, 2, 1][(set & 1 | (set << 1 >> len & 1) << 1) as usize]
}

/// A plain board's columns, which a colour's queens may slide along.
#[derive(Clone, Copy)]
pub(super) struct PlainColumns {
    len: usize,
    has_mirror: bool,
}

impl PlainColumns {
    /// For an area with these sub-boards, either way up.
    pub fn of(area: &Area, boards: &[SubBoard; 4]) -> Option<Self> {
        let has_mirror = area.line_rules().has(Symmetry::FlipCols);
        area.is_plain().then(|| Self { len: boards[0].cols() + boards[1].cols(), has_mirror })
    }
}

/// A move of the columns that keeps their parity: column c goes to `offset + sign * c`.
#[derive(Clone, Copy)]
struct ColumnMove {
    sign: i32,
    offset: i32,
}

impl ColumnMove {
    /// For each of `classes`, sets of columns of this parity, the class that it is moved to.
    fn images(self, classes: &[LineSet], parity: usize) -> Vec<Option<usize>> {
        let numbers: FxHashMap<_, _> = classes.iter().copied().zip(0..).collect();
        let line = |line: usize| {
            let col = self.offset + self.sign * (2 * line + parity) as i32;
            Some(1 << (u32::try_from(col).ok()? / 2))
        };
        let image = |&set: &LineSet| {
            numbers.get(&members(set).map(line).sum::<Option<LineSet>>()?).copied()
        };
        classes.iter().map(image).collect()
    }
}

/// Some packed classes, each after its set of columns.
pub(super) type Piece = Vec<(LineSet, usize)>;

/// Which cells to join, and where the others come from.
pub(super) struct Copies {
    /// The packed side comes in *pieces*. Each is joined to one range of listed classes.
    pieces: Vec<(Range<usize>, Piece)>,
    /// In the order in which they can be made: a packed class, its source, and one of `lists`.
    rows: Vec<(usize, usize, usize)>,
    /// The listed classes to copy, and where from.
    lists: Vec<CellMoves>,
}

impl Copies {
    /// For these sets of columns, with the `packed` ones on the sub-board `corner`. Without
    /// `columns`, every cell is joined.
    pub fn new(
        columns: Option<PlainColumns>,
        corner: Corner,
        packed: &[LineSet],
        listed: &[LineSet],
    ) -> Self {
        let mut copies = Self { pieces: Vec::new(), rows: Vec::new(), lists: Vec::new() };
        let Some(PlainColumns { len: cols, has_mirror }) = columns else {
            copies.pieces.push((0..listed.len(), packed.iter().copied().zip(0..).collect()));
            return copies;
        };
        let parity = corner % 2;
        let last = (cols as i32 - 1) / 2 * 2;
        let moves = [(1, -2), (1, 2), (-1, last - 2), (-1, last), (-1, last + 2)];
        let moves =
            moves.into_iter().filter(|&(sign, _)| sign > 0 || has_mirror).map(|(sign, offset)| {
                let step = ColumnMove { sign, offset };
                (step.images(packed, parity), step.images(listed, 1 - parity))
            });
        let (packed_images, listed_images): (Vec<_>, Vec<_>) = moves.unzip();
        let ends: Vec<_> = listed.iter().map(|&set| ends(set, (cols + parity) / 2)).collect();

        let (mut joins, mut plans) = (BTreeMap::<_, Vec<_>>::new(), FxHashMap::default());
        let mut order: Vec<_> = (0..packed.len()).collect();
        order.sort_unstable_by_key(|&class| packed[class]);
        for class in order {
            // A row is copied only from rows that come before it, and so are complete.
            let is_before = |&source: &usize| packed[source] < packed[class];
            let sources = packed_images
                .iter()
                .enumerate()
                .filter_map(|(nth, images)| Some((nth, images[class].filter(is_before)?)));
            let (moves, sources): (Vec<_>, Vec<_>) = sources.unzip();
            let (range, first_list) = plans.entry(moves).or_insert_with_key(|moves| {
                let images: Vec<_> = moves.iter().map(|&nth| &listed_images[nth][..]).collect();
                let first_list = copies.lists.len();
                (copies.add_lists(&images, &ends), first_list)
            });
            joins.entry((range.start, range.end)).or_default().push(class);
            copies.rows.extend(
                sources.into_iter().zip(*first_list..).map(|(source, list)| (class, source, list)),
            );
        }
        copies.rows.retain(|&(_, _, list)| !copies.lists[list].is_empty());
        for ((start, end), mut classes) in joins.into_iter().filter(|((start, end), _)| start < end)
        {
            classes.sort_unstable();
            copies.pieces.push((start..end, classes.into_iter().map(|i| (packed[i], i)).collect()));
        }
        copies
    }

    /// Plans one row of the table. `images` has, for each move that leads to a finished row, where
    /// that move takes each listed class. Adds a list of the cells to copy by each move, and gives
    /// the range of cells that must be joined.
    ///
    /// The range is widened to where [`ends`] changes. So few ranges occur, and each is shared by
    /// enough packed classes to fill its blocks.
    fn add_lists(&mut self, images: &[&[Option<usize>]], ends: &[u8]) -> Range<usize> {
        let source =
            |class: usize| (0..images.len()).find_map(|nth| Some((nth, images[nth][class]?)));
        let mut is_joined = [false; 4];
        for class in (0..ends.len()).filter(|&class| source(class).is_none()) {
            is_joined[usize::from(ends[class])] = true;
        }
        let is_joined = |&end: &u8| is_joined[usize::from(end)];
        let range = ends.iter().position(is_joined).unwrap_or(0)
            ..ends.iter().rposition(is_joined).map_or(0, |last| last + 1);

        let mut lists = vec![Vec::new(); images.len()];
        for class in (0..ends.len()).filter(|class| !range.contains(class)) {
            let (nth, source) = source(class).expect("or it would be joined");
            lists[nth].push([class, source]);
        }
        self.lists.extend(lists.iter().map(|cells| CellMoves::new(cells)));
        range
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().map(|(_, piece)| piece)
    }

    /// Adds to each table the cells that are not copies, from a packed side for each piece. Says how
    /// many blocks the largest has.
    pub fn join<'a>(
        &self,
        joiner: &mut Joiner,
        tables: &mut [(&ListedSide, &mut ByteTable)],
        (sides, share): (impl IntoIterator<Item = &'a PackedSide>, Share),
        stop: &Stop,
    ) -> Result<usize, Stopped> {
        self.pieces.iter().zip(sides).try_fold(0, |most, ((classes, _), side)| {
            Ok(joiner.join(tables, classes.clone(), (side, share), stop)?.max(most))
        })
    }

    /// Completes a table in which each set of packed rows has this many rows of its own.
    pub fn fill_all(
        &self,
        kernel: Kernel,
        table: &mut ByteTable,
        rows: usize,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let width = table.width();
        for part in table.digits_mut().flat_map(|digit| digit.chunks_mut(rows * width)) {
            stop.check()?;
            self.fill(kernel, part, width);
        }
        Ok(())
    }

    /// Completes one digit of a table with rows of this many vectors.
    pub fn fill(&self, kernel: Kernel, digit: &mut [Vector], width: usize) {
        dispatch!(kernel, simd => for &(row, source, list) in &self.rows {
            let rows = [row, source].map(|row| row * width..(row + 1) * width);
            let [row, source] = digit.get_disjoint_mut(rows).expect("they are two rows");
            self.lists[list].copy(simd, source, row);
        });
    }
}
