//! Placements in each format. No line is held in memory, since one line may outgrow it.

use std::io::{self, Write};

use crate::draw::{Sheet, Shown};
use crate::{Board, Placement, Problem, Square};

use super::Stream;
use super::json::{self, Lazy};
use crate::cli::args::Scope;
use crate::cli::failure::{Failure, Result};

/// Reading the clock costs as much as printing a short line, so a long stream reads it less often.
const PLACEMENTS_PER_CLOCK: u64 = 256;

/// The longest side of a board whose lines are built whole.
const SHORT: usize = 64;

#[derive(Clone, Copy, clap::Args)]
pub struct PlacementFormatArgs {
    /// text, grid, json, or svg for a sheet of boards
    #[arg(long, default_value = "text", hide_default_value = true, hide_possible_values = true)]
    format: PlacementFormat,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum PlacementFormat {
    Text,
    Grid,
    Json,
    Svg,
}

impl PlacementFormatArgs {
    pub fn is_text(self) -> bool {
        self.format == PlacementFormat::Text
    }

    /// Refuses several boards in a format that holds one.
    pub fn check(self, scope: Scope) -> Result {
        let holds_one = matches!(self.format, PlacementFormat::Json | PlacementFormat::Svg);
        if holds_one && scope == Scope::Many {
            return Err(Failure::input("a list in json or svg is of one board, not of several"));
        }
        Ok(())
    }

    /// Nothing is printed before the first placement, or the printer's `finish`.
    pub fn printer(self, problem: &Problem, shown: Shown) -> Result<PlacementPrinter<'_>> {
        let is_sheet = self.format == PlacementFormat::Svg;
        let sheet = is_sheet.then(|| Sheet::new(problem, shown)).transpose()?;
        let (format, board) = (self.format, problem.board());
        let (out, list) = (Stream::new(), json::List::default());
        Ok(PlacementPrinter { out, format, board, printed: 0, list, sheet, shown })
    }
}

/// Prints one board's placements as they come. If it is dropped unfinished, its JSON stays open
/// and its sheet is not drawn, so that neither looks whole.
pub struct PlacementPrinter<'a> {
    out: Stream,
    format: PlacementFormat,
    board: &'a Board,
    printed: u64,
    list: json::List,
    sheet: Option<Sheet>,
    shown: Shown,
}

impl PlacementPrinter<'_> {
    pub fn print(&mut self, placement: &Placement) -> Result {
        self.print_queens(placement.queens())
    }

    /// The queens come in reading order.
    pub fn print_queens(&mut self, queens: &[Square]) -> Result {
        let (out, is_first) = (&mut self.out, self.printed == 0);
        match (&mut self.sheet, self.format) {
            (Some(sheet), _) => sheet.add(queens).map_err(|full| {
                let is_listing = matches!(self.shown, Shown::First { .. });
                Failure::from(full).and(if is_listing { "give a --limit" } else { "ask for fewer" })
            })?,
            (None, PlacementFormat::Grid) => {
                out.write_all(if is_first { b"" } else { b"\n" })?;
                write_grid(out, self.board, queens)?;
            }
            (None, PlacementFormat::Json) => {
                self.list.push(out, &Lazy(|| columns(self.board, queens)))?;
            }
            (None, _) => write_columns(out, self.board, queens)?,
        }
        self.printed += 1;
        if self.printed < PLACEMENTS_PER_CLOCK || self.printed.is_multiple_of(PLACEMENTS_PER_CLOCK)
        {
            out.end_item()?;
        }
        Ok(())
    }

    /// Sends on what was printed, while the next placement keeps it waiting.
    pub fn flush(&mut self) -> Result {
        Ok(self.out.flush()?)
    }

    pub fn finish(mut self) -> Result {
        if let Some(sheet) = &self.sheet {
            sheet.write(&mut self.out)?;
        } else if self.format == PlacementFormat::Json && self.printed == 0 {
            json::write(&mut self.out, &[0; 0])?;
        }
        self.list.close(&mut self.out)?;
        self.flush()
    }
}

/// For each row its queen's column from 1, or 0 for none.
fn columns(board: &Board, queens: &[Square]) -> impl Iterator<Item = u64> {
    let mut queens = queens.iter().peekable();
    (0..board.rows()).map(move |row| queens.next_if(|q| q.row() == row).map_or(0, |q| q.col() + 1))
}

/// The [`columns`] as a line of text, with runs of empty rows written in bulk.
fn write_columns(out: &mut Stream, board: &Board, queens: &[Square]) -> io::Result<()> {
    if board.rows() == 0 {
        return out.write_all(b"\n");
    }
    if queens.len() as u64 == board.rows() && board.rows().max(board.cols()) <= SHORT as u64 {
        return write_short_line(out, queens);
    }
    let mut row = 0;
    for queen in queens {
        repeat::<b'0'>(out, queen.row() - row)?;
        row = queen.row() + 1;
        write_number(out, queen.col() + 1, if row < board.rows() { b' ' } else { b'\n' })?;
    }
    end_line::<b'0'>(out, board.rows() - row)
}

/// A line with a queen on every row, which is built with no branch and written at once.
fn write_short_line(out: &mut Stream, queens: &[Square]) -> io::Result<()> {
    // For each column, its number from 1 and a space, and last how many bytes those take.
    let cells = &const {
        let (mut cells, mut number) = ([[0; 4]; SHORT], 1);
        while number <= SHORT as u8 {
            cells[number as usize - 1] = match number {
                ..10 => [b'0' + number, b' ', 0, 2],
                _ => [b'0' + number / 10, b'0' + number % 10, b' ', 3],
            };
            number += 1;
        }
        cells
    };
    let (mut line, mut len) = ([0; 4 * SHORT], 0);
    for queen in queens {
        let cell = &cells[queen.col() as usize % SHORT];
        line[len..len + 4].copy_from_slice(cell);
        len += usize::from(cell[3]);
    }
    line[len - 1] = b'\n';
    out.write_all(&line[..len])
}

/// A grid, which reads back as a board file.
fn write_grid(out: &mut Stream, board: &Board, queens: &[Square]) -> io::Result<()> {
    let (mut queens, mut holes) = (queens.iter().copied().peekable(), board.blocked().peekable());
    for row in 0..board.rows() {
        let (mut queen, mut col) = (queens.next_if(|queen| queen.row() == row), 0);
        loop {
            let is_next = |hole: &Square| hole.row() == row && queen.is_none_or(|q| *hole < q);
            let hole = holes.next_if(is_next).map(|hole| (hole, b'#'));
            let Some((square, mark)) = hole.or_else(|| Some((queen.take()?, b'Q'))) else { break };
            repeat::<b'.'>(out, square.col() - col)?;
            col = square.col() + 1;
            out.write_all(&[mark, if col < board.cols() { b' ' } else { b'\n' }])?;
        }
        end_line::<b'.'>(out, board.cols() - col)?;
    }
    Ok(())
}

/// A write of a fixed length is a store, where any other is a call.
#[inline(always)]
fn write_number(out: &mut Stream, number: u64, after: u8) -> io::Result<()> {
    match number {
        ..10 => out.write_all(&[b'0' + number as u8, after]),
        10..100 => out.write_all(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10, after]),
        _ => {
            out.write_all(itoa::Buffer::new().format(number).as_bytes())?;
            out.write_all(&[after])
        }
    }
}

/// Writes `count` empty cells, each followed by a space.
#[inline(always)]
fn repeat<const CELL: u8>(out: &mut Stream, mut count: u64) -> io::Result<()> {
    while count >= 8 {
        out.write_all([[CELL, b' ']; 8].as_flattened())?;
        count -= 8;
    }
    (0..count).try_for_each(|_| out.write_all(&[CELL, b' ']))
}

/// Writes the last `count` cells of a line, which are empty.
fn end_line<const CELL: u8>(out: &mut Stream, count: u64) -> io::Result<()> {
    let Some(inner) = count.checked_sub(1) else { return Ok(()) };
    repeat::<CELL>(out, inner)?;
    out.write_all(&[CELL, b'\n'])
}
