//! The counting methods. Each of their [schemes](Scheme) turns a task into a job.
//!
//! No method opens a file, prints, or decides on threads.

pub(crate) mod classes;
pub(crate) mod formula;
pub(crate) mod groups;
pub(crate) mod maximal;
pub(crate) mod patterns;
mod pick;
mod schemes;
pub(crate) mod search;
mod signs;
pub(crate) mod split;
pub(crate) mod strip;
mod torus;

use std::fmt;
use std::str::FromStr;

pub(crate) use pick::Pick;
pub use schemes::Scheme;
pub(crate) use schemes::burden;

use crate::error::Error;

/// A way to count. All give the same counts; each is fastest on some problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Visits the placements. For small, thin or mostly blocked boards.
    Search,
    /// Counts the light and the dark squares apart, and multiplies. For any k on mid-sized boards.
    Split,
    /// Inclusion and exclusion over shared lines. For up to 7 queens on a large board.
    Patterns,
    /// Evaluates a generating function. For up to 8 queens on a plain square or torus of any size.
    Formula,
    /// Goes along the board a column at a time. For any k on thin boards of any length.
    Strip,
    /// Multiplies the counts of groups of squares that share no line. For few free squares.
    Groups,
    /// Sums over signs for the columns and the diagonals. For any number of semi-queens on a torus.
    Signs,
}

impl Method {
    pub(crate) const ALL: [Self; 7] = [
        Self::Search,
        Self::Split,
        Self::Strip,
        Self::Patterns,
        Self::Formula,
        Self::Groups,
        Self::Signs,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Split => "split",
            Self::Patterns => "patterns",
            Self::Formula => "formula",
            Self::Strip => "strip",
            Self::Groups => "groups",
            Self::Signs => "signs",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|method| method.name() == name).ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            Error::input(format!("no method is called {name:?}; there are {known}"))
        })
    }
}
