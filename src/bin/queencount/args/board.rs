//! The BOARD argument: a size, a range of sizes, or a file.

use std::ops::RangeInclusive;
use std::path::Path;

use queencount::Board;

use super::number::{is_number, number};
use crate::failure::{Failure, Result};

pub enum BoardArg<'a> {
    Size(Board),
    Range(RangeInclusive<u64>),
    File(&'a Path),
}

impl<'a> BoardArg<'a> {
    pub fn parse(arg: &'a Path) -> Result<Self> {
        let text = arg.to_str().unwrap_or_default();
        if is_number(text) {
            let side = number(text)?;
            Ok(Self::Size(Board::new(side, side)?))
        } else if let Some((rows, cols)) = numbers(text.split_once(['x', 'X', '×']))? {
            Ok(Self::Size(Board::new(rows, cols)?))
        } else if let Some((first, last)) = range(text)? {
            if first > last {
                return Err(Failure::input(format_args!("the range {text} runs backwards")));
            }
            // A range that ends beyond the largest board is refused now, not when it gets there.
            Board::new(last, last)?;
            Ok(Self::Range(first..=last))
        } else {
            Ok(Self::File(arg))
        }
    }
}

pub fn is_range(arg: &Path) -> bool {
    matches!(BoardArg::parse(arg), Ok(BoardArg::Range(_)))
}

fn range(text: &str) -> Result<Option<(u64, u64)>> {
    numbers(text.split_once(".."))
}

fn numbers(halves: Option<(&str, &str)>) -> Result<Option<(u64, u64)>> {
    let halves = halves.filter(|(left, right)| is_number(left) && is_number(right));
    halves.map(|(left, right)| Ok((number(left)?, number(right)?))).transpose()
}
