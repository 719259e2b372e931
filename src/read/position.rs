//! What every notation is read into, before it becomes a board or a placement.

use super::lines::{line_error, on_line};
use super::notation::row::{Cell, FILLERS, Mark};
use crate::check::Sides;
use crate::error::{Error, Result};
use crate::problem::{Board, Square};

/// The most queens that are held. A line has no room for this many different columns.
pub(super) const MAX_QUEENS: usize = 2_250_000;

pub(super) const BLANK_INSIDE: &str = "the blank line below this grid may stand inside a larger \
    one: delete it, or put a size line above each grid";

pub(super) enum Position {
    Grid(Grid),
    Listed(SquareList),
}

/// A position that is drawn, at one byte a square. What its signs mean is settled later.
#[derive(Default)]
pub(super) struct Grid {
    /// The number of its first line.
    pub line: u64,
    pub rows: u64,
    pub cols: u64,
    /// In reading order, each square's index into `signs`.
    pub cells: Vec<u8>,
    pub signs: Vec<Sign>,
}

/// A character that occurs in a grid.
pub(super) struct Sign {
    pub glyph: char,
    /// What it is, or else the error at its first place, for the case that it gets no meaning.
    pub mark: Result<Mark>,
    pub count: u64,
}

/// A position whose squares are named one by one.
#[derive(Default)]
pub(super) struct SquareList {
    /// The number of its first line.
    pub line: u64,
    /// Where the notation or a size line gives it.
    pub size: Option<Sides>,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
}

impl Position {
    pub fn size(&self) -> Option<Sides> {
        match self {
            Self::Grid(grid) => Some((grid.rows, grid.cols)),
            Self::Listed(listed) => listed.size,
        }
    }
}

impl Grid {
    /// Adds a cell. `place` locates an error about it.
    #[inline]
    pub fn push(&mut self, glyph: char, place: impl FnOnce(Error) -> Error) -> Result<()> {
        let index = self.signs.iter().position(|sign| sign.glyph == glyph).unwrap_or_else(|| {
            let known = "write . or _ for a free square, # or X for a blocked one, Q for a queen";
            let unknown = || place(Error::input(format!("{glyph:?} is not a cell: {known}")));
            self.signs.push(Sign { glyph, mark: Mark::of(glyph).ok_or_else(unknown), count: 0 });
            self.signs.len() - 1
        });
        self.signs[index].count += 1;
        // Of so many signs, most are no cells.
        let Ok(index) = u8::try_from(index) else {
            return self.meanings(None, None, Cell::Free).map(drop);
        };
        self.cells.push(index);
        Ok(())
    }

    /// How many cells have this mark.
    pub fn count(&self, mark: Mark) -> u64 {
        self.signs.iter().filter(|sign| sign.mark == Ok(mark)).map(|sign| sign.count).sum()
    }

    /// What each of the signs stands for, given what `*` and `.` do. The `queen` may be any sign,
    /// and a filler is a free square where it is the only sign beside the queens.
    pub fn meanings(
        &self,
        queen: Option<char>,
        star: Option<Cell>,
        dot: Cell,
    ) -> Result<Vec<Cell>> {
        let is_ground = |sign: &&Sign| {
            Some(sign.glyph) != queen && !matches!(sign.mark, Ok(Mark::Queen | Mark::Star))
        };
        let has_one_ground = self.signs.iter().filter(is_ground).count() == 1;
        let meaning = |sign: &Sign| match &sign.mark {
            _ if Some(sign.glyph) == queen => Ok(Cell::Queen),
            Ok(Mark::Queen) => Ok(Cell::Queen),
            Ok(Mark::Blocked) => Ok(Cell::Blocked),
            Ok(Mark::Free | Mark::Dark) => Ok(Cell::Free),
            Ok(Mark::Star) => Ok(star.unwrap_or(Cell::Blocked)),
            Ok(Mark::Dot) => Ok(dot),
            Err(_) if has_one_ground && FILLERS.contains(&sign.glyph) => Ok(Cell::Free),
            Err(unknown) => Err(unknown.clone()),
        };
        self.signs.iter().map(meaning).collect()
    }

    /// The squares that stand for `wanted`, in reading order.
    pub fn squares(&self, meanings: &[Cell], wanted: Cell) -> impl Iterator<Item = Square> {
        let cells = if meanings.contains(&wanted) { &self.cells[..] } else { &[] };
        let found = (0..).zip(cells).filter(move |&(_, &sign)| meanings[sign as usize] == wanted);
        found.map(|(index, _): (u64, _)| Square::new(index / self.cols, index % self.cols))
    }
}

impl SquareList {
    pub fn at(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    /// Beyond [`MAX_QUEENS`] it keeps one queen, so that [`Self::is_whole`] can tell.
    #[inline]
    pub fn push(&mut self, queen: Square) {
        if self.queens.len() <= MAX_QUEENS {
            self.queens.push(queen);
        }
    }

    pub fn is_whole(&self) -> Result<()> {
        let over = || Error::out_of_reach(format!("its queens are over the limit of {MAX_QUEENS}"));
        if self.queens.len() > MAX_QUEENS { Err(on_line(self.line, over())) } else { Ok(()) }
    }

    /// The side of the smallest square board that holds it.
    pub fn span(&self) -> u64 {
        let squares = self.queens.iter().chain(&self.blocked);
        squares.map(|square| square.row().max(square.col()).saturating_add(1)).max().unwrap_or(0)
    }

    /// Whether no two queens share a row or a column.
    pub fn is_distinct(&self) -> bool {
        [Square::row, Square::col].into_iter().all(|index| {
            let mut indices = Vec::from_iter(self.queens.iter().copied().map(index));
            indices.sort_unstable();
            indices.is_sorted_by(|one, next| one < next)
        })
    }

    /// Puts the queens in reading order, and makes sure that a board holds every square.
    pub fn finish(mut self) -> Result<Position> {
        self.queens.sort_unstable();
        let (rows, cols) = self.size.unwrap_or((Board::MAX_SIDE, Board::MAX_SIDE));
        if rows.max(cols) > Board::MAX_SIDE {
            Board::new(rows, cols).map_err(|error| on_line(self.line, error))?;
        }
        let is_off = |square: &&Square| square.row() >= rows || square.col() >= cols;
        match self.queens.iter().chain(&self.blocked).find(is_off) {
            Some(off) => {
                Err(line_error(self.line, format!("{off} is off the {rows}x{cols} board")))
            }
            None => Ok(Position::Listed(self)),
        }
    }
}
