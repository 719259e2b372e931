//! The patterns method: inclusion and exclusion over the lines that queens might share.
//!
//! The count is a weighted sum over *patterns*, each a set of "same line" demands on a few points,
//! of the pattern's *layings*: the ways to put its points on the board that meet the demands. Only
//! connected patterns need counting, since the others are their products. `docs/methods/patterns.md` tells
//! it in full.
//!
//! [`catalogue`] lists the patterns, and [`connected`] adds them up. On a plain [`rectangle`],
//! [`cut`] parts each into a core and its [`trees`]. The core's layings are the points of a
//! [`lattice`], which [`walk`] visits and [`slide`] moves over the board. Any other board is left
//! to [`holes`], and a piece that leaps adds the patterns of [`leaps`]. [`marks`] serves two
//! queens on a board that is too large to list.
//!
//! The formulas are derived from [`squares`], where a [`polytope`] bounds each pattern's
//! [`periods`], and from [`torus`].

mod boards;
mod catalogue;
mod connected;
mod cost;
mod cut;
mod equations;
mod exponential;
mod extrapolate;
mod holes;
mod lattice;
pub(super) mod leaps;
mod marks;
mod pattern;
mod periods;
mod polytope;
mod rectangle;
mod relabel;
mod ruling;
mod sizes;
mod slide;
mod squares;
mod sweep;
mod torus;
mod trees;
mod walk;

use std::ops::RangeInclusive;

pub(super) use connected::MOST_DESCRIBED;
pub(super) use exponential::{counts, labelled, labellings};
pub(super) use extrapolate::extrapolate;
pub(super) use holes::job as with_holes;
pub(crate) use marks::job as with_few_marks;
pub(super) use rectangle::job;
pub(super) use squares::SquareSum;
pub(super) use torus::TorusSum;

use crate::job::{Task, Unfit};

/// The most points that a pattern has room for.
pub(super) const MAX_POINTS: usize = 8;

/// The most queens that are counted on one board. The catalogue for one more takes minutes to list.
const MAX_QUEENS: usize = 7;

fn few_queens(task: &Task) -> Result<RangeInclusive<usize>, Unfit> {
    up_to(MAX_QUEENS, task)
}

/// The task's numbers of queens, if none is above `most`.
pub(super) fn up_to(most: usize, task: &Task) -> Result<RangeInclusive<usize>, Unfit> {
    if *task.ks.end() > most as u64 {
        return Err(Unfit(format!("takes at most {most} queens")));
    }
    Ok(*task.ks.start() as usize..=*task.ks.end() as usize)
}
