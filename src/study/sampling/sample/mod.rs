//! Random placements.

mod descent;
mod draw;
mod source;
mod tickets;

use std::fmt;
use std::ops::ControlFlow;

use source::Source;

use super::random::stream;
use super::refuse_symmetry;
use crate::api::Counter;
use crate::engine::Progress;
use crate::error::{Error, ErrorKind, Result};
use crate::job::Cost;
use crate::problem::{Placement, Problem, Square};

/// Draws independent random placements, from among those that [`list`](crate::list()) gives.
///
/// One seed gives one sequence of placements, on any number of threads.
///
/// ```
/// use queencount::{Board, Counter, Problem, Queens};
///
/// let problem = Problem::new(Board::new(12, 12)?, Queens::Exactly(12));
/// let placements = Counter::new().plan_sample(&problem)?.count(5).seed(1).run()?;
/// assert_eq!(placements.len(), 5);
/// assert!(problem.check(&placements[4])?.is_valid());
/// # Ok::<(), queencount::Error>(())
/// ```
pub struct Sampler {
    problem: Problem,
    counter: Counter,
    source: Source,
    seconds_each: f64,
    threads: usize,
    count: usize,
    seed: u64,
}

impl Sampler {
    /// What [`Counter::plan_sample`] gives, with its errors.
    pub fn new(problem: &Problem, counter: &Counter) -> Result<Self> {
        refuse_symmetry(problem, "a sample")?;
        Self::with(problem, counter, Source::exact(problem, counter)?)
    }

    /// What [`Counter::plan_approximate_sample`] gives, with its errors.
    pub fn approximate(problem: &Problem, counter: &Counter) -> Result<Self> {
        refuse_symmetry(problem, "a sample")?;
        Self::with(problem, counter, Source::approximate(problem, counter)?)
    }

    fn with(problem: &Problem, counter: &Counter, (source, cost): (Source, Cost)) -> Result<Self> {
        let busy = if source.counts() { 1 } else { usize::MAX };
        // However quick one placement is, many may be wanted.
        let threads = counter.control.threads("a sample", Cost { seconds: 1.0, ..cost }, busy)?;
        let (problem, counter) = (problem.clone(), counter.clone());
        Ok(Self {
            problem,
            counter,
            source,
            seconds_each: cost.seconds,
            threads,
            count: 1,
            seed: 0,
        })
    }

    /// Draws this many placements, and not 1. More only adds to the same sequence.
    #[must_use]
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Sets the seed, which is 0 by default.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A rough forecast of the CPU time of all threads together, in seconds.
    pub fn seconds(&self) -> f64 {
        self.seconds_each * self.count as f64
    }

    /// The placements. There are none if the problem has none.
    ///
    /// # Errors
    ///
    /// [`Incomplete`](ErrorKind::Incomplete) if a Markov chain reaches no placement.
    pub fn run(&self) -> Result<Vec<Placement>> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), and calls `watch` about ten times a second.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run), and [`Incomplete`](ErrorKind::Incomplete) if `watch` broke.
    pub fn run_with(
        &self,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Placement>> {
        let mut placements = Vec::new();
        self.for_each(watch, |placement| {
            placements.push(placement);
            ControlFlow::Continue(())
        })?;
        Ok(placements)
    }

    /// As [`run_with`](Self::run_with), but keeps nothing: `each` gets the placements as they come,
    /// on another thread, and breaks if it wants no more.
    ///
    /// # Errors
    ///
    /// Those of [`run_with`](Self::run_with).
    pub fn for_each(
        &self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
        mut each: impl FnMut(Placement) -> ControlFlow<()> + Send,
    ) -> Result<()> {
        if self.count == 0 {
            return Ok(());
        }
        let threads = if self.seconds() < 2e-3 { 1 } else { self.threads };
        // A chain gives one placement a batch, and no thread should start on one too many.
        let batches =
            if matches!(self.source, Source::Chain(_)) { self.count as u64 } else { u64::MAX };
        self.counter.control.run(threads, &mut watch, |runner| {
            let Some(draw) = self.source.prepare(&self.problem, &self.counter, runner)? else {
                return Ok(());
            };
            let batch = |item| -> Result<Vec<_>> {
                let batch = draw.batch(self.count, &mut stream(self.seed, item), runner)?;
                batch.into_iter().map(|queens| self.placement(queens)).collect()
            };
            let mut drawn = 0;
            runner.in_order(0..batches, batch, |batch| {
                batch.into_iter().try_for_each(|placement| {
                    each(placement)?;
                    drawn += 1;
                    runner.show(drawn as f64 / self.count as f64);
                    if drawn < self.count {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                })
            })
        })
    }

    /// Adds the placed queens, and checks the whole by the rules, which no method can bend.
    fn placement(&self, mut queens: Vec<Square>) -> Result<Placement> {
        let board = self.problem.board();
        queens.extend(board.placed());
        queens.sort_unstable();
        if board.rules().first_attack(&queens).is_some()
            || queens.iter().any(|&queen| board.is_blocked(queen))
        {
            return Err(Error::new(ErrorKind::Mismatch, "a drawn placement is not valid"));
        }
        Ok(Placement::new(queens))
    }
}

impl fmt::Debug for Sampler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler").field("problem", &self.problem).finish_non_exhaustive()
    }
}
