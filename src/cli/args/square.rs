//! Squares as `--block` and `--place` name them.

use std::fmt;
use std::str::FromStr;

use crate::{Board, Square};

use super::number::number;
use crate::cli::failure::{Failure, Result};

/// A name becomes a square only on a board, since ranks count from the bottom. All are from 0.
#[derive(Clone, Copy)]
pub enum SquareName {
    Chess { file: u8, rank: u64 },
    FromTop(Square),
}

impl SquareName {
    pub fn on(self, board: &Board) -> Result<Square> {
        let (rows, cols) = (board.rows(), board.cols());
        match self {
            Self::FromTop(square) => Ok(square),
            Self::Chess { file, rank } if rank < rows && u64::from(file) < cols => {
                Ok(Square::new(rows - 1 - rank, file.into()))
            }
            Self::Chess { .. } => {
                Err(Failure::input(format_args!("{self} is off the {rows}x{cols} board")))
            }
        }
    }

    fn parse(name: &str) -> Option<Self> {
        if let Ok(square) = name.parse() {
            return Some(Self::FromTop(square));
        }
        let letter = name.bytes().next().filter(u8::is_ascii_lowercase)?;
        Some(Self::Chess { file: letter - b'a', rank: number(&name[1..]).ok()?.checked_sub(1)? })
    }
}

impl FromStr for SquareName {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::parse(&name.trim().to_ascii_lowercase())
            .ok_or("write b4, as in chess, or r5c2, counted from 1 at the top left")
    }
}

impl fmt::Display for SquareName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Chess { file, rank } => write!(f, "{}{}", char::from(b'a' + file), rank + 1),
            Self::FromTop(square) => square.fmt(f),
        }
    }
}
