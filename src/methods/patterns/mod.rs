//! The patterns method: inclusion and exclusion over the lines that queens might share.
//!
//! The count is a weighted sum over *patterns*, each a set of "same line" demands on a few points,
//! of the pattern's *layings*: the ways to put its points on the board that meet the demands. Only
//! connected patterns need counting, since the others are their products. `docs/patterns.md` tells
//! it in full.
//!
//! [`catalogue`] lists the patterns, and [`connected`] adds them up. On a plain [`rectangle`],
//! [`cut`] parts each into a core and its [`trees`]. The core's layings are the points of a
//! [`lattice`], which [`walk`] visits and [`slide`] moves over the board. Any other board is left
//! to [`holes`].

mod boards;
mod catalogue;
mod connected;
mod cost;
mod cut;
mod extrapolate;
mod holes;
mod lattice;
mod pattern;
mod rectangle;
mod relabel;
mod ruling;
mod sizes;
mod slide;
mod sweep;
mod trees;
mod walk;

use std::ops::RangeInclusive;

pub(super) use boards::Boards;
pub(super) use connected::{ConnectedSum, counts};
pub(super) use extrapolate::extrapolate;
pub(super) use holes::job as with_holes;
pub(super) use rectangle::job;

use crate::job::{Task, Unfit};

/// The most queens that patterns are made for.
pub(super) const MAX_QUEENS: usize = 7;

/// The task's numbers of queens, if they are few enough.
pub(super) fn few_queens(task: &Task) -> Result<RangeInclusive<usize>, Unfit> {
    if *task.ks.end() > MAX_QUEENS as u64 {
        return Err(Unfit(format!("takes at most {MAX_QUEENS} queens")));
    }
    Ok(*task.ks.start() as usize..=*task.ks.end() as usize)
}
