//! What every notation is read into, before it becomes a board or a placement.

use super::lines::Line;
use super::notation::row::{Cell, Mark};
use crate::error::{Error, Result};
use crate::problem::{Board, Square};

/// The most queens in a FEN, or in a list on a board, where each takes one or two bytes of text
/// and up to 80 of memory. A valid placement of many more would not fit in a line.
pub(super) const MAX_QUEENS: usize = 1 << 21;

pub(super) enum Position {
    Grid(Grid),
    Listed(SquareList),
}

/// A position that is drawn, at one byte a square.
#[derive(Default)]
pub(super) struct Grid {
    pub rows: u64,
    pub cols: u64,
    /// In reading order.
    marks: Vec<Mark>,
    /// A bit for each [`Mark`] that occurs.
    used: u8,
}

/// A position whose squares are named one by one.
#[derive(Default)]
pub(super) struct SquareList {
    /// The number of its first line.
    pub line: u64,
    /// Rows and columns, where the notation or a size line gives them.
    pub size: Option<(u64, u64)>,
    /// For a line of columns, the rows that it speaks of.
    pub length: Option<u64>,
    /// Whether it could have gone on over more lines.
    pub is_block: bool,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
}

/// A size line, with the sides that it promises.
pub(super) struct Size {
    pub line: Line,
    pub rows: u64,
    pub cols: u64,
}

impl Size {
    /// `line` is one for which [`Line::size`] gives the sides.
    pub fn of(line: Line) -> Result<Self> {
        let (rows, cols) = line.size().ok_or_else(|| line.error(0, "expected a size"))?;
        let board = rows.by(cols)?;
        Ok(Self { rows: board.rows(), cols: board.cols(), line })
    }

    pub fn sides(&self) -> (u64, u64) {
        (self.rows, self.cols)
    }

    /// The judges end a batch with a size of 0.
    pub fn is_end(&self) -> bool {
        self.sides() == (0, 0)
    }
}

impl Grid {
    #[inline]
    pub fn push(&mut self, mark: Mark) {
        self.marks.push(mark);
        self.used |= 1 << mark as u8;
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.used >> mark as u8 & 1 == 1
    }

    /// How many different marks it has.
    pub fn variety(&self) -> u32 {
        self.used.count_ones()
    }

    /// The squares that stand for `wanted`, in reading order, given what `*` and `.` stand for.
    pub fn squares(&self, wanted: Cell, star: Cell, dot: Cell) -> impl Iterator<Item = Square> {
        let cell = move |mark| match mark {
            Mark::Free | Mark::Dark | Mark::Blank => Cell::Free,
            Mark::Blocked => Cell::Blocked,
            Mark::Queen => Cell::Queen,
            Mark::Star => star,
            Mark::Dot => dot,
        };
        (0..).zip(self.marks.chunks(self.cols.max(1) as usize)).flat_map(move |(row, marks)| {
            let cols = (0..).zip(marks).filter(move |&(_, &mark)| cell(mark) == wanted);
            cols.map(move |(col, _)| Square::new(row, col))
        })
    }
}

impl SquareList {
    pub fn at(line: &Line) -> Self {
        Self { line: line.number, ..Self::default() }
    }

    /// The side of the smallest square board that holds it.
    pub fn span(&self) -> u64 {
        let squares = self.queens.iter().chain(&self.blocked);
        squares.map(|square| square.row().max(square.col()) + 1).max().unwrap_or(0)
    }

    /// For squares that were read as written: counts them from 1, unless one of them has a 0.
    pub fn count_from_one_unless_zero(&mut self) {
        let has_zero = |square: &Square| square.row() == 0 || square.col() == 0;
        if !self.queens.iter().chain(&self.blocked).any(has_zero) {
            for square in self.queens.iter_mut().chain(&mut self.blocked) {
                *square = Square::new(square.row() - 1, square.col() - 1);
            }
        }
    }

    /// Puts the queens in reading order, and makes sure that a board holds every square.
    pub fn finish(mut self) -> Result<Position> {
        self.queens.sort_unstable();
        let (rows, cols) = self.size.unwrap_or((Board::MAX_SIDE, Board::MAX_SIDE));
        Board::new(rows, cols).map_err(|error| self.locate(error))?;
        let is_off = |square: &&Square| square.row() >= rows || square.col() >= cols;
        match self.queens.iter().chain(&self.blocked).find(is_off) {
            Some(square) => {
                Err(self.locate(Error::input(format!("{square} is off the {rows}x{cols} board"))))
            }
            None => Ok(Position::Listed(self)),
        }
    }

    pub fn too_many_queens(&self) -> Error {
        self.locate(Error::out_of_reach(format!("its queens are over the limit of {MAX_QUEENS}")))
    }

    pub fn locate(&self, error: Error) -> Error {
        Line { number: self.line, ..Line::default() }.locate(0, error)
    }
}
