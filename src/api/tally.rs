//! Work that may have gaps: what a shard has done, or what some files hold.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use super::Counter;
use super::half_turn::HalfTurnCheck;
use super::saved::Saved;
use super::work::Work;
use crate::count::Counts;
use crate::engine::{Ledger, Progress, Reader, Shard, fraction};
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Subtotals, Units};
use crate::methods::formula::{Formula, derivation};
use crate::methods::{Method, Scheme};
use crate::problem::{Board, Problem, Queens};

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
    scheme: Option<Scheme>,
    fraction: f64,
    time_spent: Duration,
    missing_shards: Vec<Shard>,
    counts: Result<Counts>,
    /// What counts that were read from files are yet to be held to.
    check: Option<HalfTurnCheck>,
    /// The sums over the finished units, if they are those of a derivation.
    derived: Option<Subtotals>,
}

impl Tally {
    /// Adds up checkpoint files of one problem, in any order. A repeated unit counts once.
    /// Runs may still be writing to them.
    ///
    /// # Errors
    ///
    /// - [`Input`](ErrorKind::Input) for a damaged file, or files of two problems or schemes.
    /// - [`Mismatch`](ErrorKind::Mismatch) if they hold two results for one unit.
    /// - [`Incomplete`](ErrorKind::Incomplete) if not one of them has got as far as its problem.
    pub fn read(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        Self::merge(files.into_iter().map(|file| Reader::open(file.as_ref())))
    }

    /// As [`Tally::read`], for what such files hold, or [`Plan::run_shard`](crate::Plan::run_shard)
    /// returns.
    ///
    /// # Errors
    ///
    /// Those of [`Tally::read`], which name the texts by their places, from 1.
    pub fn parse(texts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<Self> {
        let reader =
            |(place, text)| Reader::new(Ok(Cursor::new(text)), format!("text {place}").as_ref());
        Self::merge((1_u64..).zip(texts).map(reader))
    }

    fn merge<'a>(readers: impl Iterator<Item = Result<Reader<'a>>>) -> Result<Self> {
        let Saved { work, shards, ledger } = Saved::merge(readers)?;
        Ok(Self { check: HalfTurnCheck::of(&work, true), ..Self::new(&work, shards, ledger) })
    }

    pub(super) fn new(work: &Work, shards: usize, ledger: Ledger) -> Self {
        let (weights, owners) = (work.jobs().weights(), work.owners(shards));
        let gaps: Vec<_> = (0..weights.len()).filter(|&unit| !ledger.done[unit]).collect();
        let total: u64 = weights.iter().sum();
        let left: u64 = gaps.iter().map(|&unit| weights[unit]).sum();
        let missing: BTreeSet<_> = gaps.iter().map(|&unit| owners[unit]).collect();
        let derived = derives(work).then(|| ledger.sums.clone());
        let counts = if gaps.is_empty() {
            work.finish(ledger.sums)
        } else {
            let message = format!("{} of {} units are not counted yet", gaps.len(), weights.len());
            Err(Error::new(ErrorKind::Incomplete, message))
        };
        Self {
            problem: work.problem.clone(),
            method: work.method,
            scheme: work.scheme(),
            fraction: fraction(total - left, total),
            time_spent: ledger.time,
            missing_shards: missing.into_iter().collect(),
            counts,
            check: None,
            derived,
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

    /// The scheme, which any shards that are still to be counted must use. `None` if the counts
    /// are plain on sight.
    pub fn scheme(&self) -> Option<Scheme> {
        self.scheme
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

    /// The answer. If it is Q(n) and comes from files, it is first held to the half-turn count
    /// modulo 8, where that takes a second or a hundredth of the count's time at most.
    ///
    /// # Errors
    ///
    /// [`Incomplete`](ErrorKind::Incomplete) if a unit is missing, and
    /// [`Mismatch`](ErrorKind::Mismatch) if the units add up to no possible count.
    pub fn counts(&self) -> Result<Counts> {
        self.counts_with(&Counter::new(), |_| ControlFlow::Continue(()))
    }

    /// As [`Tally::counts`], within the limits of `counter`, and with `watch` as for
    /// [`Plan::run_with`](crate::Plan::run_with).
    ///
    /// # Errors
    ///
    /// Those of [`Tally::counts`], and [`Incomplete`](ErrorKind::Incomplete) if `watch` broke.
    pub fn counts_with(
        &self,
        counter: &Counter,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Counts> {
        let counts = self.sum()?;
        if let Some(check) = self.check {
            check.hold(&counts, counter, |run| run.sum(&mut watch))?;
        }
        Ok(counts)
    }

    /// What the units add up to, with no further check.
    pub(super) fn sum(&self) -> Result<Counts> {
        self.counts.clone()
    }

    /// Whether it is of a [derivation](crate::Counter::plan_derivation).
    pub fn is_derivation(&self) -> bool {
        self.derived.is_some()
    }

    /// What a derivation has found.
    ///
    /// # Errors
    ///
    /// Those of [`Tally::counts`], and [`Input`](ErrorKind::Input) if it is of a count.
    pub fn formula(&self) -> Result<Formula> {
        let sums = self.derived.as_ref().ok_or_else(|| Error::input("this is not a derivation"))?;
        self.counts()?;
        let (rules, k) = (self.problem.board().rules(), *self.problem.ks().end());
        Ok(derivation::formula(rules, k as usize, sums).expect("the counts came from it"))
    }
}

/// Whether the work is what [`Counter::plan_derivation`](crate::Counter::plan_derivation) makes.
fn derives(work: &Work) -> bool {
    let (board, queens) = (work.problem.board(), work.problem.queens());
    // With no queens there is nothing to cut, and so no scheme.
    let is_trivial = queens == Queens::Exactly(0) && work.method == Method::Formula;
    work.scheme().map_or(is_trivial, |scheme| scheme == Scheme::derivation())
        && board.shorter_side() == Board::MAX_SIDE
        && work.problem == Problem::new(board.clone(), Queens::Exactly(*work.problem.ks().end()))
}
