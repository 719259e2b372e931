//! Placements as a sheet of boards. The board is drawn once, in squares of side 1, and reused.

use std::io::{self, Write};

use crate::{Board, ErrorKind, Problem, Square};

use super::svg;
use crate::cli::failure::{Failure, Result};

/// A sheet's height comes first in the file, so its boards are held in memory.
const MAX_BOARDS: usize = 10_000;
const MAX_SIDE: u64 = 1000;

/// Boards stand side by side until they fill this width. It is in pixels, as are the next two.
const SHELF: u64 = 960;
const GAP: u64 = 20;
const HEADING: u64 = 44;

const CROWN: &str = "M.22 .72L.11 .29L.34 .5L.5 .17L.66 .5L.89 .29L.78 .72ZM.22 .77h.56v.09h-.56Z";

/// Which of a problem's placements are printed, as a sheet's heading must say.
#[derive(Clone, Copy)]
pub enum Shown {
    /// The first in order. A sheet that reaches the limit does not claim to show them all.
    First {
        limit: usize,
    },
    Any,
    /// Drawn exactly uniformly, or not quite.
    Random {
        is_uniform: bool,
    },
}

pub(super) struct Sheet<'a> {
    problem: &'a Problem,
    selection: Shown,
    placements: Vec<Vec<Square>>,
}

impl<'a> Sheet<'a> {
    pub fn new(problem: &'a Problem, selection: Shown) -> Result<Self> {
        if problem.board().rows().max(problem.board().cols()) > MAX_SIDE {
            return Err(over(format!("boards of at most {MAX_SIDE} squares a side")));
        }
        Ok(Self { problem, selection, placements: Vec::new() })
    }

    pub fn add(&mut self, queens: &[Square]) -> Result {
        if self.placements.len() == MAX_BOARDS {
            let advice = match self.selection {
                Shown::First { .. } => "give a --limit",
                _ => "ask for fewer",
            };
            return Err(over(format!("at most {MAX_BOARDS} boards: {advice}")));
        }
        self.placements.push(queens.to_vec());
        Ok(())
    }

    pub fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let (board, boards) = (self.problem.board(), self.placements.len() as u64);
        let square = (160 / board.rows().max(board.cols()).max(1)).clamp(8, 28);
        let [across, down] = [board.cols(), board.rows()].map(|side| side * square + GAP);
        let per_shelf = (SHELF / across).min(boards).max(1);
        let heading = self.heading();
        let width = (per_shelf * across).max(9 * heading.len() as u64) + GAP;
        svg::open(out, width, HEADING + boards.div_ceil(per_shelf) * down, &heading)?;
        define(out, board)?;
        for (index, placement) in (0..).zip(&self.placements) {
            let (x, y) = (GAP + index % per_shelf * across, HEADING + index / per_shelf * down);
            writeln!(out, r#"<g transform="translate({x} {y}) scale({square})">"#)?;
            write!(out, r##"<use xlink:href="#board"/>"##)?;
            for queen in placement {
                let (x, y) = (queen.col(), queen.row());
                write!(out, r##"<use xlink:href="#queen" x="{x}" y="{y}"/>"##)?;
            }
            writeln!(out, "</g>")?;
        }
        svg::close(out)
    }

    fn heading(&self) -> String {
        let placements = match (self.selection, self.placements.len()) {
            (Shown::First { limit: 1 }, 1) => "The first placement".into(),
            (Shown::First { limit }, boards) if boards == limit => {
                format!("The first {boards} placements")
            }
            (Shown::First { .. }, 0) => "No placement".into(),
            (Shown::First { .. }, 1) => "The only placement".into(),
            (Shown::First { .. }, boards) => format!("All {boards} placements"),
            (Shown::Any, _) => "A placement".into(),
            (Shown::Random { is_uniform }, boards) => {
                let how = if is_uniform { "random" } else { "nearly uniform random" };
                format!("{boards} {how} placement{}", if boards == 1 { "" } else { "s" })
            }
        };
        let (queens, size) = (svg::queens(self.problem.queens()), svg::size(self.problem.board()));
        format!("{placements} of {queens} on {size}{}", svg::conditions(self.problem))
    }
}

fn over(limit: String) -> Failure {
    Failure::new(ErrorKind::OutOfReach, format!("a sheet holds {limit}"))
}

/// Defines the shapes `#queen` and `#board`.
fn define(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let (rows, cols) = (board.rows(), board.cols());
    writeln!(out, r##"<defs><path id="queen" d="{CROWN}" fill="#1b2a49"/><g id="board">"##)?;
    writeln!(out, r##"<rect width="{cols}" height="{rows}" fill="#f3e6cc"/>"##)?;
    // A dashed line along a row is its dark squares. As in chess, the bottom left one is dark.
    write!(out, r##"<path stroke="#d1ae82" stroke-dasharray="1" d=""##)?;
    (0..rows).try_for_each(|row| write!(out, "M{} {row}.5H{cols}", (rows - 1 - row) % 2))?;
    write!(out, r##""/><path fill="#555" d=""##)?;
    board.blocked().try_for_each(|hole| write!(out, "M{} {}h1v1h-1Z", hole.col(), hole.row()))?;
    let frame = r##"fill="none" stroke="#8a6d49" stroke-width=".06""##;
    writeln!(out, r#""/><rect width="{cols}" height="{rows}" {frame}/></g></defs>"#)
}
