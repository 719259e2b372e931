//! The one list of schemes.

use std::fmt;
use std::str::FromStr;

use super::formula::rooks;
use super::torus::{Mark, triples};
use super::{Method, Pick, formula, groups, maximal, patterns, search, signs, split, strip, torus};
use crate::error::{Error, Result};
use crate::job::{Cost, Job, Task, Unfit};
use crate::problem::Rules;

/// In the order in which the planner asks them: those that are quick to cut come first.
///
/// A released scheme stays here for good, with the same units, weights and subtotals for every
/// task. To cut otherwise, add a scheme, and offer the old one for no task.
static SCHEMES: &[Entry] = &[
    Entry::new("formula-1", Method::Formula, formula::takes, formula::job),
    Entry::new("formula-rooks-1", Method::Formula, rooks::takes, rooks::job),
    Entry {
        is_offered: |task| !formula::is_stored(task.area.rules()),
        ..Entry::new("derivation-1", Method::Formula, formula::takes, formula::derivation::job)
    },
    Entry {
        is_offered: torus::is_full,
        ..Entry::new("search-torus-1", Method::Search, Rules::is_homogeneous, torus::job)
    },
    Entry::new("signs-1", Method::Signs, signs::takes, signs::job),
    Entry {
        is_offered: |task| !task.area.is_plain(),
        ..Entry::new("patterns-holes-1", Method::Patterns, only_flat_lines, patterns::with_holes)
    },
    Entry::new("split-full-1", Method::Split, only_lines, split::full),
    Entry {
        is_offered: split::partial_may_win,
        ..Entry::new("split-1", Method::Split, only_lines, split::partial)
    },
    Entry::new("strip-1", Method::Strip, strip::takes, strip::job),
    // It counts placements as the one above does. But what a half turn fixes is left to the strip
    // too, and so the planner weighs it with a problem's other jobs, and not by itself.
    Entry::by_name_only("strip-halves-1", Method::Strip, Rules::is_flat, strip::job),
    Entry {
        is_offered: |task| task.area.is_plain(),
        ..Entry::new("patterns-1", Method::Patterns, patterns::leaps::takes, patterns::job)
    },
    Entry::by_name_only("patterns-marks-1", Method::Patterns, Rules::is_flat, |_| {
        // Its job is cut from a board, and never from a task: that would need an area.
        Err(Unfit("adds two queens at most to a few marks, and counts no classes".into()))
    }),
    Entry::new("search-rows-1", Method::Search, any_rules, search::by_rows),
    Entry {
        is_offered: triples::fits,
        cutting: triples::cutting,
        ..Entry::new("search-triples-1", Method::Search, Rules::is_homogeneous, triples::job)
    },
    Entry {
        cutting: groups::cutting,
        ..Entry::new("groups-1", Method::Groups, any_rules, by_groups)
    },
    Entry {
        is_offered: search::lists_may_win,
        cutting: search::cutting_lists,
        ..Entry::new("search-lists-1", Method::Search, any_rules, search::by_lists)
    },
    Entry::by_name_only("split-full-twin-1", Method::Split, only_lines, split::full_twin),
    Entry::by_name_only("split-twin-1", Method::Split, only_lines, split::partial_twin),
    Entry::by_name_only(
        "search-triples-twin-1",
        Method::Search,
        Rules::is_homogeneous,
        triples::twin,
    ),
    Entry::by_name_only("search-torus-twin-1", Method::Search, Rules::is_homogeneous, torus::twin),
    Entry::by_name_only(
        "search-rows-twin-1",
        Method::Search,
        Rules::is_homogeneous,
        search::by_rows_twin,
    ),
    Entry::by_name_only("search-maximal-1", Method::Search, any_rules, maximal::refuse),
    Entry::by_name_only("search-maximal-twin-1", Method::Search, any_rules, maximal::refuse),
];

/// Each scheme that has a [twin](super::pick), with it.
const TWINS: [[&str; 2]; 6] = [
    ["split-full-1", "split-full-twin-1"],
    ["split-1", "split-twin-1"],
    ["search-rows-1", "search-rows-twin-1"],
    ["search-torus-1", "search-torus-twin-1"],
    ["search-triples-1", "search-triples-twin-1"],
    ["search-maximal-1", "search-maximal-twin-1"],
];

/// For a scheme that looks every attack up.
fn any_rules(_: &Rules) -> bool {
    true
}

/// For a scheme whose arithmetic builds on [rows, columns and diagonals](crate::problem::LineRules).
fn only_lines(rules: &Rules) -> bool {
    rules.lines_only().is_some()
}

fn only_flat_lines(rules: &Rules) -> bool {
    only_lines(rules) && rules.is_flat()
}

/// A dense group is a task of its own, for whichever scheme is quickest at it.
fn by_groups(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    groups::job(task, |group| {
        let quickest = Scheme::quickest(group, |_, is_offered| is_offered, |_, _| Ok(()));
        quickest.map(|(_, job)| job).map_err(|_| Unfit("has a group that no method takes".into()))
    })
}

type Cutter = fn(&Task) -> Result<Box<dyn Job>, Unfit>;

struct Entry {
    name: &'static str,
    method: Method,
    cut: Cutter,
    /// What it needs of the rules. It is handed no others.
    takes: fn(&Rules) -> bool,
    /// Whether the planner should weigh it for a task. By name, it can be had regardless.
    is_offered: fn(&Task) -> bool,
    /// What `cut` itself costs.
    cutting: fn(&Task) -> Cost,
}

impl Entry {
    /// A scheme that is always offered, and takes a millisecond at most to cut.
    const fn new(
        name: &'static str,
        method: Method,
        takes: fn(&Rules) -> bool,
        cut: Cutter,
    ) -> Self {
        let cutting = |_: &Task| Cost { seconds: 1e-3, shared_bytes: 0, thread_bytes: 0 };
        Self { name, method, cut, takes, is_offered: |_| true, cutting }
    }

    /// A scheme that the planner never weighs.
    const fn by_name_only(
        name: &'static str,
        method: Method,
        takes: fn(&Rules) -> bool,
        cut: Cutter,
    ) -> Self {
        Self { is_offered: |_| false, ..Self::new(name, method, takes, cut) }
    }
}

/// One method's way of cutting a count into work units. It reads and prints as its name.
///
/// All shards of a count must use one scheme. A later release may prefer another, but keeps every
/// earlier one: name it to [`Counter::scheme`](crate::Counter::scheme) to finish such shards.
///
/// A name that ends in `+mark` is for a torus with one hole or one placed queen. That scheme counts
/// the plain torus, and takes the square's share.
///
/// ```
/// let scheme: queencount::Scheme = "split-1".parse()?;
/// assert_eq!(scheme.method(), queencount::Method::Split);
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scheme {
    entry: usize,
    /// Whether it is handed the plain torus that a [`Mark`] is on.
    has_mark: bool,
}

const MARK: &str = "+mark";

impl Scheme {
    /// The one that works a formula out afresh.
    pub(crate) fn derivation() -> Self {
        "derivation-1".parse().expect("it is in the list")
    }

    /// The one that counts maximal placements, and no others.
    pub(crate) fn maximal(pick: Pick) -> Self {
        let name = if pick == Pick::Twin { "search-maximal-twin-1" } else { "search-maximal-1" };
        name.parse().expect("it is in the list")
    }

    /// The scheme that differs from this one in its [`Pick`] alone.
    pub(crate) fn twin(self) -> Option<Self> {
        let name = SCHEMES[self.entry].name;
        let pair = TWINS.iter().find(|pair| pair.contains(&name))?;
        let twin = pair.iter().find(|&&other| other != name)?.parse().ok()?;
        Some(Self { has_mark: self.has_mark, ..twin })
    }

    /// Whether it counts a torus with marks by counting the plain one.
    pub(crate) fn counts_plain_torus(self) -> bool {
        self.has_mark || SCHEMES[self.entry].name.starts_with("search-torus")
    }

    /// The one under which the strip method counts the placements that a half turn fixes.
    pub(crate) fn halves() -> Self {
        "strip-halves-1".parse().expect("it is in the list")
    }

    /// The one that adds a queen or two to a board with too many squares for an area.
    pub(crate) fn few_marks() -> Self {
        "patterns-marks-1".parse().expect("it is in the list")
    }

    /// The method that it belongs to.
    pub fn method(self) -> Method {
        SCHEMES[self.entry].method
    }

    /// One that does not take the rules is offered, so that the planner can say so.
    fn is_offered(self, task: &Task) -> bool {
        let Entry { takes, is_offered, .. } = SCHEMES[self.entry];
        !takes(task.area.rules()) || is_offered(task)
    }

    /// Of the wanted schemes, the one with the least [burden], and its job. `is_wanted` is told
    /// whether each is offered. `admit` is told what each would cost to cut, and may end the choice
    /// with an error.
    pub(crate) fn quickest(
        task: &Task,
        is_wanted: impl Fn(Self, bool) -> bool,
        admit: impl Fn(Method, Cost) -> Result<()>,
    ) -> Result<(Self, Box<dyn Job>)> {
        let mut best: Option<(f64, Self, Box<dyn Job>)> = None;
        let mut refusals: Vec<(Method, String)> = Vec::new();
        let mark = Mark::of(task);
        let all = |has_mark| (0..SCHEMES.len()).map(move |entry| Self { entry, has_mark });
        for scheme in all(true).chain(all(false)) {
            let mark = mark.as_ref().filter(|_| scheme.has_mark);
            if scheme.has_mark && mark.is_none() {
                if is_wanted(scheme, false) {
                    let why = "needs a torus with just one hole or one placed queen";
                    refusals.push((scheme.method(), format!("{scheme} {why}")));
                }
                continue;
            }
            let task = mark.map_or(task, |mark| &mark.plain);
            let Entry { method, cut, takes, cutting, .. } = SCHEMES[scheme.entry];
            // Asking would take longer than counting as we can already.
            let is_needless = best.as_ref().is_some_and(|best| best.0 < cutting(task).seconds);
            if is_needless || !is_wanted(scheme, scheme.is_offered(task)) {
                continue;
            }
            let rules = task.area.rules();
            if !takes(rules) {
                // Another scheme of the method may have a more telling reason.
                if refusals.iter().all(|refusal| refusal.0 != method) {
                    refusals.push((method, format!("{method} does not take {rules}")));
                }
                continue;
            }
            admit(method, cutting(task))?;
            match cut(task) {
                Ok(job) => {
                    let job = mark.into_iter().fold(job, |job, mark| mark.job(job));
                    let burden = burden(job.cost());
                    if best.as_ref().is_none_or(|best| burden < best.0) {
                        best = Some((burden, scheme, job));
                    }
                }
                Err(Unfit(why)) => {
                    // One reason for each method is enough.
                    refusals.retain(|refusal| refusal.0 != method);
                    refusals.push((method, format!("{method} {why}")));
                }
            }
        }
        best.map(|(_, scheme, job)| (scheme, job)).ok_or_else(|| {
            let reasons: Vec<_> = refusals.into_iter().map(|(_, reason)| reason).collect();
            Error::out_of_reach(reasons.join("; "))
        })
    }
}

/// The estimated seconds, where each GiB counts as one more core. The choice must not depend on
/// this machine's memory, but a little speed is not worth tables that few machines could hold.
pub(crate) fn burden(cost: Cost) -> f64 {
    cost.seconds * (1.0 + cost.peak_bytes(1) as f64 / f64::from(1 << 30))
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&[SCHEMES[self.entry].name, if self.has_mark { MARK } else { "" }].concat())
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
        let plain = name.strip_suffix(MARK).unwrap_or(name);
        let entry = SCHEMES.iter().position(|entry| entry.name == plain);
        entry.map(|entry| Self { entry, has_mark: plain != name }).ok_or_else(|| {
            let known = SCHEMES.iter().map(|entry| entry.name).collect::<Vec<_>>().join(", ");
            Error::input(format!("no scheme is called {name:?}; this release has {known}"))
        })
    }
}
