//! From a problem to a method's task, and from the task's counts back to the problem's.
//!
//! Placed queens are taken out, and so is each k whose count is 0 or 1 on sight.

use num_bigint::BigInt;

use super::Task;
use crate::error::{Error, Result};
use crate::problem::{Problem, Region};

/// The most counts that one answer may hold.
const MAX_COUNTS: u64 = 1 << 22;

/// Where the task's counts stand among the problem's.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// Zeros, for each k below the number of placed queens.
    before: usize,
    /// Whether the placed queens alone are a placement that no task counts.
    pub alone: bool,
    len: usize,
}

impl Frame {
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
/// task's region.
pub(crate) fn reduce(problem: &Problem) -> Result<(Option<Task>, Frame)> {
    let (board, (low, high)) = (problem.closed_board()?, problem.ks().into_inner());
    if high - low >= MAX_COUNTS {
        let message = format!("a row of counts up to k = {high} is over the limit of {MAX_COUNTS}");
        return Err(Error::out_of_reach(message));
    }
    let mut frame = Frame { before: 0, alone: false, len: (high - low + 1) as usize };
    let Some(board) = board else { return Ok((None, frame)) };
    let placed = board.placed().len() as u64;
    if high < placed || low > board.shorter_side() || board.attack().is_some() {
        return Ok((None, frame));
    }
    frame.before = placed.saturating_sub(low) as usize;
    let (fewest, most) = (low.saturating_sub(placed), high - placed);
    if most > 0 {
        let region = Region::of(&board)?;
        let most = most.min(region.capacity());
        if most >= fewest.max(1) {
            return Ok((Some(Task { region, ks: fewest..=most }), frame));
        }
    }
    frame.alone = fewest == 0;
    Ok((None, frame))
}
