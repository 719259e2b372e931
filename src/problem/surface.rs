//! How a step wraps at the edges.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// Which edges of a [board](crate::Board::with_surface) are joined. It reads and prints as its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Surface {
    /// None.
    #[default]
    Plane,
    /// The left and the right.
    Cylinder,
    /// The left and the right, and the top and the bottom.
    Torus,
}

impl Surface {
    const NAMES: [(&str, Self); 3] =
        [("plane", Self::Plane), ("cylinder", Self::Cylinder), ("torus", Self::Torus)];

    /// Whether a step wraps downwards, and whether it wraps across.
    pub(crate) fn wraps(self) -> [bool; 2] {
        [self == Self::Torus, self != Self::Plane]
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].0)
    }
}

impl FromStr for Surface {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::NAMES.into_iter().find(|(known, _)| *known == name);
        named.map(|(_, surface)| surface).ok_or_else(|| {
            Error::input(format!("no surface is called {name:?}; there are plane, cylinder, torus"))
        })
    }
}
