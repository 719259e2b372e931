//! How `split-full-1`, `split-1` and their twins cut a task into work units. **This folder is frozen.**
//!
//! Checkpoints hold subtotals by unit number, and shards are dealt by weight. So which placements
//! a unit holds, how often it counts them, its place in the order and its weight must stay as they
//! were released, for every task. All that decides them is here, and reads nothing but the board's
//! geometry: no kernel, no tuning and no estimate. To cut otherwise, add a scheme.

mod full;
mod necklaces;
mod partial;
mod shape;
mod symmetries;
mod weights;

pub(super) use full::{FullCut, FullUnit};
pub(super) use necklaces::{ColumnSet, FullShape, RowPair};
pub(super) use partial::{LeadCase, PartialCut};
pub(super) use shape::ShapeTerm;
pub(super) use symmetries::SHARES;

use crate::job::{Task, Unfit};

/// A colour's diagonals then fit in 64 bits, and a sub-board has at most 16 lines each way.
pub(super) const MAX_SIDE: u64 = 32;

/// A twin that has nothing else to pick would repeat the usual units.
fn no_twin() -> Unfit {
    Unfit("has a twin only where the board has the symmetries of a square".into())
}

/// Whether the colours stay apart, and the board is small enough.
fn check_board(Task { area, .. }: &Task) -> Result<(), Unfit> {
    let sides = [area.rows(), area.cols()];
    if area.line_rules().wraps && sides.iter().any(|side| side % 2 == 1) {
        let why = "does not take a torus with an odd side, since its diagonals change colour";
        return Err(Unfit(why.into()));
    }
    if sides.iter().any(|&side| side > MAX_SIDE) {
        return Err(Unfit(format!("takes at most {MAX_SIDE} squares on a side")));
    }
    Ok(())
}
