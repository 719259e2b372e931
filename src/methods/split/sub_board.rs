//! The four sub-boards, and the placements on one of them.

use super::sets::{self, Classes, Set};
use crate::bits::members;
use crate::job::{Stop, Stopped};

/// Which sub-board: bit 1 is its rows' parity, and bit 0 its columns'. So `corner ^ 1` shares its
/// rows, `corner ^ 2` its columns, and `corner ^ 3` its colour and diagonals.
pub(super) type Corner = usize;

/// Queens on one sub-board that do not attack each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    /// The colour's diagonals that they stand on: the rising ones, then the falling ones.
    pub diagonals: u64,
    /// Four bits for each queen's column, the top row's lowest.
    pub columns: u64,
    pub class: u16,
}

/// How many of `placements` each class has.
pub(super) fn class_sizes(placements: &[Placement], classes: &Classes) -> Vec<usize> {
    let mut sizes = vec![0; classes.count()];
    placements.iter().for_each(|placement| sizes[usize::from(placement.class)] += 1);
    sizes
}

/// The squares of a board whose row and column have given parities.
///
/// Sets of lines, as callers know them, number only the lines that are kept. A placement's own
/// columns keep their places on the board, since those decide its diagonals.
pub(super) struct SubBoard {
    rows: Vec<Row>,
    cols: Set,
    diagonals: usize,
}

#[derive(Clone, Copy)]
struct Row {
    free: Set,
    /// The two diagonals through column 0. Both numbers rise by one with each column.
    first: [usize; 2],
}

impl SubBoard {
    /// The four sub-boards of a board with a mask of free columns for each row. Its rows and
    /// columns together are at most 65, so that a colour has at most 64 diagonals.
    pub fn all(masks: &[u64], cols: usize) -> [Self; 4] {
        let rising = (masks.len() + cols) / 2;
        assert!(rising <= 32);
        std::array::from_fn(|corner| {
            let (top, left) = (corner / 2, corner % 2);
            let row = |r: usize| Row {
                free: members(masks[r]).filter(|c| c % 2 == left).map(|c| 1 << (c / 2)).sum(),
                first: [(r + left) / 2, rising + (left + masks.len() - 1 - r) / 2],
            };
            let rows = (top..masks.len()).step_by(2).map(row).collect();
            Self { rows, cols: sets::full((cols + 1 - left) / 2), diagonals: 2 * rising }
        })
    }

    /// Leaves out the lines with no free square on any sub-board, such as a placed queen's.
    pub fn without_empty_lines(boards: &[Self; 4]) -> [Self; 4] {
        std::array::from_fn(|corner| {
            let (board, beside, above) =
                (&boards[corner], &boards[corner ^ 1], &boards[corner ^ 2]);
            let rows = board.rows.iter().zip(&beside.rows).filter(|(a, b)| a.free | b.free != 0);
            let cols = board.rows.iter().chain(&above.rows).fold(0, |cols, row| cols | row.free);
            Self { rows: rows.map(|(&row, _)| row).collect(), cols, ..*board }
        })
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn cols(&self) -> usize {
        sets::size(self.cols)
    }

    /// Numbers these sets of its columns, for [`place`](Self::place).
    pub fn classes(&self, sets: impl IntoIterator<Item = Set>) -> Classes {
        let width = (Set::BITS - self.cols.leading_zeros()) as usize;
        Classes::new(width, sets.into_iter().map(|set| sets::chosen(self.cols, set)))
    }

    /// How many diagonals its colour has.
    pub fn diagonals(&self) -> usize {
        self.diagonals
    }

    /// The number of free squares.
    pub fn squares(&self) -> usize {
        self.rows.iter().map(|row| sets::size(row.free)).sum()
    }

    /// The two diagonals through a square.
    pub fn diagonals_at(&self, row: usize, col: usize) -> [usize; 2] {
        self.rows[row].first.map(|first| first + col)
    }

    /// The number of free squares on each diagonal.
    pub fn diagonal_lengths(&self) -> [u32; 64] {
        let mut lengths = [0; 64];
        for (r, row) in self.rows.iter().enumerate() {
            for col in members(row.free) {
                self.diagonals_at(r, col).into_iter().for_each(|diagonal| lengths[diagonal] += 1);
            }
        }
        lengths
    }

    /// Adds to `found` the placements with a queen on each of `rows`, in one of `classes`.
    pub fn place(
        &self,
        rows: Set,
        classes: &Classes,
        found: &mut Vec<Placement>,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let rows: Vec<_> = members(rows).map(|row| self.rows[row]).collect();
        let mut search = Search { classes, found, stop };
        search.extend(&rows, 0, Partial::default())
    }
}

#[derive(Clone, Copy, Default)]
struct Partial {
    diagonals: u64,
    columns: u64,
    taken: Set,
}

impl Partial {
    /// Itself with one more queen, on each open square of `row`.
    #[inline(always)]
    fn children(self, row: Row, depth: usize) -> impl Iterator<Item = Self> {
        let [rising, falling] = row.first;
        let attacked = self.taken | (self.diagonals >> rising | self.diagonals >> falling) as Set;
        let through_first = 1 << rising | 1 << falling;
        members(row.free & !attacked).map(move |col| Self {
            diagonals: self.diagonals | through_first << col,
            columns: self.columns | (col as u64) << (4 * depth),
            taken: self.taken | 1 << col,
        })
    }
}

struct Search<'a> {
    classes: &'a Classes,
    found: &'a mut Vec<Placement>,
    stop: &'a Stop,
}

impl Search<'_> {
    fn extend(&mut self, rows: &[Row], depth: usize, partial: Partial) -> Result<(), Stopped> {
        self.stop.check()?;
        match rows[depth..] {
            [] => self.keep(partial),
            // Most of the work is in the last two rows, which need no calls.
            [row, last] => partial
                .children(row, depth)
                .for_each(|child| child.children(last, depth + 1).for_each(|leaf| self.keep(leaf))),
            [row, ..] => {
                for child in partial.children(row, depth) {
                    self.extend(rows, depth + 1, child)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn keep(&mut self, Partial { diagonals, columns, taken }: Partial) {
        if let Some(class) = self.classes.of(taken) {
            self.found.push(Placement { diagonals, columns, class });
        }
    }
}
