//! Grids, one after another, each under an optional title and size line.

use std::io::Read;

use super::lines::{Line, Lines};
use super::row::{Cell, EMPTY_CELLS, Kind, Mark};
use crate::error::Result;
use crate::problem::{Board, Square};

#[derive(Default)]
pub(super) struct Grid {
    pub rows: u64,
    pub cols: u64,
    /// The first row's [margin](Line::margin).
    margin: usize,
    /// In reading order.
    marks: Vec<Mark>,
}

/// A size line, with the plain board that it promises.
struct Size {
    line: Line,
    board: Board,
}

impl Grid {
    /// The next grid, or `None` at the end of the input or at a size of 0.
    pub fn read(lines: &mut Lines<impl Read>, note: &mut impl FnMut(&str)) -> Result<Option<Self>> {
        let (mut size, mut title) = (None, None);
        while let Some(line) = lines.read()? {
            match line.kind() {
                Kind::Blank => {}
                Kind::Title => {
                    note(&line.title_note());
                    title = Some(line);
                }
                Kind::Size(..) if size.is_some() => break,
                Kind::Size(rows, cols) => {
                    let board = rows.by(cols)?;
                    if board.rows() == 0 && board.cols() == 0 {
                        break;
                    }
                    size = Some(Size { line, board });
                }
                Kind::Row | Kind::Other => {
                    lines.put_back(line);
                    return Self::read_rows(lines, size.as_ref()).map(Some);
                }
            }
        }
        match size.map(|size| size.line).or(title) {
            Some(line) => Err(line.error(0, "no grid follows this line")),
            None => Ok(None),
        }
    }

    fn read_rows(lines: &mut Lines<impl Read>, size: Option<&Size>) -> Result<Self> {
        let mut grid = Self::default();
        while let Some(line) = lines.read()? {
            let is_full = size.map(|size| grid.rows >= size.board.rows());
            match (line.kind(), is_full) {
                (Kind::Blank, Some(false)) => {}
                (Kind::Blank | Kind::Size(..), _) | (Kind::Title, Some(true)) => {
                    lines.put_back(line);
                    break;
                }
                _ => grid.push(&line, size)?,
            }
        }
        if let Some(Size { line, board }) = size.filter(|size| size.board.rows() != grid.rows) {
            let (promised, rows) = (board.rows(), grid.rows);
            let cause = format!("the size line gives {promised} rows, but the grid has {rows}");
            return Err(line.error(0, cause));
        }
        Ok(grid)
    }

    fn push(&mut self, line: &Line, size: Option<&Size>) -> Result<()> {
        let width = size.map(|size| size.board.cols()).or((self.rows > 0).then_some(self.cols));
        // Where a ragged row goes wrong: at its first cell too many, or after its last.
        let (mut cols, mut edge) = (0, 0);
        for cell in line.marks() {
            let (offset, mark) = cell?;
            self.marks.push(mark);
            if width.is_some_and(|width| cols <= width) {
                edge = offset + usize::from(Some(cols) != width);
            }
            cols += 1;
        }
        let margin = line.margin()?;
        if let Some(width) = width.filter(|&width| width != cols) {
            let source = if size.is_some() { "the size line gives" } else { "the first row has" };
            return Err(
                line.error(edge, format!("this row has {cols} cells, but {source} {width}"))
            );
        }
        if self.rows > 0 && margin != self.margin {
            return Err(line.error(0, EMPTY_CELLS));
        }
        (self.rows, self.cols, self.margin) = (self.rows + 1, cols, margin);
        Ok(())
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }

    /// The squares that stand for `wanted`, in reading order, given what `*` and `.` stand for.
    pub fn squares(&self, wanted: Cell, star: Cell, dot: Cell) -> impl Iterator<Item = Square> {
        (0..).zip(&self.marks).filter_map(move |(index, mark)| {
            let cell = match mark {
                Mark::Cell(cell) => *cell,
                Mark::Star => star,
                Mark::Dot => dot,
            };
            (cell == wanted).then(|| Square::new(index / self.cols, index % self.cols))
        })
    }
}
