//! A second count by another [`route`].

mod choice;
mod route;

use std::collections::BTreeSet;
use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use num_bigint::BigInt;

use super::{Counter, Plan, Tally};
use crate::count::Counts;
use crate::engine::{Progress, Shard};
use crate::error::{Error, ErrorKind, Result};
use crate::job::add_up;
use crate::problem::Queens;
use route::{Part, Route};

/// A plan to count a problem again, by another route. It prints as the route, in words.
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
pub struct Recount {
    first: Plan,
    route: Route,
    /// Their counts, times their weights, add up to the number of placements.
    parts: Vec<(Plan, usize)>,
    /// If it was read from files, what they hold of each part.
    saved: Option<Vec<Tally>>,
}

impl Plan {
    /// Plans a recount, which may outlive this plan. For a shard, it is that shard of the recount.
    ///
    /// If this plan has a checkpoint, each part of the recount gets one beside it, whose name adds
    /// `.verify-` and the part's name. A recount that has begun there keeps its route.
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](ErrorKind::OutOfReach) if no other route reaches the problem, and
    /// [`Input`](ErrorKind::Input) if a part's file is another problem's.
    pub fn recount(&self) -> Result<Recount> {
        let route =
            begun(self, self.checkpoint.as_slice()).map_or_else(|| choice::best(self), Ok)?;
        let plan = |part: Part| Ok((part.plan(self, self.checkpoint.as_deref())?, part.weight));
        let parts = route.parts(self)?.into_iter().map(plan).collect::<Result<_>>()?;
        Ok(Recount { first: self.clone(), route, parts, saved: None })
    }
}

/// The route that has a file beside one of these checkpoints.
fn begun(first: &Plan, checkpoints: &[PathBuf]) -> Option<Route> {
    let is_begun = |route: &Route| {
        route.parts(first).is_ok_and(|parts| !files_of(&parts[0], checkpoints).is_empty())
    };
    checkpoints.first().and_then(|_| Route::all(first).into_iter().find(is_begun))
}

fn files_of(part: &Part, checkpoints: &[PathBuf]) -> Vec<PathBuf> {
    checkpoints.iter().map(|file| part.file(file)).filter(|file| file.is_file()).collect()
}

impl Recount {
    /// The recount that has been saved beside the checkpoints of a count, as by its shards.
    /// [`Recount::check`] then compares, and does not count the parts.
    ///
    /// # Errors
    ///
    /// Those of [`Tally::read`], and [`Incomplete`](ErrorKind::Incomplete) if a part has no file.
    pub fn read(checkpoints: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let checkpoints: Vec<_> = checkpoints.into_iter().map(|f| f.as_ref().to_owned()).collect();
        // These plans are never run.
        let counter = Counter::new().memory(u64::MAX);
        let first = counter.plan_saved(&checkpoints)?;
        let unbegun =
            || Error::new(ErrorKind::Incomplete, "not every part of the recount is begun");
        let route = begun(&first, &checkpoints).ok_or_else(unbegun)?;
        let (mut parts, mut saved) = (Vec::new(), Vec::new());
        for part in route.parts(&first)? {
            let files = Some(files_of(&part, &checkpoints)).filter(|files| !files.is_empty());
            let files = files.ok_or_else(unbegun)?;
            saved.push(Tally::read(&files)?);
            let plan = counter.plan_saved(&files)?;
            // Another problem's file must not stand in, nor a copy of the count's own.
            let is_as_chosen = part.choice.method.is_none_or(|method| method == plan.method())
                && part.choice.scheme.is_none_or(|scheme| Some(scheme) == plan.scheme());
            if plan.problem() != &part.problem || !is_as_chosen {
                return Err(Error::input(format!("{} is not of this recount", files[0].display())));
            }
            parts.push((plan, part.weight));
        }
        Ok(Self { first, route, parts, saved: Some(saved) })
    }

    /// The estimated CPU time of all threads together, in seconds. For a shard, of that shard.
    pub fn seconds(&self) -> f64 {
        self.parts.iter().map(|(plan, _)| plan.seconds()).sum()
    }

    /// The estimated peak memory, in bytes.
    pub fn memory(&self) -> u64 {
        self.parts.iter().map(|(plan, _)| plan.memory()).max().unwrap_or(0)
    }

    /// For a recount that was [read](Recount::read), the shards that have units left, in order.
    pub fn missing_shards(&self) -> Vec<Shard> {
        let missing = self.saved.iter().flatten().flat_map(Tally::missing_shards).copied();
        Vec::from_iter(BTreeSet::from_iter(missing))
    }

    /// Counts again, and compares nothing: that is all that a shard can do. `watch` is as for
    /// [`Recount::check`].
    ///
    /// # Errors
    ///
    /// Those of [`Plan::run_with`].
    pub fn run_with(&self, watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<()> {
        self.tallies(watch).map(drop)
    }

    fn tallies(&self, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Vec<Tally>> {
        let run = || self.parts.iter().map(|(plan, _)| plan.run_with(&mut watch)).collect();
        self.saved.clone().map_or_else(run, Ok)
    }

    /// Counts again, and compares. `watch` is as for [`Plan::run_with`], and sees the progress
    /// of each part of the recount in turn.
    ///
    /// # Errors
    ///
    /// [`Mismatch`](ErrorKind::Mismatch) if the recount differs from `counts`,
    /// [`Incomplete`](ErrorKind::Incomplete) if shards of it are missing, and those of
    /// [`Plan::run_with`].
    pub fn check(
        &self,
        counts: &Counts,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut placements = vec![BigInt::ZERO; self.first.problem().ks().count()];
        for (tally, (_, weight)) in self.tallies(&mut watch)?.iter().zip(&self.parts) {
            let counts = tally.sum()?;
            let weighted = counts.iter().map(|(_, count)| BigInt::from(&count.0 * *weight));
            add_up(&mut placements, &Vec::from_iter(weighted));
        }
        let searches = self.first.work.searches();
        let searched = match searches.0.is_empty() {
            true => Vec::new(),
            false => self.first.runner(&searches).sum(&mut watch)?,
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

impl fmt::Display for Recount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let method = |part: usize| self.parts[part].0.method();
        match self.route {
            Route::OnSight => return f.write_str("on sight, as there is nothing to count"),
            Route::Method(method) => write!(f, "by {method}"),
            Route::Square(square) => {
                let (placed, blocked) = (method(0), method(1));
                write!(f, "with a queen on {square} ({placed}) plus with it blocked ({blocked})")
            }
            Route::Centre => write!(f, "for each way to fill the centre ({})", method(0)),
            Route::Twin(twin) => write!(f, "by the twin scheme {twin}"),
        }?;
        match self.first.problem().queens() {
            Queens::Max => f.write_str(", and no more queens fit")?,
            Queens::Min => f.write_str(", and no fewer queens will do")?,
            _ => {}
        }
        if self.first.problem().is_unique() {
            f.write_str(", with the symmetric placements searched again")?;
        }
        Ok(())
    }
}
