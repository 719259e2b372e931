//! A second count by an independent route.

mod route;

use std::fmt;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use num_bigint::BigInt;

use super::Plan;
use crate::count::Counts;
use crate::engine::{Progress, Shard};
use crate::error::{Error, ErrorKind, Result};
use crate::job::add_up;
use crate::methods::Method;
use route::Route;

/// A plan to count a problem again, by an independent route. It prints as the route, in words.
///
/// ```
/// use std::ops::ControlFlow;
/// use queencount::{Board, Counter, Problem, Queens};
///
/// let plan = Counter::new().plan(&Problem::new(Board::new(8, 8)?, Queens::All))?;
/// let recount = plan.recount()?;
/// recount.check(&plan.run()?, |_| ControlFlow::Continue(()))?;
/// println!("verified {recount}");
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Debug)]
pub struct Recount<'a> {
    first: Plan,
    route: Route,
    /// Their counts add up to the number of placements.
    parts: Vec<Plan>,
    /// It borrows nothing: the lifetime is only kept because programs name it.
    lifetime: PhantomData<&'a Plan>,
}

impl Plan {
    /// Plans a recount, which may outlive this plan. If this plan has a checkpoint, each part of the recount gets one beside it,
    /// whose name adds `.verify-` and the part's name.
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](ErrorKind::OutOfReach) if no other route reaches the problem, and
    /// [`Input`](ErrorKind::Input) for a shard, or if a part's file is another problem's.
    pub fn recount(&self) -> Result<Recount<'static>> {
        if self.shard != Shard::WHOLE {
            return Err(Error::input("a shard has no count to verify"));
        }
        let mut recount = self.choose_route()?;
        if let Some(checkpoint) = &self.checkpoint {
            for (part, name) in recount.parts.iter_mut().zip(recount.route.part_names()) {
                let mut path = checkpoint.clone().into_os_string();
                path.push(format!(".verify-{name}"));
                *part = part.counter.plan_resumable(part.problem(), path)?;
            }
        }
        Ok(recount)
    }
}

impl Recount<'_> {
    /// The estimated CPU time of all threads together, in seconds.
    pub fn seconds(&self) -> f64 {
        self.parts.iter().map(Plan::seconds).sum()
    }

    /// The formulas are derived from patterns, and all boards have the same patterns
    /// and weights. So two counts by those methods could share a fault.
    fn is_independent(&self) -> bool {
        let by_patterns = |plan: &Plan| matches!(plan.method(), Method::Formula | Method::Patterns);
        !(by_patterns(&self.first) && self.parts.iter().any(by_patterns))
    }

    /// Counts again, and compares. `watch` is as for [`Plan::run_with`], and sees the progress
    /// of each part of the recount in turn.
    ///
    /// # Errors
    ///
    /// [`Mismatch`](ErrorKind::Mismatch) if the recount differs from `counts`, and those of
    /// [`Plan::run_with`].
    pub fn check(
        &self,
        counts: &Counts,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let problem = self.first.problem();
        let mut placements = vec![BigInt::ZERO; problem.ks().count()];
        for part in &self.parts {
            let counts = part.run_with(&mut watch)?.counts()?;
            let counts: Vec<_> = counts.iter().map(|(_, count)| count.0.clone().into()).collect();
            add_up(&mut placements, &counts);
        }
        let searches = self.first.work.searches();
        let searched = match searches.0.is_empty() {
            true => Vec::new(),
            false => self.first.runner(&searches).sum(Some(&mut watch))?,
        };
        let recounted = self.first.work.finish_with(placements, searched)?;
        match recounted.iter().find(|&(k, count)| counts.get(k) != Some(count)) {
            None => Ok(()),
            Some((k, count)) => {
                let first = counts.get(k).map_or("missing".to_owned(), ToString::to_string);
                let message = format!("for k = {k} the count is {first}, but {count} {self}");
                Err(Error::new(ErrorKind::Mismatch, message))
            }
        }
    }
}

impl fmt::Display for Recount<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.route {
            Route::OnSight => return f.write_str("on sight, as there is nothing to count"),
            Route::Method(method) => write!(f, "by {method}"),
            Route::Square(square) => {
                let [placed, blocked] = [0, 1].map(|part| self.parts[part].method());
                write!(f, "with a queen on {square} ({placed}) plus with it blocked ({blocked})")
            }
        }?;
        if !self.is_independent() {
            f.write_str(", as nothing else is in reach; that is not independent, ")?;
            f.write_str("since both counts rest on the same patterns")?;
        }
        if self.first.problem().is_unique() {
            f.write_str("; the symmetric placements have only one route")?;
        }
        Ok(())
    }
}
