//! Placements as a sheet of boards. The board is drawn once, in squares of side 1, and reused.

use std::io::{self, Write};

use super::{check_size, shapes, svg};
use crate::error::{Error, Result};
use crate::problem::{Board, Problem, Queens, Square};

/// A sheet's height comes first in the file, so its boards are held in memory.
const MAX_BOARDS: usize = 10_000;

/// Boards stand side by side until they fill this width. It is in pixels, as are the next two.
const SHELF: u64 = 960;
const GAP: u64 = 20;
const HEADING: u64 = 44;

/// Which of a problem's placements a sheet has, as its heading must say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shown {
    /// The first in order.
    First {
        /// A sheet that has this many does not claim to show them all.
        limit: usize,
    },
    /// Any one.
    Any,
    /// Random ones.
    Random {
        /// Whether they were drawn exactly uniformly.
        is_uniform: bool,
    },
    /// Queens from anywhere, who may attack each other.
    Given,
}

/// A picture of placements, with their boards side by side.
#[derive(Clone, Debug)]
pub struct Sheet {
    problem: Problem,
    /// `None` for a board alone.
    shown: Option<Shown>,
    placements: Vec<Vec<Square>>,
}

impl Sheet {
    /// An empty sheet, for placements of `problem`.
    ///
    /// # Errors
    ///
    /// Those of [`check_size`].
    pub fn new(problem: &Problem, shown: Shown) -> Result<Self> {
        check_size(problem.board())?;
        Ok(Self { problem: problem.clone(), shown: Some(shown), placements: Vec::new() })
    }

    /// A sheet with just this board, and its placed queens.
    ///
    /// # Errors
    ///
    /// Those of [`check_size`].
    pub fn of_board(board: &Board) -> Result<Self> {
        check_size(board)?;
        let problem = Problem::new(board.clone(), Queens::All);
        Ok(Self { problem, shown: None, placements: vec![board.placed().collect()] })
    }

    /// Adds a board with these queens.
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) if the sheet has 10,000 boards already.
    pub fn add(&mut self, queens: &[Square]) -> Result<()> {
        if self.placements.len() == MAX_BOARDS {
            return Err(Error::out_of_reach(format!("a sheet holds at most {MAX_BOARDS} boards")));
        }
        self.placements.push(queens.to_vec());
        Ok(())
    }

    /// Writes the picture as SVG.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (board, boards) = (self.problem.board(), self.placements.len() as u64);
        let square = (160 / board.rows().max(board.cols()).max(1)).clamp(8, 28);
        let [across, down] = [board.cols(), board.rows()].map(|side| side * square + GAP);
        let per_shelf = (SHELF / across).min(boards).max(1);
        let heading = self.heading();
        let width = (per_shelf * across).max(9 * heading.len() as u64) + GAP;
        svg::open(out, width, HEADING + boards.div_ceil(per_shelf) * down, &heading)?;
        shapes::define(out, board, square)?;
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
        let Some(shown) = self.shown else {
            let board = self.problem.board();
            let (size, conditions) = (svg::size(board), svg::conditions(&self.problem));
            return format!("{size} for {}{conditions}", board.piece().plural());
        };
        let placements = match (shown, self.placements.len()) {
            (Shown::Given, _) => return svg::problem(&self.problem),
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
        format!("{placements} of {}", svg::problem(&self.problem))
    }
}
