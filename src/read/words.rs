//! The words of a line, and the numbers that they spell.

use std::fmt;

use super::lines::{Line, Origin};
use crate::check::Sides;
use crate::error::{Error, Result};
use crate::problem::Board;

/// What a spreadsheet writes between its fields.
pub(super) const FIELD_ENDS: [char; 3] = [',', ';', '\t'];

/// Whether it only keeps words or cells apart. Spreadsheets add the quotes; DOS adds Ctrl-Z;
/// and U+FE0E or U+FE0F after a glyph only chooses how it is drawn.
#[inline]
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{1a}' | '\u{fe0e}' | '\u{fe0f}')
}

/// The words between separators.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(super) fn is_times(c: char) -> bool {
    matches!(c, 'x' | 'X' | '×')
}

/// Whether it is one of these words, in either case.
pub(super) fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| word.eq_ignore_ascii_case(known))
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The stem and the number in `q4`, `Q_4` or `q[4]`.
pub(super) fn indexed(name: &str) -> Option<(&str, u64)> {
    let name = name.trim_end_matches(']');
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_stem = stem.starts_with(char::is_alphabetic) && !stem.contains(char::is_numeric);
    is_stem.then_some((stem, name[stem.len()..].parse().ok()?))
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
        words(&self.text).map(|text| self.word(text))
    }

    /// Its words, if it has just `N`.
    pub fn exactly<const N: usize>(&self) -> Option<[Word<'_>; N]> {
        Vec::from_iter(self.words().take(N + 1)).try_into().ok()
    }

    /// `text` is a slice of this line.
    pub fn word<'a>(&'a self, text: &'a str) -> Word<'a> {
        Word { line: self, offset: text.as_ptr().addr() - self.text.as_ptr().addr(), text }
    }

    /// The two sides in `8`, `5 9`, `5x9` or `5 x 9`, where `text` is a slice of this line.
    pub fn sides<'a>(&'a self, text: &'a str) -> Option<(Word<'a>, Word<'a>)> {
        let text = text.trim_matches(is_separator);
        let (rows, rest) =
            text.split_at(text.find(|c| is_times(c) || is_separator(c)).unwrap_or(text.len()));
        let cols = rest.trim_start_matches(is_separator);
        let cols = cols.strip_prefix(is_times).unwrap_or(cols).trim_start_matches(is_separator);
        let (rows, cols) = (self.word(rows), self.word(if rest.is_empty() { rows } else { cols }));
        (rows.is_number() && cols.is_number()).then_some((rows, cols))
    }

    /// The sides that the line gives, if it can be a size line.
    pub fn size(&self) -> Option<(Word<'_>, Word<'_>)> {
        self.sides(&self.text).filter(|_| self.origin == Origin::Whole)
    }

    /// The rows and the columns of a size line.
    pub fn read_size(&self) -> Result<Sides> {
        let (rows, cols) = self.size().ok_or_else(|| self.error("expected a size"))?;
        rows.by(cols).map(|board| (board.rows(), board.cols()))
    }

    /// The first field that a spreadsheet left empty between two filled ones.
    pub fn gap(&self) -> Option<Word<'_>> {
        let mut fields = self.text.trim_matches(is_separator).split(FIELD_ENDS);
        fields.find(|field| field.chars().all(is_separator)).map(|field| self.word(field))
    }
}

impl<'a> Word<'a> {
    pub fn error(self, cause: impl Into<String>) -> Error {
        self.locate(Error::input(cause))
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
        let no_number = || self.error(format!("{self} is not a whole number from 0 up"));
        let digits = self.digits().ok_or_else(no_number)?;
        let over = |_| Error::out_of_reach(format!("{self} is over the limit of 10^18"));
        digits.parse().map_err(over).map_err(|error| self.locate(error))
    }

    /// The row or the column that it names, from 0, where a board's `what` count from `base`.
    pub fn index(self, side: u64, base: u64, what: &str) -> Result<u64> {
        let off = || format!("{self} is off the {side}x{side} board ({what} count from {base})");
        let index = self.number()?.checked_sub(base).filter(|&index| index < side);
        index.ok_or_else(|| self.error(off()))
    }

    /// The digits of the whole number that the word spells.
    pub fn digits(self) -> Option<&'a str> {
        if is_digits(self.text) {
            return Some(self.text);
        }
        let (digits, decimals) = self.text.split_once('.')?;
        let is_whole = match decimals {
            // Data frames write 8 as `8.0`. With three zeros, the point might mark thousands.
            "0" | "00" => true,
            // NumPy prints it as `8.` in a list, and saves it in this long form.
            "" => self.line.origin != Origin::Whole,
            _ => decimals == "000000000000000000e+00",
        };
        (is_whole && is_digits(digits)).then_some(digits)
    }

    /// What it says as a cell of a matrix: `1` and `true` are a queen.
    pub fn bit(self) -> Option<bool> {
        match self.digits() {
            Some("0") => Some(false),
            Some("1") => Some(true),
            _ => (self.is("true") || self.is("false")).then(|| self.is("true")),
        }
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
