//! BOARD, K and the options that mark squares: what to count or list.

use std::io::stdin;
use std::iter;
use std::path::PathBuf;

use queencount::{Board, Problem, Queens, read};

use super::board::{self, BoardArg};
use super::file::{Input, ReadArgs};
use super::number::number;
use super::square::SquareName;
use crate::failure::{Failure, Result};
use crate::note::note;

#[derive(clap::Args)]
pub struct ProblemArgs {
    /// 8, 5x9, 4..12, a board file, or - for standard input
    #[arg(index = 1, allow_negative_numbers = true)]
    pub board: Option<PathBuf>,
    /// A number of queens, all, or total [default: the shorter side]
    #[arg(index = 2, allow_negative_numbers = true)]
    k: Option<String>,
    /// Keep queens off these squares, as in b4,r5c2
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    block: Vec<SquareName>,
    /// Put queens on these squares
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    place: Vec<SquareName>,
    #[command(flatten)]
    read: ReadArgs,
}

// Apart from `ProblemArgs`, since not every command takes it.
#[derive(clap::Args)]
pub struct UniqueArgs {
    /// Take turned and mirrored placements as one
    #[arg(long)]
    unique: bool,
}

impl UniqueArgs {
    pub fn apply(&self, problem: Problem) -> Problem {
        if self.unique { problem.unique() } else { problem }
    }
}

/// Whether a command has one problem, or many: a range, a batch of grids, or queries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    One,
    Many,
}

type Problems<'a> = Box<dyn Iterator<Item = Result<Problem>> + 'a>;

impl ProblemArgs {
    /// The problems, each made when it is asked for. With no BOARD, they are queries.
    pub fn problems(&self) -> Result<(Scope, Problems<'_>)> {
        let Some(arg) = &self.board else {
            let queries = read::queries(stdin().lock()).map(|query| {
                let query = query.map_err(|error| Input::stdin().failure(error))?;
                self.problem(query.board().clone(), Some(query.queens()))
            });
            return Ok((Scope::Many, Box::new(queries)));
        };
        let queens = self.k.as_deref().map(queens).transpose()?;
        Ok(match BoardArg::parse(arg)? {
            BoardArg::Size(board) => {
                (Scope::One, Box::new(iter::once(self.problem(board, queens))))
            }
            BoardArg::Range(sides) => {
                let problems = sides.map(move |side| self.problem(Board::new(side, side)?, queens));
                (Scope::Many, Box::new(problems))
            }
            BoardArg::File(path) => {
                let boards = self.read.boards(Input(path))?;
                let scope = if boards.len() == 1 { Scope::One } else { Scope::Many };
                (scope, Box::new(boards.map(move |board| self.problem(board?, queens))))
            }
        })
    }

    /// For a `command` that takes a BOARD, and no range or batch.
    pub fn one(&self, command: &str) -> Result<Problem> {
        if self.board.is_none() {
            return Err(Failure::input(format_args!("{command} needs a BOARD")));
        }
        let (scope, mut problems) = self.problems()?;
        problems.next().filter(|_| scope == Scope::One).ok_or_else(|| {
            Failure::input(format_args!("{command} takes one problem, not a range or a batch"))
        })?
    }

    pub fn is_range(&self) -> bool {
        self.board.as_deref().is_some_and(board::is_range)
    }

    fn problem(&self, mut board: Board, queens: Option<Queens>) -> Result<Problem> {
        mark(&mut board, &self.block, Board::block).map_err(|error| error.within("--block"))?;
        mark(&mut board, &self.place, Board::place).map_err(|error| error.within("--place"))?;
        if let Some((one, other)) = board.attack() {
            note(format_args!("the placed queens on {one} and {other} attack each other"));
        }
        let queens = queens.unwrap_or(Queens::Exactly(board.rows().min(board.cols())));
        Ok(Problem::new(board, queens))
    }
}

fn mark(
    board: &mut Board,
    names: &[SquareName],
    how: fn(&mut Board, queencount::Square) -> queencount::Result<()>,
) -> Result {
    names.iter().try_for_each(|name| Ok(how(board, name.on(board)?)?))
}

fn queens(text: &str) -> Result<Queens> {
    if text.eq_ignore_ascii_case("all") {
        Ok(Queens::All)
    } else if text.eq_ignore_ascii_case("total") {
        Ok(Queens::Total)
    } else {
        number(text)
            .map(Queens::Exactly)
            .map_err(|error| error.within("K (a number, all or total)"))
    }
}
