//! The K argument: a number, a range, `all`, `total`, `max` or `min`.

use crate::read::Settings;
use crate::{Amount, Board, Problem, Queens};

use super::number::is_number;
use super::question::Question;
use crate::cli::failure::{Failure, Result};

pub const FORMS: &str = "a number, n-1, a range such as 2..4, all, total, max or min";

#[derive(Clone)]
pub enum QueensArg {
    One(Number),
    Range(Number, Number),
    /// `all`, `total`, `max` or `min`.
    Word(Queens),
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
            "all" => Self::Word(Queens::All),
            "total" => Self::Word(Queens::Total),
            "max" => Self::Word(Queens::Max),
            "min" => Self::Word(Queens::Min),
            text => match text.split_once("..") {
                Some((first, last)) => Self::Range(Number::parse(first)?, Number::parse(last)?),
                None => Self::One(Number::parse(text)?),
            },
        })
    }

    /// Makes it the K that placements are checked for.
    pub fn tell(&self, settings: Settings) -> Settings {
        match self {
            Self::Word(word) => settings.queens(*word),
            Self::One(k) => settings.queens_between(k.amount(), k.amount()),
            Self::Range(first, last) => settings.queens_between(first.amount(), last.amount()),
        }
    }

    pub fn on(&self, board: Board) -> Result<Question> {
        let ask = |queens| Question::from(Problem::new(board.clone(), queens));
        Ok(match self {
            Self::Word(word) => ask(*word),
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
    fn amount(&self) -> Amount {
        let value = |digits: &str| digits.parse().unwrap_or(u64::MAX);
        match self {
            Self::Plain(digits) => Amount::Exactly(value(digits)),
            Self::Back(digits) => Amount::SideLess(value(digits)),
        }
    }

    fn on(&self, board: &Board) -> Result<u64> {
        Ok(self.amount().on(board.rows(), board.cols())?)
    }

    fn huge(&self) -> Option<String> {
        let Self::Plain(digits) = self else { return None };
        digits.parse::<u64>().is_err().then(|| digits.trim_start_matches('0').to_owned())
    }
}
