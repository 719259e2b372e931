//! The words of a line, and the numbers that they spell.

use std::fmt;

use super::lines::Line;
use crate::error::{Error, Result};

/// Whether it only keeps words or cells apart. Spreadsheets add the quotes; DOS adds Ctrl-Z.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{1a}')
}

/// A piece of a line, which knows its place.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    line: &'a Line,
    offset: usize,
    pub text: &'a str,
}

impl Line {
    /// The words between separators.
    pub fn words(&self) -> impl Iterator<Item = Word<'_>> + Clone {
        self.split(is_separator)
    }

    /// The pieces between the characters that `apart` picks, without the empty ones.
    pub fn split(&self, apart: fn(char) -> bool) -> impl Iterator<Item = Word<'_>> + Clone {
        self.text.split(apart).filter(|text| !text.is_empty()).map(|text| Word {
            line: self,
            offset: text.as_ptr().addr() - self.text.as_ptr().addr(),
            text,
        })
    }

    /// Drops a comment, which runs from `mark` to the end of the line.
    pub fn without_comment(mut self, mark: char) -> Self {
        self.text.truncate(self.text.find(mark).unwrap_or(self.text.len()));
        self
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

    /// The whole number that the word spells.
    pub fn number(self) -> Result<u64> {
        // Data frames write 8 as `8.0`. With three zeros, the point might mark thousands.
        let digits = [".0", ".00"].iter().find_map(|zeros| self.text.strip_suffix(zeros));
        let digits = digits.unwrap_or(self.text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.error(format_args!("{self} is not a whole number from 0 up")));
        }
        let over = |_| Error::out_of_reach(format!("{self} is over the limit of 10^18"));
        digits.parse().map_err(over).map_err(|error| self.locate(error))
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
