//! Estimates of counts that are out of exact reach.

mod figure;
mod term;
mod weights;

use std::fmt;
use std::ops::ControlFlow;

pub use figure::Figure;
use term::{Order, Summand};
pub(super) use weights::{MIN_EFFECTIVE_RUNS, Weights};

use super::random::stream;
use super::refuse_symmetry;
use crate::api::Counter;
use crate::engine::Progress;
use crate::error::{Error, Result};
use crate::problem::Problem;

/// Estimates a count by Monte Carlo, or counts where that is quicker.
///
/// For [`Queens::All`](crate::Queens::All) and [`Total`](crate::Queens::Total), the figure is the
/// sum over every k. One seed gives one figure, on any number of threads.
///
/// ```
/// use queencount::{Board, Counter, Problem, Queens};
///
/// let problem = Problem::new(Board::new(27, 27)?, Queens::Exactly(27));
/// let figure = Counter::new().plan_estimate(&problem)?.error(0.1).seed(1).run()?;
/// assert!(figure.ln_error() <= 0.1 && figure.exact().is_none());
/// assert!((figure.ln() - 2.349e17_f64.ln()).abs() < 3.0 * figure.ln_error());
/// # Ok::<(), queencount::Error>(())
/// ```
pub struct Estimator {
    problem: Problem,
    counter: Counter,
    /// For the most queens, which cost the most. Any others are made when their turn comes.
    last: Summand,
    threads: usize,
    error: f64,
    seed: u64,
}

impl Estimator {
    /// What [`Counter::plan_estimate`] gives, with its errors.
    pub fn new(problem: &Problem, counter: &Counter) -> Result<Self> {
        refuse_symmetry(problem, "an estimate")?;
        let last = Summand::new(problem.board(), *problem.ks().end(), counter)?;
        let threads = counter.control.threads("an estimate", last.cost(), usize::MAX)?;
        let (problem, counter) = (problem.clone(), counter.clone());
        Ok(Self { problem, counter, last, threads, error: 0.05, seed: 0 })
    }

    /// Runs until the standard error is this share of the figure, or less. The default is 0.05.
    /// Half the error takes four times as long.
    #[must_use]
    pub fn error(self, error: f64) -> Self {
        Self { error, ..self }
    }

    /// Sets the seed, which is 0 by default.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Finds the figure.
    ///
    /// # Errors
    ///
    /// - [`Input`](crate::ErrorKind::Input) unless the [error](Self::error) is above 0.
    /// - [`Incomplete`](crate::ErrorKind::Incomplete) if even long runs reach no placement.
    pub fn run(&self) -> Result<Figure> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), and calls `watch` about ten times a second. If that breaks, the
    /// result is the figure so far, with its larger error.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run), and [`Incomplete`](crate::ErrorKind::Incomplete) if `watch`
    /// broke before there was enough evidence for a figure.
    pub fn run_with(&self, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Figure> {
        if self.error.is_nan() || self.error <= 0.0 {
            return Err(Error::input("the error of an estimate must be above 0"));
        }
        let (first, last) = self.problem.ks().into_inner();
        self.counter.control.run(self.threads, &mut watch, |runner| {
            let figure = |k: u64, term: &Summand| {
                let terms = (last - first + 1) as f64;
                let show = |done: f64| runner.show(((k - first) as f64 + done) / terms);
                let seed = stream(self.seed, k).u64(..);
                term.figure(Order {
                    error: self.error,
                    seed,
                    counter: &self.counter,
                    runner,
                    show: &show,
                })
            };
            let mut sum = Figure::counted(0.into());
            for k in first..last {
                sum = sum.plus(&figure(k, &Summand::new(self.problem.board(), k, &self.counter)?)?);
            }
            Ok(sum.plus(&figure(last, &self.last)?))
        })
    }
}

impl fmt::Debug for Estimator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Estimator").field("problem", &self.problem).finish_non_exhaustive()
    }
}
