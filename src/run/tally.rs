//! Work that may have gaps: what a shard has done, or what some files hold.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use super::checkpoint::{Header, Reader};
use super::ledger::Ledger;
use super::progress::fraction;
use crate::count::Counts;
use crate::error::{Error, ErrorKind, Result};
use crate::methods::{Job, Method};
use crate::plan::{Counter, Shard, deal};
use crate::problem::Problem;

/// The finished units of a count. It gives up its [counts](Tally::counts) only if none is missing.
///
/// ```
/// use std::ops::ControlFlow;
/// use queencount::{Board, Counter, Method, Problem, Queens, Shard, Tally};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let files = ["0.ckpt", "1.ckpt"].map(|name| folder.path().join(name));
/// let problem = Problem::new(Board::new(13, 13)?, Queens::Exactly(13));
/// let counter = Counter::new().method(Method::Search);
/// for (index, file) in files.iter().enumerate() {
///     let plan = counter.plan_shard(&problem, Shard::new(index, 2)?, file)?;
///     plan.run_with(|_| ControlFlow::Continue(()))?;
/// }
/// assert_eq!(Tally::read(&files[..1])?.missing_shards(), [Shard::new(1, 2)?]);
/// assert_eq!(Tally::read(&files)?.counts()?.total().to_string(), "73712");
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tally {
    problem: Problem,
    method: Method,
    fraction: f64,
    time_spent: Duration,
    missing_shards: Vec<Shard>,
    counts: Result<Counts>,
}

impl Tally {
    /// Adds up checkpoint files of one problem, in any order. A repeated unit counts once.
    /// Runs may still be writing to them.
    ///
    /// # Errors
    ///
    /// - [`Input`](ErrorKind::Input) for a damaged file, or files of two problems or methods.
    /// - [`Mismatch`](ErrorKind::Mismatch) if they hold two results for one unit.
    /// - [`Incomplete`](ErrorKind::Incomplete) if not one of them has got as far as its problem.
    pub fn read(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let mut merged: Option<(Header, Box<dyn Job>, Ledger)> = None;
        let mut shards = 1;
        for file in files {
            let path = file.as_ref();
            let mut reader = Reader::open(path)?;
            let Some(stored) = reader.header()? else { continue };
            let (header, _, ledger) = match &mut merged {
                Some(merged) => merged,
                None => merged.insert(start(&stored, path)?),
            };
            stored.expect_units(header, path)?;
            ledger.add_file(&mut reader, &stored)?;
            shards = shards.max(stored.shard.of());
        }
        let (header, job, mut ledger) = merged
            .ok_or_else(|| Error::new(ErrorKind::Incomplete, "no file holds any work yet"))?;
        Ok(Self::new(&header.problem, header.method, &*job, &job.weights(), shards, &mut ledger))
    }

    pub(super) fn new(
        problem: &Problem,
        method: Method,
        job: &dyn Job,
        weights: &[u64],
        shards: usize,
        ledger: &mut Ledger,
    ) -> Self {
        let gaps: Vec<_> = (0..job.units()).filter(|&unit| !ledger.done[unit]).collect();
        let total: u64 = weights.iter().sum();
        let left: u64 = gaps.iter().map(|&unit| weights[unit]).sum();
        let owners = deal(weights, shards);
        let missing: BTreeSet<_> = gaps.iter().map(|&unit| owners[unit]).collect();
        let counts = if gaps.is_empty() {
            super::finish(problem, job, std::mem::take(&mut ledger.sums))
        } else {
            let message = format!("{} of {} units are not counted yet", gaps.len(), job.units());
            Err(Error::new(ErrorKind::Incomplete, message))
        };
        Self {
            problem: problem.clone(),
            method,
            fraction: fraction(total - left, total),
            time_spent: ledger.time,
            missing_shards: missing.into_iter().collect(),
            counts,
        }
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The method.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The share of the whole count that is done, by its estimated cost: exactly 1 if all is.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// The time that the finished units took, on all threads and in all runs together.
    pub fn time_spent(&self) -> Duration {
        self.time_spent
    }

    /// The shards that have units left, in order. Where files differ in their number of shards,
    /// the largest is used.
    pub fn missing_shards(&self) -> &[Shard] {
        &self.missing_shards
    }

    /// The answer.
    ///
    /// # Errors
    ///
    /// [`Incomplete`](ErrorKind::Incomplete) if a unit is missing, and
    /// [`Mismatch`](ErrorKind::Mismatch) if the units add up to no possible count.
    pub fn counts(&self) -> Result<Counts> {
        self.counts.clone()
    }
}

/// The job that this release makes of a file's problem and method, with nothing done.
fn start(stored: &Header, path: &Path) -> Result<(Header, Box<dyn Job>, Ledger)> {
    let (method, job) = (Counter::new().method(stored.method).job(&stored.problem))
        .map_err(|why| Error::input(format!("{}: {why}", path.display())))?;
    let ledger = Ledger::new(&*job);
    Ok((Header::new(&stored.problem, method, &*job, stored.shard), job, ledger))
}
