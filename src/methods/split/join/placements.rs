//! Finding the placements on one sub-board, in batches of a bounded size.
//!
//! The placements of j queens on the columns S are those of j - 1 queens on S less one column,
//! each with a queen added in that column. Building them set by set in this way leaves them sorted
//! by class, skips the classes that are not wanted, and needs no branch on whether a queen fits.
//!
//! Where a set of rows has too many, it is done in *shares*: the first queen on the even columns
//! and then on the odd ones, each of those halved again, and so on to the next queen.

use std::ops::Range;

use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::methods::split::cost::SideCost;
use crate::methods::split::loops::{ColumnCode, Key, List};
use crate::methods::split::sets::{self, LineSet};
use crate::methods::split::sub_board::{Corner, DiagonalSet, SubBoard};
use crate::simd::{Kernel, LANES, dispatch};

/// The placements on a sub-board that have one of these sets of rows and one of these of columns.
#[derive(Clone)]
pub(crate) struct Selection {
    pub corner: Corner,
    pub rows: Vec<LineSet>,
    /// Each with the class that it has on the first set of rows.
    pub cols: Vec<(LineSet, usize)>,
    /// What each further set of rows adds to the classes.
    pub stride: usize,
}

impl Selection {
    /// With a class for each set of columns, whatever the rows.
    pub fn new(corner: Corner, rows: Vec<LineSet>, cols: &[LineSet]) -> Self {
        Self { corner, rows, cols: cols.iter().copied().zip(0..).collect(), stride: 0 }
    }

    pub fn queens(&self) -> usize {
        sets::size(self.rows[0])
    }

    pub fn cost(&self, board: &SubBoard) -> SideCost {
        let (side, rows) = (SideCost::new(board, self.queens(), self.cols.len()), self.rows.len());
        if self.stride == 0 { side.merged(rows as f64) } else { side.apart(rows as f64) }
    }
}

/// The placements that stand on all of some long diagonals, and on none of some others.
#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    pub on: Key,
    pub off: Key,
}

/// A class, and a stretch of a batch that has it.
pub(super) type Run = (u32, Range<u32>);

/// A batch of placements, and the room to find it in. Between batches, the lists are free for
/// any use.
#[derive(Default)]
pub(super) struct Found {
    /// The batch; two for the placements on its first rows; and spare ones.
    pub lists: [List; Key::BITS as usize],
    pub runs: Vec<Run>,
    /// For each set of columns, where its placements are among those with as many queens.
    ranges: Vec<Range<u32>>,
}

/// The way through one [`Part`] of a [`Selection`].
pub(super) struct Batches<'a> {
    board: &'a SubBoard,
    selection: &'a Selection,
    part: Part,
    /// How many planes of a [`List`] to fill.
    planes: usize,
    /// By size, the sets of columns that lead to a wanted one.
    sets: Vec<Vec<LineSet>>,
    /// The next to do is this share, among 2^`halvings`, of this set of rows.
    row: usize,
    share: u64,
    halvings: usize,
}

impl<'a> Batches<'a> {
    pub fn new(board: &'a SubBoard, selection: &'a Selection, part: Part, planes: usize) -> Self {
        let (queens, cols) = (selection.queens(), board.cols());
        let wanted = Vec::from_iter(selection.cols.iter().map(|&(set, _)| set));
        let is_few = 4 * wanted.len() < sets::binomial(cols, queens);
        let mut sets = vec![wanted];
        for size in (1..queens).rev() {
            sets.push(match is_few {
                true => sets::subsets_of_any(&sets[sets.len() - 1], size, cols),
                false => sets::of_size(cols, size).collect(),
            });
        }
        sets.reverse();
        Self { board, selection, part, planes, sets, row: 0, share: 0, halvings: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.row == self.selection.rows.len()
    }

    /// Finds the next batch, of at most `most` placements.
    pub fn next(
        &mut self,
        kernel: Kernel,
        found: &mut Found,
        most: usize,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        found.ranges.resize(found.ranges.len().max(1 << self.board.cols()), 0..0);
        found.runs.clear();
        found.lists[0].len = 0;
        found.lists[0].reserve(self.planes, 0);
        while !self.is_done() {
            let before = (found.lists[0].len, found.runs.len());
            let outcome = match self.planes {
                2 => self.add_share::<2>(kernel, found, most, stop),
                3 => self.add_share::<3>(kernel, found, most, stop),
                _ => self.add_share::<4>(kernel, found, most, stop),
            }?;
            if outcome == Outcome::Added {
                self.share += 1;
                if self.share >> self.halvings == 1 {
                    (self.row, self.share) = (self.row + 1, 0);
                }
                continue;
            }
            found.lists[0].len = before.0;
            found.runs.truncate(before.1);
            if outcome == Outcome::BatchIsFull && before.0 > most / 2 {
                break;
            }
            (self.share, self.halvings) = (2 * self.share, self.halvings + 1);
        }
        Ok(())
    }

    /// The columns that the share in hand allows its `nth` queen.
    fn allowed(&self, nth: usize) -> LineSet {
        const WITH_BIT: [LineSet; 4] = [0xaaaa, 0xcccc, 0xf0f0, 0xff00];
        let halves = (4 * nth..self.halvings).zip(WITH_BIT);
        halves.fold(!0, |allowed, (halving, half)| {
            allowed
                & if self.share >> (self.halvings - 1 - halving) & 1 == 1 { half } else { !half }
        })
    }

    fn add_share<const PLANES: usize>(
        &self,
        kernel: Kernel,
        Found { lists, runs, ranges }: &mut Found,
        most: usize,
        stop: &Stop,
    ) -> Result<Outcome, Stopped> {
        let [batch, first, second, ..] = lists;
        let (rows, cols) = (self.selection.rows[self.row], self.board.cols());
        let queens = sets::size(rows);
        // The longest of the lists on the way always takes the same room.
        let (mut done, mut next) = if queens % 2 == 1 { (first, second) } else { (second, first) };
        done.len = 0;
        done.reserve(PLANES, 1);
        let empty = ColumnCode::empty(queens).words(0);
        (0..PLANES).for_each(|plane| done.planes[plane][0] = empty[plane]);
        (done.len, ranges[0]) = (1, 0..1);
        if queens == 0 {
            ranges[0] = batch.len as u32..batch.len as u32 + 1;
            batch.extend(PLANES, done, 0..1);
        }

        for (nth, row) in members(rows).enumerate() {
            let (mut squares, mut open) = ([[0; 4]; LANES], 0);
            for (col, &diagonals) in self.board.row(row).iter().enumerate() {
                squares[col] = ColumnCode::queen(nth, queens, col, cols).words(diagonals);
                let is_open = diagonals != 0 && diagonals & DiagonalSet::from(self.part.off) == 0;
                open |= LineSet::from(is_open) << col & self.allowed(nth);
            }
            next.len = 0;
            let (to, key, most, if_full) = match nth + 1 == queens {
                true => (&mut *batch, self.part.on, most, Outcome::BatchIsFull),
                false => (&mut *next, 0, most - most / 4, Outcome::TooMany),
            };
            let from = &*done;
            dispatch!(kernel, simd => {
                for &set in &self.sets[nth] {
                    stop.check()?;
                    let start = to.len as u32;
                    let queens = members(set & open).map(|col| {
                        let Range { start, end } = ranges[(set ^ 1 << col) as usize];
                        (&squares[col % LANES], start as usize..end as usize)
                    });
                    to.extend_with_queens::<_, PLANES>(simd, from, queens, key);
                    if to.len > most {
                        break;
                    }
                    ranges[set as usize] = start..to.len as u32;
                }
                Ok(())
            })?;
            if to.len > most {
                return Ok(if_full);
            }
            (done, next) = (next, done);
        }

        let run = |&(set, class): &(LineSet, usize)| {
            let class = u32::try_from(self.row * self.selection.stride + class);
            (class.expect("there are at most C(16, 8)²"), ranges[set as usize].clone())
        };
        runs.extend(self.selection.cols.iter().map(run).filter(|(_, run)| !run.is_empty()));
        Ok(Outcome::Added)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Added,
    BatchIsFull,
    /// There are too many placements on the first rows.
    TooMany,
}

/// Copies a batch to `to`, class by class. Each class that has placements is then one run.
pub(super) fn sort_into(batch: &List, runs: &mut Vec<Run>, planes: usize, to: &mut List) {
    to.len = 0;
    to.reserve(planes, batch.len);
    if runs.is_sorted_by(|x, y| x.0 < y.0) {
        return to.extend(planes, batch, 0..batch.len);
    }
    runs.sort_by_key(|run| run.0);
    for (_, run) in runs.iter_mut() {
        let start = to.len as u32;
        to.extend(planes, batch, run.start as usize..run.end as usize);
        *run = start..to.len as u32;
    }
    runs.dedup_by(|next, run| {
        let is_same = next.0 == run.0;
        if is_same {
            run.1.end = next.1.end;
        }
        is_same
    });
}
