//! Reads a header's fields back.

use super::header::{Cut, Header, NO_SCHEME};
use super::reader::Reader;
use super::variant;
use crate::engine::shard::DEAL;
use crate::error::{Error, Result};
use crate::problem::{Board, Problem, Queens, Square};

impl Reader<'_> {
    /// `None` if the file holds no work: it is blank, or was torn after its header's first line.
    pub fn header(&mut self) -> Result<Option<Header>> {
        let header = self.version()?.map(|version| self.fields(version)).transpose()?.flatten();
        if header.is_none() {
            self.expect_no_comment()?;
        }
        Ok(header)
    }

    /// Reads what follows the first line. `None` if the file ends inside it.
    fn fields(&mut self, version: u32) -> Result<Option<Header>> {
        macro_rules! field {
            ($name:literal, $parse:expr) => {
                match self.field($name, $parse)? {
                    Some(value) => value,
                    None => return Ok(None),
                }
            };
        }
        let mut board = field!("board", parse_board);
        let (queens, resolved) = field!("queens", parse_queens);
        field!("blocked", |text| squares(text).try_for_each(|square| board.block(square?)));
        field!("placed", |text| squares(text).try_for_each(|square| board.place(square?)));
        let mut problem = resolved.into_iter().fold(Problem::new(board, queens), Problem::resolved);
        if version >= 2 {
            problem = field!("variant", |words| variant::parse(words, problem));
        }
        let cut = Cut {
            method: field!("method", str::parse),
            scheme: field!("scheme", |name| (name != NO_SCHEME).then(|| name.parse()).transpose()),
            units: field!("units", number),
            width: field!("width", number),
            digest: if version >= 2 { Some(field!("digest", parse_digest)) } else { None },
        };
        field!("deal", known_deal);
        Ok(Some(Header { problem, cut, shard: field!("shard", str::parse) }))
    }
}

fn parse_digest(text: &str) -> Result<u32> {
    u32::from_str_radix(text, 16).map_err(|_| Error::input(format!("{text:?} is not a digest")))
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| Error::input(format!("{text:?} is not a number in range")))
}

fn parse_board(text: &str) -> Result<Board> {
    let (rows, cols) = text.split_once('x').unwrap_or((text, ""));
    Board::new(number(rows)?, number(cols)?)
}

/// K, and the number that `max` or `min` stands for.
fn parse_queens(text: &str) -> Result<(Queens, Option<u64>)> {
    Ok(match (text, text.split_once(' ')) {
        ("all", _) => (Queens::All, None),
        ("total", _) => (Queens::Total, None),
        (_, Some(("max", k))) => (Queens::Max, Some(number(k)?)),
        (_, Some(("min", k))) => (Queens::Min, Some(number(k)?)),
        (k, _) => (Queens::Exactly(number(k)?), None),
    })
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
