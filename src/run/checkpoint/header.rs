//! The lines that say what a file's units are units of.

use std::path::Path;

use super::Reader;
use crate::board::{Board, Square};
use crate::error::{Error, Result};
use crate::methods::{Job, Method};
use crate::plan::{DEAL, Shard};
use crate::problem::{Problem, Queens};

pub(super) const NAME: &str = "queencount checkpoint";
pub(super) const VERSION: &str = "1";

pub(in crate::run) struct Header {
    pub problem: Problem,
    pub method: Method,
    scheme: String,
    pub(super) units: usize,
    pub(super) width: usize,
    pub shard: Shard,
}

impl Header {
    pub fn new(problem: &Problem, method: Method, job: &dyn Job, shard: Shard) -> Self {
        let (problem, scheme) = (problem.clone(), job.scheme().to_owned());
        Self { problem, method, scheme, units: job.units(), width: job.width(), shard }
    }

    pub(super) fn lines(&self) -> [String; 11] {
        let [board, queens, blocked, placed] = problem_lines(&self.problem);
        [
            format!("{NAME} {VERSION}"),
            board,
            queens,
            blocked,
            placed,
            format!("method {}", self.method),
            format!("scheme {}", self.scheme),
            format!("units {}", self.units),
            format!("width {}", self.width),
            format!("deal {DEAL}"),
            format!("shard {}", self.shard),
        ]
    }

    /// Reads what follows the first line. `None` if the file ends inside it.
    pub(super) fn parse(reader: &mut Reader) -> Result<Option<Self>> {
        macro_rules! field {
            ($name:literal, $parse:expr) => {
                match reader.field($name, $parse)? {
                    Some(value) => value,
                    None => return Ok(None),
                }
            };
        }
        let mut board = field!("board", parse_board);
        let queens = field!("queens", parse_queens);
        field!("blocked", |text| squares(text).try_for_each(|square| board.block(square?)));
        field!("placed", |text| squares(text).try_for_each(|square| board.place(square?)));
        let method = field!("method", str::parse);
        let scheme = field!("scheme", |text| Ok(text.to_owned()));
        let units = field!("units", number);
        let width = field!("width", number);
        field!("deal", known_deal);
        let shard = field!("shard", str::parse);
        Ok(Some(Self { problem: Problem::new(board, queens), method, scheme, units, width, shard }))
    }

    /// Fails unless the file at `path`, which has this header, counts `problem` by `method`.
    pub fn expect_count(&self, problem: &Problem, method: Method, path: &Path) -> Result<()> {
        if self.problem != *problem {
            let difference = difference(&self.problem, problem);
            Err(refusal(path, format!("belongs to another problem: {difference}")))
        } else if self.method != method {
            Err(refusal(path, format!("is counted by {}, not by {method}", self.method)))
        } else {
            Ok(())
        }
    }

    /// Fails unless its units are also the same as those of `ours`.
    pub fn expect_units(&self, ours: &Self, path: &Path) -> Result<()> {
        self.expect_count(&ours.problem, ours.method, path)?;
        let cut = |Self { scheme, units, width, .. }: &Self| {
            format!("{scheme:?} with {units} units of width {width}")
        };
        let (theirs, ours) = (cut(self), cut(ours));
        if theirs == ours {
            return Ok(());
        }
        Err(refusal(path, format!("has the unknown scheme {theirs}; this release has {ours}")))
    }

    pub fn expect_shard(&self, shard: Shard, path: &Path) -> Result<()> {
        let name = |shard| match shard {
            Shard::WHOLE => "the whole count".to_owned(),
            shard => format!("shard {shard}"),
        };
        if self.shard == shard {
            return Ok(());
        }
        Err(refusal(path, format!("is for {}, not for {}", name(self.shard), name(shard))))
    }
}

fn refusal(path: &Path, why: String) -> Error {
    Error::input(format!("{} {why}", path.display()))
}

fn problem_lines(problem: &Problem) -> [String; 4] {
    fn list(name: &str, squares: impl Iterator<Item = Square>) -> String {
        squares.fold(name.to_owned(), |line, square| line + &format!(" {square}"))
    }
    let board = problem.board();
    [
        format!("board {}x{}", board.rows(), board.cols()),
        format!("queens {}", problem.queens()),
        list("blocked", board.blocked()),
        list("placed", board.placed()),
    ]
}

/// The first way in which a file's problem differs from ours.
fn difference(theirs: &Problem, ours: &Problem) -> String {
    let (a, b) = (theirs.board(), ours.board());
    if (a.rows(), a.cols()) != (b.rows(), b.cols()) {
        return format!("its board is {}x{}, not {}x{}", a.rows(), a.cols(), b.rows(), b.cols());
    }
    let marks = |board: &Board| -> std::collections::BTreeSet<_> {
        let blocked = board.blocked().map(|square| (square, "blocked"));
        blocked.chain(board.placed().map(|square| (square, "taken by a queen"))).collect()
    };
    let (a, b) = (marks(a), marks(b));
    match (a.difference(&b).next(), b.difference(&a).next()) {
        (Some((square, mark)), _) => format!("there {square} is {mark}"),
        (_, Some((square, mark))) => format!("there {square} is not {mark}"),
        _ => format!("its K is {}, not {}", theirs.queens(), ours.queens()),
    }
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| Error::input(format!("{text:?} is not a number in range")))
}

fn parse_board(text: &str) -> Result<Board> {
    let (rows, cols) = text.split_once('x').unwrap_or((text, ""));
    Board::new(number(rows)?, number(cols)?)
}

fn parse_queens(text: &str) -> Result<Queens> {
    match text {
        "all" => Ok(Queens::All),
        "total" => Ok(Queens::Total),
        k => number(k).map(Queens::Exactly),
    }
}

fn squares(text: &str) -> impl Iterator<Item = Result<Square>> {
    text.split_whitespace().map(str::parse)
}

fn known_deal(name: &str) -> Result<()> {
    if name == DEAL {
        return Ok(());
    }
    Err(Error::input(format!("this release deals units to shards by {DEAL}, not by {name:?}")))
}
