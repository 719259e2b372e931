//! Squares as people name them.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::problem::{Board, Square};

/// `b4` as in chess, or `r5c2` from the top left. It reads and prints as that name.
///
/// A name becomes a square only on a board, since ranks count from the bottom.
///
/// ```
/// use queencount::{Board, Square, SquareName};
///
/// assert_eq!("b4".parse::<SquareName>()?.on(&Board::new(8, 8)?)?, Square::new(4, 1));
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SquareName {
    /// For a chess name, the row is the rank, from 0 at the bottom.
    pub(crate) square: Square,
    pub(crate) is_chess: bool,
}

impl SquareName {
    /// The square that it names on `board`.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::ErrorKind::Input) if it is off the board.
    pub fn on(self, board: &Board) -> Result<Square> {
        let (rows, cols, square) = (board.rows(), board.cols(), self.square);
        if square.row() >= rows || square.col() >= cols {
            return Err(Error::input(format!("{self} is off the {rows}x{cols} board")));
        }
        Ok(if self.is_chess { Square::new(rows - 1 - square.row(), square.col()) } else { square })
    }

    /// As `from_str`, at no cost for a word that is no name.
    pub(crate) fn of(name: &str) -> Option<Self> {
        let from_one = |digits: &str| {
            let number = digits.parse::<u64>().ok().filter(|_| !digits.starts_with('+'));
            number.filter(|&number| number <= Board::MAX_SIDE)?.checked_sub(1)
        };
        let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
        let (row, col, is_chess) = match name[1..].split_once(['c', 'C']) {
            Some((row, col)) if letter == b'r' => (row, from_one(col)?, false),
            _ => (&name[1..], u64::from(letter - b'a'), true),
        };
        Some(Self { square: Square::new(from_one(row)?, col), is_chess })
    }
}

impl FromStr for SquareName {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let forms = "write b4, as in chess, or r5c2, counted from 1 at the top left";
        Self::of(name.trim()).ok_or_else(|| Error::input(forms))
    }
}

impl fmt::Display for SquareName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_chess {
            return self.square.fmt(f);
        }
        write!(f, "{}{}", char::from(b'a' + self.square.col() as u8), self.square.row() + 1)
    }
}
