//! What a reader can be told about a file.

use super::notation::row::Cell;
use super::numbers::Numbers;
use crate::problem::{Piece, Variant};

/// Reads boards and placements, given what a file does not say about itself.
///
/// ```
/// use queencount::read::{Numbers, Settings};
///
/// let from_zero = Settings::new().numbers(Numbers::Columns0);
/// let placement = from_zero.placements("2 0 1 3".as_bytes(), |_| ()).next().unwrap()?;
/// assert_eq!(placement.queens().len(), 4);
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub(super) star: Option<Cell>,
    pub(super) numbers: Option<Numbers>,
    pub(super) memory: Option<u64>,
    pub(super) variant: Variant,
    pub(super) size: Option<(u64, u64)>,
}

impl Settings {
    /// The settings of [`boards`](super::boards()) and [`placements`](super::placements()).
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what a `*` in a grid stands for.
    #[must_use]
    pub fn star(self, star: impl Into<Option<Cell>>) -> Self {
        Self { star: star.into(), ..self }
    }

    /// Says what bare numbers mean. Notations that describe themselves are read as before.
    #[must_use]
    pub fn numbers(self, numbers: impl Into<Option<Numbers>>) -> Self {
        Self { numbers: numbers.into(), ..self }
    }

    /// Says which piece stands on the boards, and whose [attacks](Self::attacks) are looked for.
    #[must_use]
    pub fn piece(self, piece: Piece) -> Self {
        Self { variant: Variant { piece, ..self.variant }, ..self }
    }

    /// Says whether each board is a [torus](crate::Board::torus). Every placement then needs a
    /// size: its notation's, the one that is [given](Self::size), or n x n for a line of n columns.
    ///
    /// ```
    /// use queencount::read::Settings;
    ///
    /// let attack = |settings: Settings| settings.attacks("2 4 1 3".as_bytes(), |_| ()).next();
    /// assert!(attack(Settings::new()).unwrap()?.is_none());
    /// assert!(attack(Settings::new().torus(true)).unwrap()?.is_some());
    /// # Ok::<(), queencount::Error>(())
    /// ```
    #[must_use]
    pub fn torus(self, is_torus: bool) -> Self {
        Self { variant: Variant { is_torus, ..self.variant }, ..self }
    }

    /// Gives the rows and the columns of every placement's board. One that does not fit is an
    /// error. Board files say their own size.
    #[must_use]
    pub fn size(self, size: impl Into<Option<(u64, u64)>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Refuses a board file that may take more than this many bytes of memory to read.
    #[must_use]
    pub fn memory(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { memory: bytes.into(), ..self }
    }
}
