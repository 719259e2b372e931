//! The colour split: counting placements without visiting them.
//!
//! Queens on light squares never share a diagonal with queens on dark squares, so the two colours
//! meet only in their rows and columns. Tally each colour's placements by the lines they use, and
//! the count is a sum of products of tallies whose lines are disjoint.
//!
//! Each colour is in turn two [sub-boards](sub_board), on the even rows and on the odd rows, which
//! meet only in their diagonals. The [`join`] makes a colour's tallies from those. With a queen on
//! every line, the dark lines are the complement of the light ones ([`full`]). With fewer queens
//! they are any subset of it, and the tallies are first [lifted](lift) ([`partial`]).

mod cost;
mod full;
mod join;
mod lift;
mod partial;
mod sets;
mod shape;
mod sub_board;

use std::ops::RangeInclusive;

use crate::job::{Job, Task, Unfit};

/// A colour's diagonals then fit in 64 bits, and a sub-board's column in 4.
const MAX_SIDE: u64 = 32;

/// The task's numbers of queens, if its region is small enough.
fn within_reach(task: &Task) -> Result<RangeInclusive<usize>, Unfit> {
    if task.region.rows().max(task.region.cols()) > MAX_SIDE {
        return Err(Unfit(format!("takes at most {MAX_SIDE} squares on a side")));
    }
    Ok(*task.ks.start() as usize..=*task.ks.end() as usize)
}

pub(super) fn full(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let full = full::Full::new(&task.region, *within_reach(task)?.start());
    Ok(Box::new(full.ok_or_else(|| Unfit("in full needs a queen on every open line".into()))?))
}

/// Where the full split fits, it is the faster.
pub(super) fn partial_may_win(task: &Task) -> bool {
    full(task).is_err()
}

pub(super) fn partial(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let (region, ks) = (&task.region, within_reach(task)?);
    let (rows, cols) = (region.rows(), region.cols());
    let upright = partial::Partial::new(region, ks.clone());
    // Rows and columns have different parts to play, so a rectangle may be cheaper on its side.
    let on_side = (rows != cols).then(|| partial::Partial::new(&region.transposed(), ks));
    let burden = |job: &partial::Partial| {
        let estimate = job.estimate();
        estimate.seconds * (1.0 + estimate.thread_bytes as f64 / 4e9)
    };
    let best =
        upright.into_iter().chain(on_side.flatten()).min_by(|a, b| burden(a).total_cmp(&burden(b)));
    Ok(Box::new(best.ok_or_else(|| Unfit("would need counts above 32 bits in its tables".into()))?))
}

#[cfg(test)]
mod tests;
