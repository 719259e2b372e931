//! The words of a line, and the numbers that they spell.

use std::fmt;

use super::lines::Line;
use crate::error::{Error, Result};
use crate::problem::Board;

/// Whether it only keeps words or cells apart. Spreadsheets add the quotes; DOS adds Ctrl-Z.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{1a}')
}

/// A piece of a line, which knows its place.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    line: &'a Line,
    pub offset: usize,
    pub text: &'a str,
}

impl Line {
    /// The words between separators.
    pub fn words(&self) -> impl Iterator<Item = Word<'_>> {
        self.text.split(is_separator).filter(|text| !text.is_empty()).map(|text| self.word(text))
    }

    /// `text` is a slice of this line.
    pub fn word<'a>(&'a self, text: &'a str) -> Word<'a> {
        Word { line: self, offset: text.as_ptr().addr() - self.text.as_ptr().addr(), text }
    }
}

impl Word<'_> {
    pub fn error(self, cause: impl fmt::Display) -> Error {
        self.line.error(self.offset, cause)
    }

    /// Adds the word's place to an error that knows only its cause.
    pub fn locate(self, error: Error) -> Error {
        self.line.locate(self.offset, error)
    }

    /// Whether it is this word, in either case.
    pub fn is(self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_number(self) -> bool {
        self.digits().is_some()
    }

    /// The whole number that the word spells.
    pub fn number(self) -> Result<u64> {
        let no_number = || self.error(format_args!("{self} is not a whole number from 0 up"));
        let digits = self.digits().ok_or_else(no_number)?;
        let over = |_| Error::out_of_reach(format!("{self} is over the limit of 10^18"));
        digits.parse().map_err(over).map_err(|error| self.locate(error))
    }

    fn digits(&self) -> Option<&str> {
        // Data frames write 8 as `8.0`. With three zeros, the point might mark thousands.
        let digits = [".0", ".00"].iter().find_map(|zeros| self.text.strip_suffix(zeros));
        let digits = digits.unwrap_or(self.text);
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
    }

    /// The plain board with this word's number of rows, and of columns that of `cols`.
    pub fn by(self, cols: Self) -> Result<Board> {
        Board::new(self.number()?, cols.number()?).map_err(|error| self.locate(error))
    }
}

/// Quoted and cut short, since the word may be a megabyte of a binary file.
impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.text.char_indices().nth(30) {
            Some((end, _)) => write!(f, "{:?}...", &self.text[..end]),
            None => write!(f, "{:?}", self.text),
        }
    }
}
