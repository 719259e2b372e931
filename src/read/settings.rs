//! What a reader can be told about a file.

use super::notation::row::Cell;
use super::numbers::Numbers;
use crate::check::{Amount, Goal, SquareName};
use crate::problem::{Board, Piece, Queens, Surface};

/// Reads boards and placements, given what a file does not say about itself.
///
/// ```
/// use queencount::Queens;
/// use queencount::read::Settings;
///
/// let three_on_a_torus = Settings::new().queens(Queens::Exactly(3)).torus(true);
/// let checked = three_on_a_torus.check("1 3 5 0 0".as_bytes()).next().unwrap()?;
/// assert!(checked.verdict.is_valid());
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Settings {
    pub(super) star: Option<Cell>,
    pub(super) numbers: Option<Numbers>,
    pub(super) memory: Option<u64>,
    pub(super) has_regions: bool,
    pub(super) goal: Goal,
}

impl Settings {
    /// Settings that tell nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what a `*` in a grid stands for.
    pub fn star(self, star: impl Into<Option<Cell>>) -> Self {
        Self { star: star.into(), ..self }
    }

    /// Says what bare numbers mean. Notations that describe themselves are read as before.
    pub fn numbers(self, numbers: impl Into<Option<Numbers>>) -> Self {
        Self { numbers: numbers.into(), ..self }
    }

    /// Says that each cell of a board file names its [region](crate::Regions). The piece is then
    /// `rook+king`, unless one is [given](Self::piece).
    pub fn regions(self, has_regions: bool) -> Self {
        Self { has_regions, ..self }
    }

    /// Refuses a board file that may take more than this many bytes of memory to read.
    pub fn memory(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { memory: bytes.into(), ..self }
    }

    /// Says which piece stands on the boards and in the placements.
    pub fn piece(self, piece: impl Into<Option<Piece>>) -> Self {
        Self { goal: Goal { piece: piece.into(), ..self.goal }, ..self }
    }

    /// Says which edges of each board are joined.
    pub fn surface(self, surface: Surface) -> Self {
        Self { goal: Goal { surface: Some(surface), ..self.goal }, ..self }
    }

    /// Says whether the [surface](Self::surface) is a torus, or the plane.
    pub fn torus(self, is_torus: bool) -> Self {
        self.surface(if is_torus { Surface::Torus } else { Surface::Plane })
    }

    /// Gives the rows and the columns of every placement's board. Board files say their own size.
    pub fn size(self, size: impl Into<Option<(u64, u64)>>) -> Self {
        Self { goal: Goal { size: size.into(), ..self.goal }, ..self }
    }

    /// Gives the board of every placement, with its piece, surface, regions and marked squares.
    pub fn board(self, board: impl Into<Option<Board>>) -> Self {
        Self { goal: Goal { board: board.into(), ..self.goal }, ..self }
    }

    /// Blocks these squares, and places queens on those, on the board of every placement.
    pub fn marks(self, blocked: Vec<SquareName>, placed: Vec<SquareName>) -> Self {
        Self { goal: Goal { blocked, placed, ..self.goal }, ..self }
    }

    /// Says how many queens a placement must have. The default is the board's shorter side.
    pub fn queens(self, queens: Queens) -> Self {
        let [fewest, most] =
            if let Queens::Exactly(k) = queens { [Amount::Exactly(k); 2] } else { Goal::ANY };
        let mut settings = self.queens_between(fewest, most);
        settings.goal.extreme = matches!(queens, Queens::Max | Queens::Min).then_some(queens);
        settings
    }

    /// Says whether a placement must be [maximal](crate::Problem::maximal).
    pub fn maximal(self, is_maximal: bool) -> Self {
        Self { goal: Goal { is_maximal, ..self.goal }, ..self }
    }

    /// As [`queens`](Self::queens), for a range, or a number that depends on the board.
    pub fn queens_between(self, fewest: Amount, most: Amount) -> Self {
        Self { goal: Goal { queens: Some([fewest, most]), extreme: None, ..self.goal }, ..self }
    }
}
