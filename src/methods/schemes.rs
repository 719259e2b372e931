//! The one list of schemes.

use std::fmt;
use std::str::FromStr;

use super::{Method, formula, groups, patterns, search, split, strip, torus};
use crate::error::{Error, Result};
use crate::job::{Estimate, Job, Task, Unfit};
use crate::problem::Variant;

/// In the order in which the planner asks them: those that are quick to cut come first.
///
/// A released scheme stays here for good, with the same units, weights and subtotals for every
/// task. To cut otherwise, add a scheme, and offer the old one for no task.
static SCHEMES: &[Entry] = &[
    Entry { takes: formula::takes, ..Entry::new("formula-1", Method::Formula, formula::job) },
    Entry {
        takes: formula::takes,
        is_offered: |_| false,
        ..Entry::new("derivation-1", Method::Formula, formula::derivation::job)
    },
    Entry {
        takes: torus::takes,
        is_offered: torus::is_full,
        ..Entry::new("search-torus-1", Method::Search, torus::job)
    },
    Entry {
        takes: patterns::takes,
        is_offered: |task| !task.region.is_plain(),
        ..Entry::new("patterns-holes-1", Method::Patterns, patterns::with_holes)
    },
    Entry { takes: any_variant, ..Entry::new("split-full-1", Method::Split, split::full) },
    Entry {
        takes: any_variant,
        is_offered: split::partial_may_win,
        ..Entry::new("split-1", Method::Split, split::partial)
    },
    Entry { takes: strip::takes, ..Entry::new("strip-1", Method::Strip, strip::job) },
    Entry {
        takes: patterns::takes,
        is_offered: |task| task.region.is_plain(),
        ..Entry::new("patterns-1", Method::Patterns, patterns::job)
    },
    Entry { takes: any_variant, ..Entry::new("search-rows-1", Method::Search, search::by_rows) },
    Entry {
        takes: any_variant,
        cutting: groups::cutting,
        ..Entry::new("groups-1", Method::Groups, by_groups)
    },
    Entry {
        takes: any_variant,
        is_offered: search::lists_may_win,
        cutting: search::cutting_lists,
        ..Entry::new("search-lists-1", Method::Search, search::by_lists)
    },
];

/// For a scheme that takes them all, or whose cut refuses a variant with a reason of its own.
fn any_variant(_: Variant) -> bool {
    true
}

/// A dense group is a task of its own, for whichever scheme is quickest at it.
fn by_groups(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    groups::job(task, |group| {
        let quickest = Scheme::quickest(group, |scheme| scheme.is_offered(group), |_, _| Ok(()));
        quickest.map(|(_, job)| job).map_err(|_| Unfit("has a group that no method takes".into()))
    })
}

type Cutter = fn(&Task) -> Result<Box<dyn Job>, Unfit>;

struct Entry {
    name: &'static str,
    method: Method,
    cut: Cutter,
    /// Whether it counts this variant at all.
    takes: fn(Variant) -> bool,
    /// Whether the planner should weigh it for a task. By name, it can be had regardless.
    is_offered: fn(&Task) -> bool,
    /// What `cut` itself costs.
    cutting: fn(&Task) -> Estimate,
}

impl Entry {
    /// A scheme for the classic game that is always offered, and takes a millisecond at most to cut.
    const fn new(name: &'static str, method: Method, cut: Cutter) -> Self {
        let cutting = |_: &Task| Estimate { seconds: 1e-3, shared_bytes: 0, thread_bytes: 0 };
        Self { name, method, cut, takes: Variant::is_classic, is_offered: |_| true, cutting }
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
    /// The one that works a formula out afresh.
    pub(crate) fn derivation() -> Self {
        "derivation-1".parse().expect("it is in the list")
    }

    /// The method that it belongs to.
    pub fn method(self) -> Method {
        SCHEMES[self.0].method
    }

    pub(crate) fn is_offered(self, task: &Task) -> bool {
        (SCHEMES[self.0].is_offered)(task)
    }

    /// Of the wanted schemes, the one with the least [burden], and its job. `admit` is told what each
    /// would cost to cut, and may end the choice with an error.
    pub(crate) fn quickest(
        task: &Task,
        is_wanted: impl Fn(Self) -> bool,
        admit: impl Fn(Method, Estimate) -> Result<()>,
    ) -> Result<(Self, Box<dyn Job>)> {
        let mut best: Option<(f64, Self, Box<dyn Job>)> = None;
        let mut refusals: Vec<(Method, String)> = Vec::new();
        for scheme in (0..SCHEMES.len()).map(Self) {
            let Entry { method, cut, takes, cutting, .. } = SCHEMES[scheme.0];
            // Asking would take longer than counting as we can already.
            let is_needless = best.as_ref().is_some_and(|best| best.0 < cutting(task).seconds);
            if is_needless || !is_wanted(scheme) {
                continue;
            }
            let variant = task.region.variant();
            if !takes(variant) {
                // Another scheme of the method may have a more telling reason.
                if refusals.iter().all(|refusal| refusal.0 != method) {
                    refusals.push((method, format!("{method} does not take {variant}")));
                }
                continue;
            }
            admit(method, cutting(task))?;
            match cut(task) {
                Ok(job) => {
                    let burden = burden(job.estimate());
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
fn burden(estimate: Estimate) -> f64 {
    estimate.seconds * (1.0 + estimate.peak_bytes(1) as f64 / f64::from(1 << 30))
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
