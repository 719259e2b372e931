//! Any one placement, or a proof that there is none. `docs/methods/solving.md` has the ideas.

mod backtrack;
mod crop;
mod incidence;
mod largest;
mod matching;
mod maximal;
mod moments;
mod outcome;
mod portfolio;
mod refill;
mod repair;
mod slopes;
mod stages;
mod zero;

use std::ops::{ControlFlow, RangeInclusive};

use crop::{Corner, MAX_LINES};
pub(super) use incidence::Incidence;
pub(super) use maximal::Exhaustive;
pub(super) use outcome::{Effort, Outcome};
pub(super) use portfolio::Portfolio;
use stages::Stages;
pub(super) use zero::ZeroCount;

use super::refuse_turn;
use crate::api::Counter;
use crate::engine::{Progress, Runner, Show};
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Stop, Stopped};
use crate::problem::{Board, Occupancy, Placement, Problem, Queens, Square};

/// Finds one placement, far beyond the sizes that can be counted, or proves that there is none.
///
/// ```
/// use queencount::{Board, Counter, Problem, Queens, Square};
///
/// let mut board = Board::new(1000, 1000)?;
/// board.place(Square::new(0, 0))?;
/// let problem = Problem::new(board, Queens::Exactly(1000));
/// let placement = Counter::new().plan_solution(&problem)?.seed(7).run()?.unwrap();
/// assert!(problem.check(&placement)?.is_valid());
///
/// let three = Problem::new(Board::new(3, 3)?, Queens::Exactly(3));
/// assert_eq!(Counter::new().plan_solution(&three)?.run()?, None);
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    problem: Problem,
    counter: Counter,
    /// With the placed queens. If the problem has no one number, the most that might fit.
    k: u64,
    seed: u64,
}

impl Solver {
    /// What [`Counter::plan_solution`] gives, with its errors.
    pub fn new(problem: &Problem, counter: &Counter) -> Result<Self> {
        refuse_turn(problem, "solving")?;
        problem.check_conditions()?;
        if matches!(problem.queens(), Queens::All | Queens::Total) && !problem.is_maximal() {
            return Err(Error::input(
                "solving needs a number of queens: give a K, such as 5 or max",
            ));
        }
        let board = problem.board();
        let k = problem.k().unwrap_or(board.rules().most_queens());
        let solver = Self { problem: problem.clone(), counter: counter.clone(), k, seed: 0 };
        if problem.queens() == Queens::Min {
            solver.exhaustive().check_reach()?;
        } else if k <= board.rules().most_queens() {
            if Corner::of(board, k).lines().sum::<u128>() > MAX_LINES {
                let message = format!(
                    "solving for {k} queens takes more than the limit of {MAX_LINES} lines"
                );
                return Err(Error::out_of_reach(message));
            }
            stages::check_limits(board, k, None, counter)?;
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

    /// As [`Solver::run`], and calls `watch` on this thread: first, about ten times a second, and
    /// at the end. The progress is a guess at how much of a proof of "none" is done.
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
        let solve = |runner: &Runner| self.solve(runner, &|done| runner.show(done));
        let threads = if self.problem.needs_cover() { self.exhaustive().threads()? } else { 1 };
        self.counter.control.run(threads, &mut watch, solve)
    }

    /// As a step of a study.
    pub(super) fn solve(&self, runner: &Runner, show: Show) -> Result<Option<Placement>> {
        let (problem, board) = (&self.problem, self.problem.board());
        let queens = if problem.needs_cover() {
            self.maximal(runner, show)?
        } else if problem.is_unresolved() {
            largest::largest(self.possible_ks(), |k| self.for_k(k).exactly(runner, show))?
        } else {
            self.for_k(self.k).exactly(runner, show)?
        };
        let Some(mut queens) = queens else { return Ok(None) };
        queens.sort();
        let k = (queens.len() as u64).clamp(*problem.ks().start(), *problem.ks().end());
        let is_right = is_placement(board, k, &queens, runner.stop)?
            && (!problem.is_maximal() || board.first_unattacked(&queens)?.is_none());
        if !is_right {
            return Err(Error::new(
                ErrorKind::Mismatch,
                "the placement that was found fails its check",
            ));
        }
        Ok(Some(Placement::new(queens)))
    }

    /// For `max` or `min`.
    fn possible_ks(&self) -> RangeInclusive<u64> {
        self.problem.board().placed().len() as u64..=self.k
    }

    /// For any k queens on the same board.
    fn for_k(&self, k: u64) -> Self {
        let problem = Problem::new(self.problem.board().clone(), Queens::Exactly(k));
        Self { problem, counter: self.counter.clone(), k, seed: self.seed }
    }

    fn exhaustive(&self) -> Exhaustive<'_> {
        Exhaustive { problem: &self.problem, counter: &self.counter }
    }

    /// The queens of a maximal placement, placed ones included.
    fn maximal(&self, runner: &Runner, show: Show) -> Result<Option<Vec<Square>>> {
        let (problem, board) = (&self.problem, self.problem.board());
        if board.attack().is_some() {
            return Ok(None);
        } else if problem.is_unresolved() {
            return self.exhaustive().first_of(self.possible_ks(), runner, show);
        }
        let k = problem.k().map_or(Queens::All, Queens::Exactly);
        let found = refill::find(board, problem.ks(), self.seed, runner.stop)?;
        found.map_or_else(|| self.exhaustive().find(k, runner, show), |found| Ok(Some(found)))
    }

    /// Any k queens, placed ones included.
    fn exactly(&self, runner: &Runner, show: Show) -> Result<Option<Vec<Square>>> {
        let Self { problem, counter, k, seed } = self;
        let stages = Stages { problem, counter, k: *k, seed: *seed, runner, show };
        let board = self.problem.board();
        let to_add = self.k.checked_sub(board.placed().len() as u64);
        let outcome = match to_add
            .filter(|_| self.k <= board.rules().most_queens() && board.attack().is_none())
        {
            None => Outcome::Impossible,
            Some(0) => Outcome::Found(Vec::new()),
            Some(to_add) => stages.decide(to_add as usize)?,
        };
        let Outcome::Found(mut queens) = outcome else { return Ok(None) };
        queens.extend(board.placed());
        Ok(Some(queens))
    }
}

/// Whether these are `k` queens at peace on free squares of the board.
fn is_placement(board: &Board, k: u64, queens: &[Square], stop: &Stop) -> Result<bool, Stopped> {
    let is_free = |queen: &Square| {
        queen.row() < board.rows() && queen.col() < board.cols() && !board.is_blocked(*queen)
    };
    if queens.len() as u64 != k || !queens.iter().all(is_free) {
        return Ok(false);
    }
    let mut earlier = Occupancy::new(board.rules(), queens.len());
    for &queen in queens {
        stop.check()?;
        if earlier.attacks(queen) {
            return Ok(false);
        }
        earlier.add(queen);
    }
    Ok(true)
}

#[cfg(test)]
mod tests;
