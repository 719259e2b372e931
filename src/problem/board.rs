//! A board as users give it.

use std::fmt;

use super::{Piece, Rules, Square, SquareSet, Symmetry, Variant};
use crate::error::{Error, Result};

/// A rectangle, with any blocked squares and placed queens. Attacks pass over blocked squares.
///
/// ```
/// use queencount::{Board, Square};
///
/// let mut board = Board::new(8, 8)?;
/// board.block(Square::new(0, 0))?;
/// board.place(Square::new(4, 1))?;
/// assert!(board.place(Square::new(0, 0)).is_err());
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: u64,
    cols: u64,
    blocked: SquareSet,
    placed: SquareSet,
    variant: Variant,
}

impl Board {
    /// The longest side that a board may have. Twice this still fits in an `i64`.
    pub(crate) const MAX_SIDE: u64 = 1_000_000_000_000_000_000;

    /// A plain board. A side of 0 gives an empty one, with one placement, of no queens.
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) for a side above 10<sup>18</sup>.
    pub fn new(rows: u64, cols: u64) -> Result<Self> {
        if rows.max(cols) > Self::MAX_SIDE {
            let side = rows.max(cols);
            return Err(Error::out_of_reach(format!(
                "a side of {side} is over the limit of 10^18"
            )));
        }
        let (blocked, placed) = (SquareSet::new(cols), SquareSet::new(cols));
        Ok(Self { rows, cols, blocked, placed, variant: Variant::CLASSIC })
    }

    /// The same board with its opposite edges joined. A diagonal then runs on until it closes.
    #[must_use]
    pub fn torus(self) -> Self {
        Self { variant: Variant { is_torus: true, ..self.variant }, ..self }
    }

    /// The same board for another piece, which the placed queens become too.
    #[must_use]
    pub fn with_piece(self, piece: Piece) -> Self {
        Self { variant: Variant { piece, ..self.variant }, ..self }
    }

    /// Keeps queens off a square.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::ErrorKind::Input) if the square is off the board or holds a queen.
    pub fn block(&mut self, square: Square) -> Result<()> {
        self.admit(square, &self.placed)?;
        self.blocked.insert(square);
        Ok(())
    }

    /// Puts a queen on a square, in every placement.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::ErrorKind::Input) if the square is off the board or blocked.
    pub fn place(&mut self, square: Square) -> Result<()> {
        self.admit(square, &self.blocked)?;
        self.placed.insert(square);
        Ok(())
    }

    fn admit(&self, square: Square, taken: &SquareSet) -> Result<()> {
        let Self { rows, cols, .. } = *self;
        if square.row() >= rows || square.col() >= cols {
            Err(Error::input(format!("{square} is off the {rows}x{cols} board")))
        } else if taken.contains(square) {
            Err(Error::input(format!("{square} cannot both be blocked and hold a queen")))
        } else {
            Ok(())
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> u64 {
        self.cols
    }

    /// Whether its opposite edges are [joined](Self::torus).
    pub fn is_torus(&self) -> bool {
        self.variant.is_torus
    }

    /// The piece that stands on it.
    pub fn piece(&self) -> Piece {
        self.variant.piece
    }

    /// The blocked squares, in reading order.
    pub fn blocked(&self) -> impl ExactSizeIterator<Item = Square> {
        self.blocked.iter()
    }

    /// The placed queens, in reading order.
    pub fn placed(&self) -> impl ExactSizeIterator<Item = Square> {
        self.placed.iter()
    }

    /// Whether a square is on the board and blocked.
    pub fn is_blocked(&self, square: Square) -> bool {
        square.col() < self.cols && self.blocked.contains(square)
    }

    /// Whether a square is on the board and holds a placed queen.
    pub fn is_placed(&self, square: Square) -> bool {
        square.col() < self.cols && self.placed.contains(square)
    }

    /// The first two placed queens that attack each other, if any do. Every count is then 0.
    pub fn attack(&self) -> Option<(Square, Square)> {
        self.rules().first_attack(self.placed())
    }

    pub(crate) fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    pub(crate) fn variant(&self) -> Variant {
        self.variant
    }

    pub(crate) fn rules(&self) -> Rules {
        Rules::new(self.variant, self.rows, self.cols)
    }

    pub(crate) fn shorter_side(&self) -> u64 {
        self.rows.min(self.cols)
    }

    /// The turns and mirrors that the board [has](Self::has), the identity among them.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::ALL.into_iter().filter(|&symmetry| self.has(symmetry)).collect()
    }

    /// Whether `symmetry` keeps the shape, the moves, the blocked squares and the placed queens.
    pub(crate) fn has(&self, symmetry: Symmetry) -> bool {
        let keeps = |squares: &SquareSet| {
            squares.iter().all(|s| squares.contains(symmetry.apply(s, self.rows, self.cols)))
        };
        let fits = symmetry.fits(self.rows, self.cols) && self.variant.has(symmetry);
        fits && keeps(&self.blocked) && keeps(&self.placed)
    }
}

/// The size and the marked squares on one line, which suits a board of any size. With `{:#}`, a
/// grid that [reads back](crate::read::boards) as a board file.
///
/// ```
/// use queencount::{Board, Square};
///
/// let mut board = Board::new(2, 3)?;
/// board.block(Square::new(0, 2))?;
/// board.place(Square::new(1, 0))?;
/// assert_eq!(board.to_string(), "2x3, blocked r1c3, placed r2c1");
/// assert_eq!(format!("{board:#}"), ". . #\nQ . .\n");
/// # Ok::<(), queencount::Error>(())
/// ```
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            let row = |row| (0..self.cols).map(move |col| Square::new(row, col));
            return (0..self.rows).flat_map(row).try_for_each(|square| {
                let unless_queen = if self.is_blocked(square) { '#' } else { '.' };
                let cell = if self.is_placed(square) { 'Q' } else { unless_queen };
                write!(f, "{cell}{}", if square.col() + 1 < self.cols { ' ' } else { '\n' })
            });
        }
        write!(f, "{}x{}", self.rows, self.cols)?;
        if !self.variant.is_classic() {
            write!(f, ", {}", self.variant)?;
        }
        for (name, squares) in [("blocked", &self.blocked), ("placed", &self.placed)] {
            if squares.len() > 0 {
                write!(f, ", {name}")?;
            }
            squares.iter().try_for_each(|square| write!(f, " {square}"))?;
        }
        Ok(())
    }
}
