//! The counting methods. Each turns a [`Task`] into a [`Job`]: a list of work units.
//!
//! No method starts a thread, opens a file or prints.

mod bits;
pub(crate) mod formula;
mod job;
mod known;
pub(crate) mod patterns;
pub(crate) mod search;
mod shared;
pub(crate) mod split;
pub(crate) mod unique;
pub(crate) mod whole;

use std::fmt;
use std::str::FromStr;

use job::divide_exactly;
pub(crate) use job::{Estimate, Job, Stop, Stopped, Subtotals, Task, Unfit, Worker, add_up};
pub(crate) use known::Known;

use crate::error::Error;

/// A way to count. All give the same counts; each is fastest on some problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Visits the placements. For small, thin or mostly blocked boards.
    Search,
    /// Counts the light and the dark squares apart, and multiplies. For any k on mid-sized boards.
    Split,
    /// Inclusion and exclusion over shared lines. For up to 7 queens on a plain rectangle.
    Patterns,
    /// Evaluates a fitted generating function. For up to 7 queens on a plain square of any size.
    Formula,
}

impl Method {
    /// Every method, in the order in which the planner asks them.
    pub(crate) const ALL: [Self; 4] = [Self::Formula, Self::Split, Self::Search, Self::Patterns];

    fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Split => "split",
            Self::Patterns => "patterns",
            Self::Formula => "formula",
        }
    }

    pub(crate) fn job(self, task: &Task) -> Result<Box<dyn Job>, Unfit> {
        match self {
            Self::Search => search::job(task),
            Self::Split => split::job(task),
            Self::Patterns => patterns::job(task),
            Self::Formula => formula::job(task),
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
