//! The colour split: counting placements without visiting them. `docs/methods/split.md` is the guide.
//!
//! Queens on light squares never share a diagonal with queens on dark squares, so the two colours
//! meet only in their rows and columns. Count each colour's placements by the lines they use, and
//! the total is a sum of products of counts whose lines are disjoint.
//!
//! Each colour is in turn two [sub-boards](sub_board), on the even rows and on the odd rows, which
//! meet only in their diagonals. The [`join`] makes a colour's table from those. With a queen on
//! every line, dark's lines are the complement of light's ([`full`](mod@full)). With fewer queens
//! they are any subset of it, and the tables first go through a [`zeta`] transform
//! ([`partial`](mod@partial)).
//!
//! The work units are frozen, in [`cut`]. [`tuning`] and [`cost`] are free to change, and
//! [`bounds`] says why nothing wraps.

mod bounds;
mod copies;
mod cost;
mod cut;
mod form;
mod full;
mod join;
mod loops;
mod pages;
mod partial;
mod sets;
mod sub_board;
mod tuning;
mod zeta;

use self::tuning::Tuning;
use super::Pick;
use crate::job::{Job, Task, Unfit};

pub(super) fn full(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    Ok(Box::new(full::FullSplit::new(task, Pick::Usual, Tuning::default())?))
}

pub(super) fn partial(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    Ok(Box::new(partial::PartialSplit::new(task, Pick::Usual, Tuning::default())?))
}

pub(super) fn full_twin(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    Ok(Box::new(full::FullSplit::new(task, Pick::Twin, Tuning::default())?))
}

pub(super) fn partial_twin(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    Ok(Box::new(partial::PartialSplit::new(task, Pick::Twin, Tuning::default())?))
}

/// Where the full split fits, it is the faster.
pub(super) fn partial_may_win(task: &Task) -> bool {
    cut::FullCut::shapes(task).is_err()
}

#[cfg(test)]
mod tests;
