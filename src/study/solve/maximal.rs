//! One maximal placement, by the search that counts them.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::api::Counter;
use crate::engine::{Runner, Show, check_wait};
use crate::error::Result;
use crate::job::{Cost, Job, Task, Units, reduce};
use crate::methods::Pick;
use crate::methods::maximal::Maximal;
use crate::problem::{Motion, Problem, Queens, Square};

/// A board with no more squares is searched sooner than threads start.
const ONE_THREAD_SQUARES: u128 = 100;

/// The search for a placement of a maximal problem, whose turn it keeps to.
pub(in crate::study) struct Exhaustive<'a> {
    pub problem: &'a Problem,
    pub counter: &'a Counter,
}

impl Exhaustive<'_> {
    /// For the runner.
    pub fn threads(&self) -> Result<usize> {
        let board = self.problem.board();
        let is_small = u128::from(board.rows()) * u128::from(board.cols()) <= ONE_THREAD_SQUARES;
        let cost = Cost { seconds: if is_small { 0.0 } else { 1.0 }, ..Maximal::MOST_MEMORY };
        self.counter.control.threads("solving", cost, usize::MAX)
    }

    /// Refuses a hopeless search for the fewest queens now, and not after weeks on smaller numbers.
    /// On a plain square, they are known to be about half its side.
    pub fn check_reach(&self) -> Result<()> {
        let board = self.problem.board();
        let is_plain = board.blocked().len() + board.placed().len() == 0;
        let half = self.problem.with_queens(Queens::Exactly(board.shorter_side() / 2));
        match is_plain && board.rules().is_classic() {
            true => reduce(&half)?.0.map_or(Ok(()), |task| self.job(&task, true).map(drop)),
            false => Ok(()),
        }
    }

    /// A placement with the first of these numbers of queens that has one.
    pub fn first_of(
        &self,
        mut ks: impl Iterator<Item = u64>,
        runner: &Runner,
        show: Show,
    ) -> Result<Option<Vec<Square>>> {
        let find = |k| self.find(Queens::Exactly(k), runner, show).transpose();
        ks.find_map(find).transpose()
    }

    /// A placement, placed queens included, or `None` once all units are searched in vain.
    pub fn find(&self, k: Queens, runner: &Runner, show: Show) -> Result<Option<Vec<Square>>> {
        runner.check()?;
        let problem = self.problem.with_queens(k);
        let (task, frame) = reduce(&problem)?;
        let placed = problem.closed_board()?.map(|board| Vec::from_iter(board.placed()));
        let Some(task) = task else { return Ok(placed.filter(|_| frame.alone)) };
        let job = self.job(&task, self.problem.queens() != k)?;
        let (kernel, units) = (self.counter.usable_kernel()?, job.units());
        // The first unit that has a placement gives it, so later ones may give up.
        let (first, mut found, mut done) = (AtomicUsize::new(usize::MAX), None, 0.0);
        let search = |unit| {
            let unit = unit as usize;
            let queens = job.find(unit, &|| unit < first.load(Relaxed), kernel, runner.stop)?;
            Ok(queens.inspect(|_| _ = first.fetch_min(unit, Relaxed)))
        };
        runner.in_order(0..units as u64, search, |queens| {
            (found, done) = (queens, done + 1.0);
            show(done / units as f64);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        let on_board = |added: Vec<Square>| added.into_iter().map(|q| task.area.on_board(q));
        Ok(found.map(|added| on_board(added).chain(placed.into_iter().flatten()).collect()))
    }

    /// If it `may_exhaust` the units, as it does for each k that fails, they must be within reach.
    fn job(&self, task: &Task, may_exhaust: bool) -> Result<Maximal> {
        let motions = self.problem.turn().map(|turn| Motion::from(turn.symmetry()));
        let job = Maximal::new(task, motions.as_slice(), Pick::Usual)?;
        if may_exhaust {
            check_wait(&format!("trying {} more queens", task.ks.end()), job.cost().seconds)?;
        }
        Ok(job)
    }
}
