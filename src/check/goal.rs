//! What placements must be, where each may bring its own size.

use std::ops::RangeInclusive;

use super::name::SquareName;
use crate::error::{Error, Result};
use crate::problem::{Board, Piece, Problem, Queens, Surface};

/// Rows and columns.
pub(crate) type Sides = (u64, u64);

/// A number of queens, which may depend on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Amount {
    /// This many.
    Exactly(u64),
    /// This many fewer than the shorter side is long: `SideLess(1)` is the K of `n-1`.
    SideLess(u64),
}

impl Amount {
    /// The number on a board of this size.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::ErrorKind::Input) if it is below 0.
    pub fn on(self, rows: u64, cols: u64) -> Result<u64> {
        match self {
            Self::Exactly(k) => Ok(k),
            Self::SideLess(less) => rows.min(cols).checked_sub(less).ok_or_else(|| {
                Error::input(format!("K = n-{less} is below 0 on the {rows}x{cols} board"))
            }),
        }
    }
}

/// A [`Problem`] with parts left open. By default it asks for a solution: n queens on n x n.
#[derive(Clone, Debug, Default)]
pub(crate) struct Goal {
    pub board: Option<Board>,
    pub size: Option<Sides>,
    pub piece: Option<Piece>,
    pub surface: Option<Surface>,
    pub blocked: Vec<SquareName>,
    pub placed: Vec<SquareName>,
    /// The fewest queens and the most.
    pub queens: Option<[Amount; 2]>,
    /// `Max` or `Min`, which singles out one of those numbers.
    pub extreme: Option<Queens>,
    pub is_maximal: bool,
}

impl Goal {
    /// Any number of queens.
    pub const ANY: [Amount; 2] = [Amount::Exactly(0), Amount::Exactly(u64::MAX)];

    /// The size that every placement has, if one was given.
    pub fn size(&self) -> Option<Sides> {
        self.size.or(self.board.as_ref().map(|board| (board.rows(), board.cols())))
    }

    /// The size of a placement that shows this one of its own.
    pub fn admit(&self, own: Sides) -> Result<Sides> {
        let (rows, cols) = own;
        let fault = match self.size() {
            Some(given) if given != own => format!("the size given is {}x{}", given.0, given.1),
            None if rows != cols && self.queens.is_none() => {
                format!("a solution needs a square one: for a rectangle, give --size {rows}x{cols}")
            }
            _ => return Ok(own),
        };
        Err(Error::input(format!("this board is {rows}x{cols}, but {fault}")))
    }

    pub fn ks(&self, (rows, cols): Sides) -> Result<RangeInclusive<u64>> {
        let [fewest, most] = self.queens.unwrap_or([Amount::SideLess(0); 2]);
        let (fewest, most) = (fewest.on(rows, cols)?, most.on(rows, cols)?);
        if fewest > most {
            let message = format!("the range of K runs backwards, from {fewest} to {most}");
            return Err(Error::input(message));
        }
        Ok(fewest..=most)
    }

    /// Whether K is one number, and no less than this shorter side.
    pub fn fills(&self, side: u64) -> bool {
        self.ks((side, side)).is_ok_and(|ks| ks.start() == ks.end() && *ks.start() >= side)
    }

    /// Whether the verdict on `count` queens that reach across `span` squares would hold on a
    /// larger board too, or they leave no doubt that it is no larger.
    pub fn needs_no_size(&self, count: u64, span: u64) -> bool {
        let has_edges = self.surface.unwrap_or_default() == Surface::Plane;
        let has_marks = !self.blocked.is_empty() || !self.placed.is_empty();
        let is_fixed = |amount: &Amount| matches!(amount, Amount::Exactly(_));
        match self.queens {
            _ if self.fills(span) => has_edges || count >= span,
            _ if self.is_maximal || self.extreme.is_some() => false,
            queens => has_edges && !has_marks && queens.iter().flatten().all(is_fixed),
        }
    }

    /// Gives a board the piece and the surface that were named.
    pub fn dress(&self, board: Board) -> Board {
        let board = self.piece.into_iter().fold(board, Board::with_piece);
        self.surface.into_iter().fold(board, Board::with_surface)
    }

    /// The value of K that a placement of `count` queens is held to: the nearest.
    pub fn queens_for(&self, size: Sides, count: u64) -> Result<Queens> {
        if self.queens == Some(Self::ANY) {
            return Ok(self.extreme.unwrap_or(Queens::All));
        }
        self.ks(size).map(|ks| Queens::Exactly(count.clamp(*ks.start(), *ks.end())))
    }

    pub fn problem(&self, (rows, cols): Sides, queens: Queens) -> Result<Problem> {
        let board = self.board.clone().map_or_else(|| Board::new(rows, cols), Ok)?;
        if (board.rows(), board.cols()) != (rows, cols) {
            let own = format!("{}x{}", board.rows(), board.cols());
            return Err(Error::input(format!("the board is {own}, but the size is {rows}x{cols}")));
        }
        let mut board = self.dress(board);
        self.blocked.iter().try_for_each(|name| board.block(name.on(&board)?))?;
        self.placed.iter().try_for_each(|name| board.place(name.on(&board)?))?;
        Ok(self.on(board, queens))
    }

    /// The problem on a board that is dressed and marked already.
    pub fn on(&self, board: Board, queens: Queens) -> Problem {
        let problem = Problem::new(board, queens);
        if self.is_maximal { problem.maximal() } else { problem }
    }
}
