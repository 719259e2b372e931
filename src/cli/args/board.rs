//! The BOARD argument: a size, a range of sizes, or a file.

use std::ops::RangeInclusive;
use std::path::Path;

use crate::Board;

use super::number::{is_number, number};
use crate::cli::failure::{Failure, Result};

pub enum BoardArg<'a> {
    Size(Board),
    Range(Varying, RangeInclusive<u64>),
    File(&'a Path),
}

/// Which side a range is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Varying {
    Both,
    Rows { cols: u64 },
    Cols { rows: u64 },
}

impl Varying {
    pub fn board(self, side: u64) -> Result<Board> {
        Ok(match self {
            Self::Both => Board::new(side, side),
            Self::Rows { cols } => Board::new(side, cols),
            Self::Cols { rows } => Board::new(rows, side),
        }?)
    }
}

impl<'a> BoardArg<'a> {
    pub fn parse(arg: &'a Path) -> Result<Self> {
        let text = arg.to_str().unwrap_or_default();
        let sides: Vec<_> = text.splitn(2, ['x', 'X', '×']).collect();
        if !sides.iter().all(|side| side.splitn(2, "..").all(is_number)) {
            return Ok(Self::File(arg));
        }
        let ranges: Vec<_> = sides.iter().map(|side| side.split_once("..")).collect();
        let (rows, cols) = (sides[0], sides[sides.len() - 1]);
        let (varying, (first, last)) = match ranges[..] {
            [Some(ends)] => (Varying::Both, ends),
            [Some(ends), None] => (Varying::Rows { cols: number(cols)? }, ends),
            [None, Some(ends)] => (Varying::Cols { rows: number(rows)? }, ends),
            [Some(_), Some(_)] => {
                return Err(Failure::input(format_args!("{text} has two ranges; one is the most")));
            }
            _ => return Ok(Self::Size(Board::new(number(rows)?, number(cols)?)?)),
        };
        let (first, last) = (number(first)?, number(last)?);
        if first > last {
            return Err(Failure::input(format_args!("the range {text} runs backwards")));
        }
        // A range that ends beyond the largest board is refused now, not when it gets there.
        varying.board(last)?;
        Ok(Self::Range(varying, first..=last))
    }
}
