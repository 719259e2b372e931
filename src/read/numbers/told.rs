//! What a user can say of bare numbers, and the one form that is read only when told.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::problem::Square;
use crate::read::lines::Line;
use crate::read::position::{Position, SquareList};
use crate::read::scanner::Scanner;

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
    /// In a board file, a block of lines has 1 for a free square, and 0 for a blocked one.
    Free,
    /// As `Free`, where 1 is a blocked square.
    Blocked,
}

impl Numbers {
    /// Every notation.
    pub const ALL: &[Self] = {
        use Numbers::*;
        &[Columns, Columns0, Digits, Digits0, Matrix, Pairs, Pairs0, Free, Blocked]
    };

    /// Its name, such as `columns0`.
    pub fn name(self) -> &'static str {
        ["columns", "columns0", "digits", "digits0", "matrix", "pairs", "pairs0", "free", "blocked"]
            [self as usize]
    }

    /// The number of the top row, and of the left column.
    pub(super) fn base(self) -> u64 {
        u64::from(!matches!(self, Self::Columns0 | Self::Digits0 | Self::Pairs0))
    }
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

/// The judges' form of a board: a `head` line `n m`, and then its m holes.
pub fn holes(scanner: &mut Scanner<impl Read>, head: &Line, told: Numbers) -> Result<Position> {
    let expected = "expected the side and the number of holes, as in \"8 3\", above the pairs";
    let [n, m] = head.size().and(head.exactly()).ok_or_else(|| head.error(expected))?;
    let (side, promised, what) = (n.by(n)?.rows(), m.number()?, told.name());
    let mut listed = SquareList { size: Some((side, side)), ..SquareList::at(head.number) };
    for found in 0..promised {
        let short = || m.error(format!("{promised} holes are announced, but {found} follow"));
        let line = scanner.read_data(|_| true)?.ok_or_else(short)?;
        let no_pair = || line.error("a hole is two numbers: its row and its column");
        let [row, col] = line.exactly().ok_or_else(no_pair)?;
        let [row, col] = [row, col].map(|word| word.index(side, told.base(), what));
        listed.blocked.push(Square::new(row?, col?));
    }
    listed.finish()
}
