//! Finds the number of queens that `max` or `min` stands for.
//!
//! One placement shows that k has any, and a search in vain that it has none. Neither needs a count.

use std::ops::ControlFlow::{self, Break, Continue};

use super::list::Placements;
use super::solve::{Exhaustive, Solver};
use crate::api::Counter;
use crate::engine::{Progress, Runner};
use crate::error::Result;
use crate::problem::{Problem, Queens};

impl Counter {
    /// The same problem, where [`Problem::k`] knows the number that [`Queens::Max`] or
    /// [`Queens::Min`] stands for. Any other problem comes back as it is.
    ///
    /// Planning a count or a listing does this first, so it is needed only to learn k without the
    /// count, to [check](Problem::check) a placement, or to [watch](Counter::resolve_with).
    ///
    /// ```
    /// use queencount::{Board, Counter, Problem, Queens};
    ///
    /// let fewest = Problem::new(Board::new(8, 8)?, Queens::Min).maximal();
    /// assert_eq!(Counter::new().resolve(&fewest)?.k(), Some(5));
    /// assert_eq!(Counter::new().plan(&fewest)?.run()?.get(5), Some(&728.into()));
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Counter::resolve_with`].
    pub fn resolve(&self, problem: &Problem) -> Result<Problem> {
        self.resolve_with(problem, |_| Continue(()))
    }

    /// As [`Counter::resolve`], with `watch` as for [`Solver::run_with`].
    ///
    /// # Errors
    ///
    /// - [`Input`](crate::ErrorKind::Input) for [`Queens::Min`] unless the problem is
    ///   [maximal](Problem::maximal).
    /// - [`OutOfReach`](crate::ErrorKind::OutOfReach) if the board is over a limit, or to rule out
    ///   some k for maximal placements would take more than 30 core-days.
    /// - [`Incomplete`](crate::ErrorKind::Incomplete) if `watch` broke.
    pub fn resolve_with(
        &self,
        problem: &Problem,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Problem> {
        if !problem.is_unresolved() {
            return Ok(problem.clone());
        }
        problem.check_conditions()?;
        let k = if problem.turn().is_none() {
            let placement = Solver::new(problem, self)?.run_with(watch)?;
            placement.map(|placement| placement.queens().len())
        } else {
            let threads = Exhaustive { problem, counter: self }.threads()?;
            self.control.run(threads, &mut watch, |runner| self.symmetric_k(problem, runner))?
        };
        Ok(problem.clone().resolved(k.unwrap_or(0) as u64))
    }

    /// The solver knows nothing of turns, and here k queens may fit where one fewer do not.
    fn symmetric_k(&self, problem: &Problem, runner: &Runner) -> Result<Option<usize>> {
        let (ks, show) = (0..=problem.board().rules().most_queens(), |done| runner.show(done));
        if problem.is_maximal() {
            let search = Exhaustive { problem, counter: self };
            let queens = match problem.queens() {
                Queens::Min => search.first_of(ks, runner, &show),
                _ => search.first_of(ks.rev(), runner, &show),
            };
            return Ok(queens?.map(|queens| queens.len()));
        }
        for k in ks.rev() {
            let exactly = problem.with_queens(Queens::Exactly(k)).all_members();
            let goes_on = |_| if runner.check().is_ok() { Continue(()) } else { Break(()) };
            if let Some(queens) = Placements::new(&exactly, self)?.next_with(goes_on)? {
                return Ok(Some(queens.len()));
            }
        }
        Ok(None)
    }
}
