//! Any one placement, or a proof that there is none. `docs/solving.md` has the ideas.

mod backtrack;
mod crop;
mod incidence;
mod matching;
mod moments;
mod portfolio;
mod repair;
mod slopes;
mod stages;
mod zero;

use std::ops::ControlFlow;
use std::sync::OnceLock;

pub(super) use incidence::Incidence;
pub(super) use portfolio::Portfolio;
use stages::Stages;
pub(super) use zero::ZeroCount;

use super::refuse_turn;
use crate::api::Counter;
use crate::engine::{Progress, stopped, supervise};
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Estimate, Stop, Stopped};
use crate::problem::{Board, Placement, Problem, Square};

/// Work, in rough nanoseconds. It is counted and not timed, so that every run goes the same way.
pub(super) type Effort = i64;

pub(super) enum Verdict {
    /// The queens to add, in any order.
    Found(Vec<Square>),
    Impossible,
}

/// Finds one placement, far beyond the sizes that can be counted, or proves that there is none.
///
/// ```
/// use queencount::{Board, Counter, Problem, Queens, Solver, Square};
///
/// let mut board = Board::new(1000, 1000)?;
/// board.place(Square::new(0, 0))?;
/// let problem = Problem::new(board, Queens::Exactly(1000));
/// let placement = Solver::new(&problem, &Counter::new())?.seed(7).run()?.unwrap();
/// assert_eq!((placement.queens().len(), placement.attack()), (1000, None));
///
/// let three = Problem::new(Board::new(3, 3)?, Queens::Exactly(3));
/// assert_eq!(Solver::new(&three, &Counter::new())?.run()?, None);
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    problem: Problem,
    counter: Counter,
    /// With the placed queens.
    k: u64,
    seed: u64,
}

impl Solver {
    /// Gets ready to solve `problem`, within the threads and memory of `counter`.
    ///
    /// Where any number of queens will do, the placed ones alone are the answer. For a
    /// [`unique`](Problem::unique) problem, any member of a class stands for it.
    ///
    /// # Errors
    ///
    /// - [`Input`](ErrorKind::Input) for a [`symmetric`](Problem::symmetric) problem.
    /// - [`OutOfReach`](ErrorKind::OutOfReach) if the queens need more than the memory allowed, or
    ///   more than 2<sup>29</sup> rows or columns.
    pub fn new(problem: &Problem, counter: &Counter) -> Result<Self> {
        refuse_turn(problem, "solving")?;
        let (board, ks) = (problem.board(), problem.ks());
        let k = (board.placed().len() as u64).clamp(*ks.start(), *ks.end());
        let solver = Self { problem: problem.clone(), counter: counter.clone(), k, seed: 0 };
        if k <= board.most_queens() {
            if crop::sides(board, k).iter().any(|&side| side > crop::MAX_SIDE) {
                return Err(Error::out_of_reach(format!(
                    "solving for {k} queens takes more than the limit of {} rows or columns",
                    crop::MAX_SIDE
                )));
            }
            solver.check_limits(None)?;
        }
        Ok(solver)
    }

    /// Another seed most often gives another placement. One seed gives the same on every machine
    /// and any number of threads, though not in every release. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A placement, which has been checked, or `None` once it is proved that there is none. On a
    /// hard board either may take longer than anyone can wait: see [`Solver::run_with`].
    ///
    /// # Errors
    ///
    /// Those of [`Solver::run_with`].
    pub fn run(&self) -> Result<Option<Placement>> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// As [`Solver::run`], and calls `watch` on this thread: first, and about ten times a second.
    /// The progress is a guess at how much of a proof of "none" is done.
    ///
    /// # Errors
    ///
    /// - [`Incomplete`](ErrorKind::Incomplete) if `watch` broke.
    /// - [`OutOfReach`](ErrorKind::OutOfReach) if the board turns out so tight that its squares
    ///   must be listed, and they need more than the memory allowed.
    /// - [`Mismatch`](ErrorKind::Mismatch) if what was found fails its check.
    pub fn run_with(
        &self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Placement>> {
        let answer = OnceLock::new();
        supervise(1, &mut watch, |stop, meter| {
            answer.get_or_init(|| self.solve(Stages { solver: self, stop, meter }));
        })?;
        answer.into_inner().expect("the thread has run")
    }

    fn solve(&self, stages: Stages) -> Result<Option<Placement>> {
        let board = self.problem.board();
        let to_add = self.k.checked_sub(board.placed().len() as u64);
        let verdict =
            match to_add.filter(|_| self.k <= board.most_queens() && board.attack().is_none()) {
                None => Verdict::Impossible,
                Some(0) => Verdict::Found(Vec::new()),
                Some(to_add) => stages.decide(to_add as usize)?,
            };
        let Verdict::Found(mut queens) = verdict else { return Ok(None) };
        queens.extend(board.placed());
        queens.sort();
        if !is_placement(board, self.k, &queens, stages.stop).map_err(|_| stopped())? {
            return Err(Error::new(
                ErrorKind::Mismatch,
                "the placement that was found fails its check",
            ));
        }
        Ok(Some(Placement::new(queens)))
    }

    /// Fails unless there is room for the lines, and for so many listed squares.
    fn check_limits(&self, listed: Option<u64>) -> Result<()> {
        let sides: u64 = crop::sides(self.problem.board(), self.k).iter().sum();
        let mut estimate =
            listed.map_or_else(Estimate::default, |squares| Portfolio::estimate(squares, sides));
        estimate.shared_bytes += 56 * sides + 24 * self.k;
        self.counter.limits.threads("solving", estimate, 1).map(drop)
    }
}

/// For `queens` in reading order. It shares nothing with the searches but the rules. Sorting takes a
/// tenth of the memory of hashing.
fn is_placement(board: &Board, k: u64, queens: &[Square], stop: &Stop) -> Result<bool, Stopped> {
    let is_free = |queen: &Square| {
        queen.row() < board.rows() && queen.col() < board.cols() && !board.is_blocked(*queen)
    };
    if queens.len() as u64 != k || !queens.iter().all(is_free) {
        return Ok(false);
    }
    let rules = board.rules();
    for family in 0..4 {
        stop.check()?;
        let mut lines: Vec<_> = queens.iter().map(|&queen| rules.lines(queen)[family]).collect();
        lines.sort_unstable();
        if !lines.is_sorted_by(|a, b| a < b) {
            return Ok(false);
        }
    }
    let is_leapt_to =
        |&queen: &Square| rules.leaps(queen).any(|to| queens.binary_search(&to).is_ok());
    Ok(board.variant().leaps().is_empty() || !queens.iter().any(is_leapt_to))
}

#[cfg(test)]
mod tests;
