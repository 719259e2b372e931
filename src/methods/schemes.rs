//! The one list of schemes.

use std::fmt;
use std::str::FromStr;

use super::{Method, formula, groups, patterns, search, split, strip};
use crate::error::Error;
use crate::job::{Estimate, Job, Task, Unfit};

/// In the order in which the planner asks them: those that are quick to cut come first.
///
/// A released scheme stays here for good, with the same units, weights and subtotals for every
/// task. To cut otherwise, add a scheme, and offer the old one for no task.
static SCHEMES: &[Entry] = &[
    Entry::new("formula-1", Method::Formula, formula::job),
    Entry::new("split-full-1", Method::Split, split::full),
    Entry {
        is_offered: split::partial_may_win,
        ..Entry::new("split-1", Method::Split, split::partial)
    },
    Entry::new("strip-1", Method::Strip, strip::job),
    Entry::new("patterns-1", Method::Patterns, patterns::job),
    Entry::new("search-rows-1", Method::Search, search::by_rows),
    Entry::new("patterns-holes-1", Method::Patterns, patterns::with_holes),
    Entry::new("groups-1", Method::Groups, groups::job),
    Entry {
        is_offered: search::lists_may_win,
        cutting: search::cutting_lists,
        ..Entry::new("search-lists-1", Method::Search, search::by_lists)
    },
];

type Cut = fn(&Task) -> Result<Box<dyn Job>, Unfit>;

struct Entry {
    name: &'static str,
    method: Method,
    cut: Cut,
    /// Whether the planner should weigh it for a task. By name, it can be had regardless.
    is_offered: fn(&Task) -> bool,
    /// What `cut` itself costs.
    cutting: fn(&Task) -> Estimate,
}

impl Entry {
    /// A scheme that is always offered, and takes a millisecond at most to cut.
    const fn new(name: &'static str, method: Method, cut: Cut) -> Self {
        let cutting = |_: &Task| Estimate { seconds: 1e-3, shared_bytes: 0, thread_bytes: 0 };
        Self { name, method, cut, is_offered: |_| true, cutting }
    }
}

/// One method's way of cutting a count into work units. It reads and prints as its name.
///
/// All shards of a count must use one scheme. A later release may prefer another, but keeps every
/// earlier one: name it to [`Counter::scheme`](crate::Counter::scheme) to finish such shards.
///
/// ```
/// let scheme: queencount::Scheme = "split-1".parse()?;
/// assert_eq!(scheme.method(), queencount::Method::Split);
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scheme(usize);

impl Scheme {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..SCHEMES.len()).map(Self)
    }

    /// The method that it belongs to.
    pub fn method(self) -> Method {
        SCHEMES[self.0].method
    }

    pub(crate) fn cut(self, task: &Task) -> Result<Box<dyn Job>, Unfit> {
        (SCHEMES[self.0].cut)(task)
    }

    pub(crate) fn is_offered(self, task: &Task) -> bool {
        (SCHEMES[self.0].is_offered)(task)
    }

    pub(crate) fn cutting(self, task: &Task) -> Estimate {
        (SCHEMES[self.0].cutting)(task)
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(SCHEMES[self.0].name)
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        SCHEMES.iter().position(|entry| entry.name == name).map(Self).ok_or_else(|| {
            let known = SCHEMES.iter().map(|entry| entry.name).collect::<Vec<_>>().join(", ");
            Error::input(format!("no scheme is called {name:?}; this release has {known}"))
        })
    }
}
