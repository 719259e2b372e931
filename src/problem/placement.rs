//! One placement of queens.

use std::fmt;

use super::{Board, Square};
use crate::error::{Error, Result};

/// Queens on a board, as [listed](crate::list()) or as [read](crate::read::Settings::check) from a
/// file. [`Problem::check`](crate::Problem::check) judges one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    queens: Vec<Square>,
}

impl Placement {
    /// `queens` come in reading order.
    pub(crate) fn new(queens: Vec<Square>) -> Self {
        debug_assert!(queens.is_sorted());
        Self { queens }
    }

    /// Queens on these squares, in any order. They may [attack](Self::attack_on) each other.
    ///
    /// ```
    /// use queencount::{Placement, Square};
    ///
    /// let placement = Placement::from_squares([Square::new(1, 3), Square::new(0, 1)])?;
    /// assert_eq!(placement.to_string(), "r1c2 r2c4");
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Input`](crate::ErrorKind::Input) for a square that is given twice, or is on no board.
    pub fn from_squares(squares: impl IntoIterator<Item = Square>) -> Result<Self> {
        let mut queens: Vec<_> = squares.into_iter().collect();
        queens.sort_unstable();
        if let Some(far) = queens.iter().find(|q| q.row().max(q.col()) >= Board::MAX_SIDE) {
            return Err(Error::input(format!("{far} is off the largest board")));
        }
        match queens.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Error::input(format!("{} is given twice", pair[0]))),
            None => Ok(Self { queens }),
        }
    }

    /// The queens, in reading order.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The first queen in reading order that an earlier one attacks, after that attacker, by the
    /// rules of `board`. Its blocked squares and placed queens play no part. It takes linear time.
    ///
    /// ```
    /// use queencount::{Board, Piece, Placement, Square};
    ///
    /// let [one, other] = [Square::new(0, 0), Square::new(1, 2)];
    /// let placement = Placement::from_squares([one, other])?;
    /// let attack = |board| placement.attack_on(&board);
    /// assert_eq!(attack(Board::new(3, 3)?)?, None);
    /// assert_eq!(attack(Board::new(3, 3)?.torus())?, Some((one, other)));
    /// assert_eq!(attack(Board::new(3, 3)?.with_piece(Piece::Amazon))?, Some((one, other)));
    /// assert!(attack(Board::new(2, 2)?).is_err());
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Input`](crate::ErrorKind::Input) for a queen who is off the board.
    pub fn attack_on(&self, board: &Board) -> Result<Option<(Square, Square)>> {
        let (rows, cols) = (board.rows(), board.cols());
        match self.queens.iter().find(|queen| queen.row() >= rows || queen.col() >= cols) {
            Some(off) => Err(Error::input(format!("{off} is off the {rows}x{cols} board"))),
            None => Ok(board.rules().first_attack(&self.queens)),
        }
    }
}

/// The queens' squares in reading order, as in `r1c2 r2c4`.
impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.queens
            .iter()
            .enumerate()
            .try_for_each(|(index, queen)| write!(f, "{}{queen}", if index > 0 { " " } else { "" }))
    }
}
