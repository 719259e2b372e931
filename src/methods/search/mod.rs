//! The search method: it visits the placements, but for their last queen or two.
//!
//! There are two trees to search, [`rows`] and [`lists`]. [`profile`] estimates either, and
//! [`units`] cuts and counts it.

mod lists;
mod lookahead;
mod profile;
mod rows;
mod spots;
mod tally;
mod tree;
mod units;

use std::ops::RangeInclusive;

use lists::Lists;
pub(crate) use lookahead::Lookahead;
use rows::Rows;
pub(crate) use spots::{Orbit, Spot};
use units::Search;

use super::{Job, Task, Unfit};
use crate::board::Region;

/// The largest plain rectangle worth listing. Beyond it, other methods do all that search could.
const MAX_PLAIN_SQUARES: u128 = 1 << 16;

/// A search with masks this short is taken without estimating the one over lists.
const SHORT_SECONDS: f64 = 2e-3;

pub(crate) fn job(Task { region, ks }: &Task) -> Result<Box<dyn Job>, Unfit> {
    let plain = region.free().is_none();
    // A k that does not fit needs a region too large for either tree.
    let ks = *ks.start() as usize..=*ks.end() as usize;
    let by_lists = || {
        let limit = if plain { MAX_PLAIN_SQUARES } else { Region::MAX_SQUARES };
        let spots = spots::of_region(region, limit)
            .ok_or_else(|| Unfit(format!("takes a board like this up to {limit} squares")))?;
        Ok(spots_job(spots, Orbit::Single, ks.clone()))
    };
    let Some(rows) = Rows::new(region, ks.clone()) else { return by_lists() };
    let by_rows = Box::new(Search::new(rows, Rows::ROOT, ks.clone()));
    if plain || by_rows.estimate().seconds < SHORT_SECONDS {
        return Ok(by_rows);
    }
    let by_lists = by_lists()?;
    Ok(if by_lists.estimate().seconds < by_rows.estimate().seconds { by_lists } else { by_rows })
}

/// Counts the ways to take k of `spots` with no clash, for each k in `ks`, which ends above 0.
/// The spots come in ascending order of row.
pub(crate) fn spots_job(spots: Vec<Spot>, orbit: Orbit, ks: RangeInclusive<usize>) -> Box<dyn Job> {
    let (lists, root) = Lists::new(spots, orbit, ks.clone());
    Box::new(Search::new(lists, root, ks))
}
