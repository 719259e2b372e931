//! What to count: boards as users give them, the rules, and the areas that methods count on.

mod area;
mod attack_table;
mod board;
mod family;
mod line_rules;
mod motion;
mod motions;
mod occupancy;
mod piece;
mod placement;
mod regions;
mod rules;
mod square;
mod square_set;
mod step;
mod sums;
mod surface;
mod symmetry;
mod unattacked;

use std::fmt;
use std::ops::RangeInclusive;

pub(crate) use area::Area;
pub(crate) use attack_table::{AttackTable, Place};
pub use board::Board;
pub(crate) use line_rules::LineRules;
pub(crate) use motion::Motion;
pub(crate) use occupancy::Occupancy;
pub use piece::Piece;
pub use placement::Placement;
pub use regions::Regions;
pub(crate) use rules::{Rules, Spot};
pub use square::Square;
pub(crate) use square_set::SquareSet;
pub(crate) use step::{Direction, Step};
pub use surface::Surface;
pub(crate) use symmetry::Symmetry;
pub use symmetry::Turn;

use crate::error::{Error, Result};

/// How many queens stand on the board, placed ones included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Queens {
    /// This many. Above the board's shorter side the count is 0.
    Exactly(u64),
    /// Each number from 0 to the shorter side.
    All,
    /// As `All`, where only the [sum](crate::Counts::total) is to be shown.
    Total,
    /// The most that have a placement. The counts hold that k alone; 0, if there is no placement.
    Max,
    /// As `Max`, for the fewest. It needs a [maximal](Problem::maximal) problem.
    Min,
}

impl fmt::Display for Queens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(k) => k.fmt(f),
            Self::All => f.pad("all"),
            Self::Total => f.pad("total"),
            Self::Max => f.pad("max"),
            Self::Min => f.pad("min"),
        }
    }
}

/// A board and a number of queens.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    board: Board,
    queens: Queens,
    /// What `Max` or `Min` stands for, once that is found.
    resolved: Option<u64>,
    maximal: bool,
    unique: bool,
    turn: Option<Turn>,
}

impl Problem {
    /// The problem of counting every placement of `queens` on `board`.
    pub fn new(board: Board, queens: Queens) -> Self {
        Self { board, queens, resolved: None, maximal: false, unique: false, turn: None }
    }

    /// The same board and conditions, for another number of queens.
    #[must_use]
    pub fn with_queens(&self, queens: Queens) -> Self {
        Self { queens, resolved: None, ..self.clone() }
    }

    /// Counts only the placements that leave no free square unattacked, so that no queen can be
    /// added. A blocked square need not be attacked.
    ///
    /// If it is [symmetric](Self::symmetric) too, the turn must keep the board's rules and blocked
    /// squares, or the problem is an [`Input`](crate::ErrorKind::Input) error when it is used.
    ///
    /// ```
    /// use queencount::{Board, Counter, Problem, Queens};
    ///
    /// let problem = Problem::new(Board::new(8, 8)?, Queens::All).maximal();
    /// assert_eq!(Counter::new().plan(&problem)?.run()?.total(), 10_188.into());
    /// # Ok::<(), queencount::Error>(())
    /// ```
    #[must_use]
    pub fn maximal(self) -> Self {
        Self { maximal: true, ..self }
    }

    /// Counts once the placements that the board's own symmetries map onto each other: the turns
    /// and mirrors, and the shifts where edges are joined, that keep its moves, regions, holes and
    /// placed queens.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Counts only the placements that this turn maps onto themselves. A quarter turn of a cylinder
    /// or an oblong is an [`Input`](crate::ErrorKind::Input) error when the problem is used.
    #[must_use]
    pub fn symmetric(self, turn: Turn) -> Self {
        Self { turn: Some(turn), ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of queens.
    pub fn queens(&self) -> Queens {
        self.queens
    }

    /// The number of queens, if it is one number: as given, or as [resolved](crate::Counter::resolve).
    pub fn k(&self) -> Option<u64> {
        if let Queens::Exactly(k) = self.queens { Some(k) } else { self.resolved }
    }

    /// Whether it asks for [maximal](Problem::maximal) placements.
    pub fn is_maximal(&self) -> bool {
        self.maximal
    }

    /// Whether it asks for [classes](Problem::unique) of placements.
    pub fn is_unique(&self) -> bool {
        self.unique
    }

    /// The turn that the placements must be [symmetric](Problem::symmetric) under.
    pub fn turn(&self) -> Option<Turn> {
        self.turn
    }

    /// The values of k that the answer holds.
    pub(crate) fn ks(&self) -> RangeInclusive<u64> {
        self.k().map_or(0..=self.board.shorter_side(), |k| k..=k)
    }

    /// Whether it is for `Max` or `Min`, and that number is still to be found.
    pub(crate) fn is_unresolved(&self) -> bool {
        matches!(self.queens, Queens::Max | Queens::Min) && self.resolved.is_none()
    }

    pub(crate) fn resolved(self, k: u64) -> Self {
        Self { resolved: Some(k), ..self }
    }

    /// The same placements, each for itself and not by classes.
    pub(crate) fn all_members(self) -> Self {
        Self { unique: false, ..self }
    }

    /// The same problem without that condition.
    pub(crate) fn not_only_maximal(self) -> Self {
        Self { maximal: false, ..self }
    }

    /// Whether being maximal may rule out a placement. It cannot if there is no room for a larger.
    pub(crate) fn needs_cover(&self) -> bool {
        let is_largest = self.queens == Queens::Max && self.turn.is_none();
        self.maximal && !is_largest && *self.ks().start() < self.board.rules().most_queens()
    }

    /// Fails if its conditions do not go together.
    pub(crate) fn check_conditions(&self) -> Result<()> {
        let board = &self.board;
        if self.queens == Queens::Min && !self.maximal {
            return Err(Error::input("min needs --maximal: otherwise no queens at all will do"));
        }
        // Such a square or attack would have no image, and the search goes by whole orbits.
        let keeps = |turn: Symmetry| {
            let image = |square| turn.apply(square, board.rows(), board.cols());
            board.rules().has(turn) && board.blocked().all(|s| board.is_blocked(image(s)))
        };
        match self.turn {
            Some(turn) if self.maximal && !keeps(turn.symmetry()) => Err(Error::input(format!(
                "maximal placements that a {turn} fixes need a board that it fixes too, \
                 with its moves, regions and blocked squares"
            ))),
            _ => Ok(()),
        }
    }
}
