//! A check of Q(n) that costs next to nothing.
//!
//! For n > 1 no mirror keeps a solution. So the board's eight symmetries make eight solutions of
//! each, unless the half turn keeps it, and Q(n) equals the half-turn count modulo 8. For example,
//! Q(8) is 92, and the half turn keeps 4 of them. Those are about the square root of all, and
//! search counts them with nothing in common with the split.

use super::Counter;
use super::work::{Choice, Work};
use crate::count::Counts;
use crate::engine::Run;
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Subtotals, Units};
use crate::problem::{Board, Problem, Queens, Turn};

/// What the check may cost, as a share of the count.
const SHARE: f64 = 0.01;
/// What it may cost in any case if units come from files, where they may have been changed.
const SECONDS_FOR_FILES: f64 = 1.0;
/// With less time than this, even to plan the check would show.
const LEAST_SECONDS: f64 = 0.05;

/// The check of one count.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfTurnCheck {
    n: u64,
    allowed_seconds: f64,
}

impl HalfTurnCheck {
    /// `None` unless the work counts n plain queens on an unmarked n x n, alone or among other k.
    pub fn of(work: &Work, has_files: bool) -> Option<Self> {
        let (problem, n) = (&work.problem, work.problem.board().rows());
        let k = problem.queens();
        let is_plain = problem.with_queens(k) == Problem::new(Board::new(n, n).ok()?, k);
        if !is_plain || n < 2 || !problem.ks().contains(&n) {
            return None;
        }
        let share = SHARE * work.jobs().cost().seconds;
        let allowed_seconds = if has_files { share.max(SECONDS_FOR_FILES) } else { share };
        (allowed_seconds >= LEAST_SECONDS).then_some(Self { n, allowed_seconds })
    }

    /// Holds `counts` to the check, if that is cheap. `sum` runs its units.
    pub fn hold(
        self,
        counts: &Counts,
        counter: &Counter,
        sum: impl FnOnce(Run) -> Result<Subtotals>,
    ) -> Result<()> {
        let (n, control) = (self.n, counter.control);
        let problem = Problem::new(Board::new(n, n)?, Queens::Exactly(n)).symmetric(Turn::Half);
        let Ok(work) = Work::new(&problem, Choice::default(), control) else { return Ok(()) };
        let (jobs, kernel) = (work.jobs(), counter.usable_kernel()?);
        let threads = match control.threads(work.method, jobs.cost(), jobs.max_threads()) {
            Ok(threads) if jobs.cost().seconds <= self.allowed_seconds => threads,
            _ => return Ok(()),
        };
        let kept = work.finish(sum(Run { units: &jobs, control, kernel, threads })?)?.total();
        if &counts.get(n).expect("k = n was asked for").0 % 8u8 == &kept.0 % 8u8 {
            return Ok(());
        }
        let message = format!(
            "a subtotal is wrong: the count for {n} queens differs modulo 8 from the {kept} \
             placements that the half turn keeps"
        );
        Err(Error::new(ErrorKind::Mismatch, message))
    }
}
