//! One square of a board.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// A square, counted from 0 at the top left. It prints and parses counted from 1, as in `r5c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: u64,
    col: u64,
}

impl Square {
    /// The square in this row and column, both from 0.
    #[inline]
    pub const fn new(row: u64, col: u64) -> Self {
        Self { row, col }
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn row(self) -> u64 {
        self.row
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn col(self) -> u64 {
        self.col
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", u128::from(self.row) + 1, u128::from(self.col) + 1)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let from_one = |digits: &str| {
            digits.parse::<u64>().ok().filter(|_| !digits.starts_with('+'))?.checked_sub(1)
        };
        let parts = name.strip_prefix('r').and_then(|rest| rest.split_once('c'));
        let square = parts.and_then(|(row, col)| Some(Self::new(from_one(row)?, from_one(col)?)));
        square.ok_or_else(|| Error::input(format!("{name:?} is not a square")))
    }
}
