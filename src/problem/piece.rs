//! The queen and her relatives.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// What stands on a [board](crate::Board::with_piece). It reads and prints as its name.
///
/// The rest of this crate says "queen" for any of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// Attacks along rows, columns and both diagonals.
    #[default]
    Queen,
    /// Attacks along rows, columns and the diagonal that rises to the right, as a1 to h8 does.
    SemiQueen,
    /// Attacks as a queen and as a knight. It also reads as `superqueen`.
    Amazon,
}

impl Piece {
    pub(crate) const ALL: [Self; 3] = [Self::Queen, Self::SemiQueen, Self::Amazon];

    fn name(self) -> &'static str {
        match self {
            Self::Queen => "queen",
            Self::SemiQueen => "semi-queen",
            Self::Amazon => "amazon",
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = if name == "superqueen" { Self::Amazon.name() } else { name };
        Self::ALL.into_iter().find(|piece| piece.name() == name).ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            Error::input(format!("no piece is called {name:?}; there are {known}"))
        })
    }
}
