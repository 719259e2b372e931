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

use crate::bits::members;
use crate::methods::split::cut::ColumnSet;
use crate::methods::split::loops::CellMoves;
use crate::methods::split::sets::{LineSet, reversed, rotations};
use crate::simd::{Kernel, Vector, dispatch};

/// Sorts sets of `len` columns: with only the first column, with both ends, with only the last, and
/// with neither. Their complements are then in order too, but from the other end.
fn ends(set: LineSet, len: usize) -> u8 {
    [3, 0, 2, 1][(set & 1 | (set << 1 >> len & 1) << 1) as usize]
}

/// Divides some sets of `len` columns into at most this many `parts`, each sorted by its [`ends`].
/// A set stays with its rotations and their mirror images, since those are what it is copied from.
pub(super) fn in_parts(columns: &[ColumnSet], len: usize, parts: usize) -> Vec<Vec<ColumnSet>> {
    let mut columns = columns.to_vec();
    if parts > 1 {
        let images = |set| rotations(set, len).chain(rotations(reversed(set, len), len));
        columns.sort_by_cached_key(|columns| images(columns.set).min());
    }
    let sorted = |part: &[ColumnSet]| {
        let mut part = part.to_vec();
        part.sort_by_key(|columns| ends(columns.set, len));
        part
    };
    columns.chunks(columns.len().div_ceil(parts).max(1)).map(sorted).collect()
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

/// Which cells to join, and where the others come from.
pub(super) struct Copies {
    /// The packed classes, by the range of listed classes that they are joined to.
    pub joins: Vec<(Range<usize>, Vec<usize>)>,
    /// In the order in which they can be made: a packed class, its source, and one of `lists`.
    rows: Vec<(usize, usize, usize)>,
    /// The listed classes to copy, and where from.
    lists: Vec<CellMoves>,
}

impl Copies {
    /// Every cell is joined.
    pub fn none(packed: &[LineSet], listed: &[LineSet]) -> Self {
        let joins = vec![(0..listed.len(), (0..packed.len()).collect())];
        Self { joins, rows: Vec::new(), lists: Vec::new() }
    }

    /// For a plain board with `cols` columns, where the packed classes have this parity.
    pub fn new(
        packed: &[LineSet],
        listed: &[LineSet],
        parity: usize,
        cols: usize,
        has_mirror: bool,
    ) -> Self {
        let last = (cols as i32 - 1) / 2 * 2;
        let moves = [(1, -2), (1, 2), (-1, last - 2), (-1, last), (-1, last + 2)];
        let moves =
            moves.into_iter().filter(|&(sign, _)| sign > 0 || has_mirror).map(|(sign, offset)| {
                let step = ColumnMove { sign, offset };
                (step.images(packed, parity), step.images(listed, 1 - parity))
            });
        let (packed_images, listed_images): (Vec<_>, Vec<_>) = moves.unzip();
        let ends: Vec<_> = listed.iter().map(|&set| ends(set, (cols + parity) / 2)).collect();

        let mut copies = Self { joins: Vec::new(), rows: Vec::new(), lists: Vec::new() };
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
            copies.joins.push((start..end, classes));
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

    /// Completes one digit of a table with rows of this many vectors.
    pub fn fill(&self, kernel: Kernel, digit: &mut [Vector], width: usize) {
        dispatch!(kernel, simd => for &(row, source, list) in &self.rows {
            let rows = [row, source].map(|row| row * width..(row + 1) * width);
            let [row, source] = digit.get_disjoint_mut(rows).expect("they are two rows");
            self.lists[list].copy(simd, source, row);
        });
    }
}
