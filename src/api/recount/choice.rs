//! The choice of a route: of those that are affordable, the one that shares least with the count.

use super::route::Route;
use crate::api::Plan;
use crate::engine::Shard;
use crate::error::{Error, Result};
use crate::methods::Method;

/// Another method that is this quick is taken whatever the other routes would cost.
const QUICK_SECONDS: f64 = 2.0;

/// Only when every other route takes longer than this may one that shares the patterns stand in.
const PATIENCE_SECONDS: f64 = 600.0;

/// A route that uses the count's own symmetries must be this many times as quick to be taken.
const SYMMETRY_HANDICAP: f64 = 2.0;

pub(super) fn best(first: &Plan) -> Result<Route> {
    // All shards must choose alike, whatever memory their machines have.
    let mut first = first.clone();
    if first.shard != Shard::WHOLE {
        first.counter = first.counter.memory(u64::MAX);
    }
    let (methods, others): (Vec<_>, _) =
        Route::all(&first).into_iter().partition(|route| matches!(route, Route::Method(_)));
    let weigh = |route| Candidate::new(&first, route).ok();
    let mut candidates: Vec<_> = methods.into_iter().filter_map(weigh).collect();
    let is_within = |seconds, candidates: &[Candidate]| {
        candidates.iter().any(|one| !one.shares_patterns && one.burden <= seconds)
    };
    if !is_within(QUICK_SECONDS, &candidates) {
        candidates.extend(others.into_iter().filter_map(weigh));
    }
    if is_within(PATIENCE_SECONDS, &candidates) {
        candidates.retain(|one| !one.shares_patterns);
    }
    let best = candidates.into_iter().min_by(|a, b| a.burden.total_cmp(&b.burden));
    best.map(|best| best.route).ok_or_else(|| {
        Error::out_of_reach(format!(
            "the count cannot be verified: within the limits, only {} reaches it",
            first.method()
        ))
    })
}

struct Candidate {
    route: Route,
    /// The seconds of all shards together, with any handicap.
    burden: f64,
    /// The formulas are derived from patterns, and all boards have the same patterns and weights.
    /// So two counts by those methods could share a fault.
    shares_patterns: bool,
}

impl Candidate {
    fn new(first: &Plan, route: Route) -> Result<Self> {
        let plans: Vec<_> =
            route.parts(first)?.iter().map(|part| part.plan(first, None)).collect::<Result<_>>()?;
        let seconds: f64 = plans.iter().map(|plan| plan.work.jobs().cost().seconds).sum();
        let is_symmetric = matches!(route, Route::Centre | Route::Twin(_));
        let by_patterns = |plan: &Plan| matches!(plan.method(), Method::Formula | Method::Patterns);
        Ok(Self {
            route,
            burden: seconds * if is_symmetric { SYMMETRY_HANDICAP } else { 1.0 },
            shares_patterns: by_patterns(first) && plans.iter().any(by_patterns),
        })
    }
}
