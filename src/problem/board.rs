//! A board as users give it.

use std::fmt;

use super::{Piece, Regions, Rules, Square, SquareSet, Surface, Symmetry};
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
    rules: Rules,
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
        let rules = Rules::new(Piece::Queen, Surface::Plane, [rows, cols], &[]);
        Ok(Self { rows, cols, blocked, placed, rules })
    }

    /// The same board with its opposite edges joined. A diagonal then runs on until it closes.
    #[must_use]
    pub fn torus(self) -> Self {
        self.with_surface(Surface::Torus)
    }

    /// The same board with its left and right edges joined.
    #[must_use]
    pub fn cylinder(self) -> Self {
        self.with_surface(Surface::Cylinder)
    }

    /// The same board on another surface.
    #[must_use]
    pub fn with_surface(self, surface: Surface) -> Self {
        let (piece, regions) = (self.piece(), self.regions().cloned());
        self.ruled(piece, surface, regions.as_slice())
    }

    /// The same board for another piece, which the placed queens become too.
    #[must_use]
    pub fn with_piece(self, piece: Piece) -> Self {
        let (surface, regions) = (self.surface(), self.regions().cloned());
        self.ruled(piece, surface, regions.as_slice())
    }

    /// The same board and piece, where each of these regions holds one queen at most. For the daily
    /// puzzle, whose piece is [`Piece::RookKing`], there is `Board::from(regions)`.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::ErrorKind::Input) if the regions are of another size.
    pub fn with_regions(self, regions: Regions) -> Result<Self> {
        let (piece, surface, (rows, cols)) = (self.piece(), self.surface(), regions.size());
        if (rows, cols) != (self.rows, self.cols) {
            let board = format!("{}x{}", self.rows, self.cols);
            return Err(Error::input(format!(
                "the regions are {rows}x{cols}, but the board is {board}"
            )));
        }
        Ok(self.ruled(piece, surface, &[regions]))
    }

    pub(super) fn ruled(self, piece: Piece, surface: Surface, regions: &[Regions]) -> Self {
        Self { rules: Rules::new(piece, surface, [self.rows, self.cols], regions), ..self }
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
        self.surface() == Surface::Torus
    }

    /// Which of its edges are joined.
    pub fn surface(&self) -> Surface {
        self.rules.surface()
    }

    /// Its regions, if it has any.
    pub fn regions(&self) -> Option<&Regions> {
        self.rules.regions().next()
    }

    /// The piece that stands on it.
    pub fn piece(&self) -> Piece {
        self.rules.piece()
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

    /// Whether a queen on one square attacks the other, by this board's piece, surface and regions.
    /// Its marks play no part. She attacks neither her own square nor any off the board.
    ///
    /// ```
    /// use queencount::{Board, Square};
    ///
    /// let (board, corner) = (Board::new(3, 3)?, Square::new(0, 0));
    /// assert!(board.attacks(corner, Square::new(2, 2)));
    /// assert!(!board.attacks(corner, corner) && !board.attacks(corner, Square::new(3, 3)));
    /// assert!(!board.attacks(corner, Square::new(1, 2)));
    /// assert!(board.torus().attacks(corner, Square::new(1, 2)));
    /// # Ok::<(), queencount::Error>(())
    /// ```
    pub fn attacks(&self, queen: Square, square: Square) -> bool {
        let is_on = |square: Square| square.row() < self.rows && square.col() < self.cols;
        is_on(queen) && is_on(square) && queen != square && self.rules.clash(queen, square)
    }

    /// The first two placed queens that attack each other, if any do. Every count is then 0.
    pub fn attack(&self) -> Option<(Square, Square)> {
        self.rules.first_attack(&Vec::from_iter(self.placed()))
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn shorter_side(&self) -> u64 {
        self.rows.min(self.cols)
    }

    /// The turns and mirrors that the board [has](Self::has), the identity among them.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::ALL.into_iter().filter(|&symmetry| self.has(symmetry)).collect()
    }

    /// Whether `symmetry` keeps the rules, the blocked squares and the placed queens.
    pub(crate) fn has(&self, symmetry: Symmetry) -> bool {
        let keeps = |squares: &SquareSet| {
            squares.iter().all(|s| squares.contains(symmetry.apply(s, self.rows, self.cols)))
        };
        self.rules.has(symmetry) && keeps(&self.blocked) && keeps(&self.placed)
    }
}

/// The daily puzzle Queens, or Star Battle with one star: [`Piece::RookKing`] in these regions.
impl From<Regions> for Board {
    fn from(regions: Regions) -> Self {
        let (rows, cols) = regions.size();
        let board = Self::new(rows, cols).expect("regions are far smaller than the limit");
        board.ruled(Piece::RookKing, Surface::Plane, &[regions])
    }
}

/// The size and the marked squares on one line, which suits a board of any size. With `{:#}`, a
/// grid that [reads back](crate::read::Settings::boards) as a board file.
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
        if !self.rules.is_classic() {
            write!(f, ", {}", self.rules)?;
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
