//! The search method: it visits the placements, but for their last queen or two.
//!
//! There are two trees to search, [`rows`] and [`lists`]. [`profile`] estimates either, and
//! [`units`] cuts and counts it. What decides the cut is [`frozen`].

mod frozen;
mod lists;
mod occupancy;
mod profile;
mod rows;
mod spots;
mod tree;
mod tuning;
mod units;

use std::ops::RangeInclusive;

use lists::Lists;
use rows::Rows;
pub(crate) use spots::{Orbit, Spot};
pub(crate) use tuning::cutting_spots;
use units::Search;

use crate::job::{Estimate, Job, Task, Unfit};
use crate::problem::Region;

/// The largest plain rectangle worth listing. Beyond it, other methods do all that search could.
const MAX_PLAIN_SQUARES: u128 = 1 << 16;

pub(super) fn takes(variant: crate::problem::Variant) -> bool {
    variant.is_classic()
}

pub(super) fn by_rows(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let rows = Rows::new(&task.region, ks(task));
    let rows = rows.ok_or_else(|| Unfit("by rows takes at most 64 squares on a side".into()))?;
    Ok(Box::new(Search::new(rows, Rows::ROOT, ks(task))))
}

pub(super) fn by_lists(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let limit = max_squares(&task.region);
    let spots = spots::of_region(&task.region, limit)
        .ok_or_else(|| Unfit(format!("takes a board like this up to {limit} squares")))?;
    Ok(spots_job(spots, Orbit::Single, ks(task)))
}

/// On a plain board that fits the masks, lists are never faster.
pub(super) fn lists_may_win(Task { region, .. }: &Task) -> bool {
    !region.is_plain() || region.masks().is_none()
}

pub(super) fn cutting_lists(Task { region, .. }: &Task) -> Estimate {
    cutting_spots(if region.size() <= max_squares(region) { region.size() as u64 } else { 0 })
}

fn max_squares(region: &Region) -> u128 {
    if region.is_plain() { MAX_PLAIN_SQUARES } else { Region::MAX_SQUARES }
}

/// A k that does not fit needs a region too large for either tree.
fn ks(task: &Task) -> RangeInclusive<usize> {
    *task.ks.start() as usize..=*task.ks.end() as usize
}

/// Counts the ways to take k of `spots` with no clash, for each k in `ks`, which ends above 0.
/// The spots come in ascending order of row.
pub(crate) fn spots_job(spots: Vec<Spot>, orbit: Orbit, ks: RangeInclusive<usize>) -> Box<dyn Job> {
    let (lists, root) = Lists::new(spots, orbit, ks.clone());
    Box::new(Search::new(lists, root, ks))
}
