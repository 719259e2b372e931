//! The lines that say what a file's units are units of.

use std::path::Path;

use super::variant;
use crate::engine::shard::{DEAL, Shard};
use crate::error::{Error, Result};
use crate::methods::{Method, Scheme};
use crate::problem::{Board, Problem, Queens, Square};

pub(super) const NAME: &str = "queencount checkpoint";

/// The format that is written. Every earlier one is read too.
pub(super) const VERSION: u32 = 2;

/// In place of a scheme's name, where there is nothing to count.
pub(super) const NO_SCHEME: &str = "none";

pub(crate) struct Header {
    pub problem: Problem,
    pub cut: Cut,
    pub shard: Shard,
}

/// How a problem is cut into units.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    pub method: Method,
    pub scheme: Option<Scheme>,
    pub units: usize,
    pub width: usize,
    /// Format 1 has none.
    pub digest: Option<u32>,
}

impl Cut {
    fn scheme_name(&self) -> String {
        self.scheme.map_or(NO_SCHEME.to_owned(), |scheme| scheme.to_string())
    }
}

impl Header {
    pub fn lines(&self) -> [String; 13] {
        fn list(name: &str, squares: impl Iterator<Item = Square>) -> String {
            squares.fold(name.to_owned(), |line, square| line + &format!(" {square}"))
        }
        let (board, cut) = (self.problem.board(), self.cut);
        [
            format!("{NAME} {VERSION}"),
            format!("board {}x{}", board.rows(), board.cols()),
            format!("queens {}", queens(&self.problem)),
            list("blocked", board.blocked()),
            list("placed", board.placed()),
            ["variant", &variant::words(&self.problem)].join(" ").trim_end().to_owned(),
            format!("method {}", cut.method),
            format!("scheme {}", cut.scheme_name()),
            format!("units {}", cut.units),
            format!("width {}", cut.width),
            format!("digest {:08x}", cut.digest.expect("only a file's own header lacks one")),
            format!("deal {DEAL}"),
            format!("shard {}", self.shard),
        ]
    }

    /// Fails unless the file at `path`, which has this header, is for the same work as `problem`.
    pub fn expect_problem(&self, problem: &Problem, path: &Path) -> Result<()> {
        match difference(&self.problem, problem) {
            Some(how) => Err(refusal(path, format!("belongs to another problem: {how}"))),
            None => Ok(()),
        }
    }

    /// Fails unless the file has this method and this scheme, where they are given.
    pub fn expect_scheme(
        &self,
        method: Option<Method>,
        scheme: Option<Scheme>,
        path: &Path,
    ) -> Result<()> {
        let why = match (method, self.cut.scheme.zip(scheme)) {
            (Some(ours), _) if ours != self.cut.method => {
                format!("is counted by {}, not by {ours}", self.cut.method)
            }
            (_, Some((theirs, ours))) if theirs != ours => format!(
                "has the scheme {theirs}, not {ours}: all shards of a count need one --scheme"
            ),
            _ => return Ok(()),
        };
        Err(refusal(path, why))
    }

    /// Fails unless the file's units are those of `ours`.
    pub fn expect_units(&self, ours: &Self, path: &Path) -> Result<()> {
        self.expect_problem(&ours.problem, path)?;
        self.expect_scheme(Some(ours.cut.method), ours.cut.scheme, path)?;
        let in_words = |cut: Cut| {
            let digest = self.cut.digest.and(cut.digest).map(|d| format!(" and digest {d:08x}"));
            let (name, digest) = (cut.scheme_name(), digest.unwrap_or_default());
            format!("{name} with {} units of width {}{digest}", cut.units, cut.width)
        };
        let (theirs, ours) = (in_words(self.cut), in_words(ours.cut));
        if theirs == ours {
            return Ok(());
        }
        Err(refusal(path, format!("is cut into other units: {theirs}, where we have {ours}")))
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

/// The first way in which a file's problem differs from ours. `all` and `total` are the same work.
fn difference(theirs: &Problem, ours: &Problem) -> Option<String> {
    let (a, b) = (theirs.board(), ours.board());
    if (a.rows(), a.cols()) != (b.rows(), b.cols()) {
        let (a, b) = (format!("{}x{}", a.rows(), a.cols()), format!("{}x{}", b.rows(), b.cols()));
        return Some(format!("its board is {a}, not {b}"));
    }
    let only_in = |one: &Board, other: &Board| {
        let blocked = one.blocked().find(|&square| !other.is_blocked(square));
        let placed = || one.placed().find(|&square| !other.is_placed(square));
        blocked.zip(Some("blocked")).or_else(|| placed().zip(Some("taken by a queen")))
    };
    let is_every_k = |problem: &Problem| matches!(problem.queens(), Queens::All | Queens::Total);
    if let Some(how) = variant::difference(theirs, ours) {
        Some(how)
    } else if let Some((square, mark)) = only_in(a, b) {
        Some(format!("there {square} is {mark}"))
    } else if let Some((square, mark)) = only_in(b, a) {
        Some(format!("there {square} is not {mark}"))
    } else if theirs.queens() != ours.queens() && !(is_every_k(theirs) && is_every_k(ours)) {
        Some(format!("its K is {}, not {}", theirs.queens(), ours.queens()))
    } else if !ours.is_unresolved() && theirs.k() != ours.k() {
        Some(format!("its K is {}, not {}", queens(theirs), queens(ours)))
    } else {
        None
    }
}

/// As in `8` or `all`. `max` and `min` are followed by the number that they stand for.
fn queens(problem: &Problem) -> String {
    match (problem.queens(), problem.k()) {
        (word @ (Queens::Max | Queens::Min), Some(k)) => format!("{word} {k}"),
        (queens, _) => queens.to_string(),
    }
}
