//! Bare numbers, which do not say what they mean.

pub(super) mod blocks;
pub(super) mod guess;
pub(super) mod rivals;

use std::fmt;
use std::str::FromStr;

use super::lines::Line;
use super::position::SquareList;
use super::words::{Word, is_digits};
use crate::error::{Error, Result};
use crate::problem::{Board, Square};

/// What bare numbers in a file mean. It prints and parses as the value of `--as`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Numbers {
    /// A line has each row's column: from 1, with 0 for an empty row.
    Columns,
    /// A line has each row's column: from 0, with -1 for an empty row.
    Columns0,
    /// A line has a digit from 1 for each row, as in `15863724`.
    Digits,
    /// A line has a digit from 0 for each row, as in `04752613`.
    Digits0,
    /// A block of lines has 1 for a queen, and 0 elsewhere.
    Matrix,
    /// A block of lines has `row column` for each queen, from 1, under an optional size.
    /// In a board file, a line `n m` and m such lines give the holes of an n x n board.
    Pairs,
    /// As `Pairs`, from 0.
    Pairs0,
}

impl Numbers {
    /// Every notation.
    pub const ALL: &[Self] = &[
        Self::Columns,
        Self::Columns0,
        Self::Digits,
        Self::Digits0,
        Self::Matrix,
        Self::Pairs,
        Self::Pairs0,
    ];

    /// Its name, such as `columns0`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Columns => "columns",
            Self::Columns0 => "columns0",
            Self::Digits => "digits",
            Self::Digits0 => "digits0",
            Self::Matrix => "matrix",
            Self::Pairs => "pairs",
            Self::Pairs0 => "pairs0",
        }
    }

    /// The number of the top row, and of the left column.
    fn first(self) -> u64 {
        u64::from(!matches!(self, Self::Columns0 | Self::Digits0 | Self::Pairs0))
    }

    /// A row or a column, from 0.
    fn index(self, word: Word) -> Result<u64> {
        let zero =
            || word.error(format_args!("--as {self} counts from 1; --as {self}0 counts from 0"));
        let index = word.number()?.checked_sub(self.first()).ok_or_else(zero)?;
        // Diagonals are told apart only on a board that could exist.
        Board::new(1, index.saturating_add(1)).map_err(|error| word.locate(error))?;
        Ok(index)
    }

    /// Reads a line in one of the notations that give a column for each row.
    pub(super) fn read_line(self, line: &Line) -> Result<SquareList> {
        if let Some(gap) = line.gap() {
            return Err(
                gap.error("this cell is empty: fill every cell, with 0 for a row without a queen")
            );
        }
        let (mut listed, mut row) = (SquareList::at(line), 0);
        let mut take = |word: Word| -> Result<()> {
            let is_empty = match self {
                Self::Columns => word.number()? == 0,
                _ => word.is("-1"),
            };
            if !is_empty {
                listed.queens.push(Square::new(row, self.index(word)?));
            }
            row += 1;
            Ok(())
        };
        let is_spaced = line.words().nth(1).is_some();
        for word in line.words() {
            if matches!(self, Self::Columns | Self::Columns0) || word.text.len() == 1 {
                take(word)?;
            } else if is_spaced || !is_digits(word.text) {
                return Err(word.error(format_args!(
                    "--as {self} takes one run of digits on a line, not {word}"
                )));
            } else {
                signs(line, word).try_for_each(&mut take)?;
            }
        }
        listed.length = Some(row);
        Ok(listed)
    }
}

/// Each character of a word, as a word.
fn signs<'a>(line: &'a Line, word: Word<'a>) -> impl Iterator<Item = Word<'a>> {
    word.text.split_inclusive(|_| true).map(|sign| line.word(sign))
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Numbers {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let unknown = || Error::input(format!("{name:?} is not a notation for numbers"));
        Self::ALL.iter().copied().find(|numbers| numbers.name() == name).ok_or_else(unknown)
    }
}
