//! From a problem to a method's task, and from the task's counts back to the problem's.
//!
//! Placed queens are taken out, and so is each k whose count is 0 or 1 on sight.

use num_bigint::BigInt;

use super::Task;
use crate::error::{Error, Result};
use crate::problem::{Area, Problem};

/// The most counts that one answer may hold.
const MAX_COUNTS: u64 = 1 << 22;

/// Where the task's counts stand among the problem's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    /// Zeros, for each k below the number of placed queens.
    before: usize,
    /// Whether the placed queens alone are a placement that no task counts.
    pub alone: bool,
    /// Whether only the task's maximal placements count. An ordinary scheme must then not have it.
    pub needs_cover: bool,
    len: usize,
}

impl Frame {
    /// For a job that has all `len` counts of its problem.
    pub fn whole(len: usize) -> Self {
        Self { len, ..Self::default() }
    }

    /// One count for each of the problem's k, from one for each of the task's.
    pub fn spread(self, task_counts: impl IntoIterator<Item = BigInt>) -> Vec<BigInt> {
        let mut counts = vec![BigInt::ZERO; self.before];
        counts.extend(self.alone.then(|| 1.into()));
        counts.extend(task_counts);
        counts.resize(self.len, BigInt::ZERO);
        counts
    }
}

/// The task that is left of a problem, if any is. The problem's turn, if it has one, keeps the
/// task's area. A problem's placement is maximal just if the task's is, since placed queens attack
/// no square of the area.
pub(crate) fn reduce(problem: &Problem) -> Result<(Option<Task>, Frame)> {
    problem.check_conditions()?;
    if problem.is_unresolved() {
        return Err(Error::input(format!("{} is not resolved to a number", problem.queens())));
    }
    let (board, (low, high)) = (problem.closed_board()?, problem.ks().into_inner());
    if high - low >= MAX_COUNTS {
        let message = format!("a row of counts up to k = {high} is over the limit of {MAX_COUNTS}");
        return Err(Error::out_of_reach(message));
    }
    let (needs_cover, len) = (problem.needs_cover(), (high - low + 1) as usize);
    let mut frame = Frame { before: 0, alone: false, needs_cover, len };
    let Some(board) = board else { return Ok((None, frame)) };
    let placed = board.placed().len() as u64;
    if high < placed || low > board.shorter_side() || board.attack().is_some() {
        return Ok((None, frame));
    }
    frame.before = placed.saturating_sub(low) as usize;
    let (fewest, most) = (low.saturating_sub(placed), high - placed);
    if most > 0 {
        let area = Area::of(&board)?;
        let most = most.min(area.capacity());
        if most >= fewest.max(1) {
            frame.needs_cover &= fewest < area.capacity();
            return Ok((Some(Task { area, ks: fewest..=most }), frame));
        }
    }
    frame.alone = fewest == 0 && !(needs_cover && Area::of(&board)?.size() > 0);
    Ok((None, frame))
}
