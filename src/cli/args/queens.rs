//! The K argument: a number, a range, `all` or `total`.

use crate::{Board, Problem, Queens};

use super::number::is_number;
use super::question::Question;
use crate::cli::failure::{Failure, Result};

pub const FORMS: &str = "a number, n-1, a range such as 2..4, all or total";

#[derive(Clone)]
pub enum QueensArg {
    One(Number),
    Range(Number, Number),
    All,
    Total,
}

/// In digits, since it may be of any size.
#[derive(Clone)]
pub enum Number {
    Plain(String),
    /// This much less than the board's shorter side.
    Back(String),
}

impl Default for QueensArg {
    fn default() -> Self {
        Self::One(Number::Back("0".into()))
    }
}

impl QueensArg {
    pub fn parse(text: &str) -> Option<Self> {
        Some(match text.to_ascii_lowercase().as_str() {
            "all" => Self::All,
            "total" => Self::Total,
            text => match text.split_once("..") {
                Some((first, last)) => Self::Range(Number::parse(first)?, Number::parse(last)?),
                None => Self::One(Number::parse(text)?),
            },
        })
    }

    pub fn on(&self, board: Board) -> Result<Question> {
        let ask = |queens| Question::from(Problem::new(board.clone(), queens));
        Ok(match self {
            Self::All => ask(Queens::All),
            Self::Total => ask(Queens::Total),
            Self::One(k) => Question { huge_k: k.huge(), ..ask(Queens::Exactly(k.on(&board)?)) },
            Self::Range(first, last) => {
                let (first, last) = (first.on(&board)?, last.on(&board)?);
                if first > last {
                    let message = format!("the range of K runs backwards, from {first} to {last}");
                    return Err(Failure::input(message));
                }
                Question { ks: first..=last, ..ask(Queens::All) }
            }
        })
    }
}

impl Number {
    fn parse(text: &str) -> Option<Self> {
        let digits = |text: &str| is_number(text).then(|| text.to_owned());
        match text.strip_prefix('n') {
            Some("") => Some(Self::Back("0".into())),
            Some(rest) => digits(rest.strip_prefix('-')?).map(Self::Back),
            None => digits(text).map(Self::Plain),
        }
    }

    /// It saturates: no board holds `u64::MAX` queens, or any more.
    fn on(&self, board: &Board) -> Result<u64> {
        let (rows, cols) = (board.rows(), board.cols());
        let value = |digits: &str| digits.parse().unwrap_or(u64::MAX);
        match self {
            Self::Plain(digits) => Ok(value(digits)),
            Self::Back(digits) => rows.min(cols).checked_sub(value(digits)).ok_or_else(|| {
                Failure::input(format_args!("K = n-{digits} is below 0 on the {rows}x{cols} board"))
            }),
        }
    }

    fn huge(&self) -> Option<String> {
        let Self::Plain(digits) = self else { return None };
        digits.parse::<u64>().is_err().then(|| digits.trim_start_matches('0').to_owned())
    }
}
