//! The search method: it visits the placements, but for their last queen or two.
//!
//! There are three trees to search: [`rows`], [`words`] in its place for a variant, and [`lists`].
//! [`profile`] estimates any, and [`units`] cuts and counts it. What decides the cut is [`frozen`].

mod anchor;
mod frozen;
mod lists;
mod mirrors;
mod occupancy;
mod profile;
mod rows;
mod spots;
mod table;
mod tree;
mod tuning;
mod units;
mod words;

use std::ops::RangeInclusive;

use anchor::Anchor;
use frozen::words::MAX_TABLE_BYTES;
use lists::Lists;
use mirrors::Mirrors;
use rows::Rows;
pub(crate) use spots::{Orbit, Spot};
use table::MoveTable;
pub(crate) use tuning::cutting_spots;
use units::Search;
use words::Words;

use crate::job::{Estimate, Job, Task, Unfit};
use crate::problem::{Motion, Region, Square, Symmetry};

/// The largest plain rectangle worth listing. Beyond it, other methods do all that search could
/// for queens.
const MAX_PLAIN_SQUARES: u128 = 1 << 16;

pub(super) fn by_rows(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    if !task.region.variant().is_classic() {
        return by_words(task).ok_or_else(|| Unfit("by rows takes about 64 x 64 at most".into()));
    }
    let rows = Rows::new(&task.region, sizes(&task.ks));
    let rows = rows.ok_or_else(|| Unfit("by rows takes at most 64 squares on a side".into()))?;
    Ok(Box::new(Search::new(rows, Rows::ROOT, sizes(&task.ks))))
}

fn by_words(task: &Task) -> Option<Box<dyn Job>> {
    let (region, rows, cols) = (&task.region, task.region.rows(), task.region.cols());
    let Start { squares, anchor, ks } =
        Start::of(task, MoveTable::max_squares(MAX_TABLE_BYTES) as u128)?;
    let table = MoveTable::new(squares.chunks(1), region.rules(), MAX_TABLE_BYTES)?;
    let mirrors = [Symmetry::FlipCols, Symmetry::FlipRows, Symmetry::HalfTurn]
        .into_iter()
        .filter(|&m| region.has(m));
    let mirrors = mirrors.map(|mirror| match anchor {
        Some(_) => Motion::taking(mirror, Anchor::SQUARE, Anchor::SQUARE, rows, cols),
        None => mirror.into(),
    });
    let mirrors = mirrors.map(|mirror| move |square| mirror.apply(square, rows, cols));
    let mirrors = Mirrors::new(&table, mirrors);
    let (words, root) = Words::new(table, mirrors, ks.clone());
    Some(Box::new(Search::new(words, root, ks).anchored(anchor)))
}

pub(super) fn by_lists(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let (limit, rules) = (max_squares(&task.region), task.region.rules());
    let Start { squares, anchor, ks } = Start::of(task, limit)
        .ok_or_else(|| Unfit(format!("takes a board like this up to {limit} squares")))?;
    let spots = squares.into_iter().map(|square| spots::of_square(square, rules)).collect();
    let rules = Some(rules).filter(|_| !task.region.variant().is_classic());
    let (lists, root) = Lists::new(spots, Orbit::Single, rules, ks.clone());
    Ok(Box::new(Search::new(lists, root, ks).anchored(anchor)))
}

/// What is left of a task once the anchor, if it has one, holds a queen.
struct Start {
    /// In reading order.
    squares: Vec<Square>,
    anchor: Option<Anchor>,
    ks: RangeInclusive<usize>,
}

impl Start {
    /// `None` if the region has more than `limit` squares.
    fn of(task: &Task, limit: u128) -> Option<Self> {
        let (region, rules, anchor) = (&task.region, task.region.rules(), Anchor::of(task));
        let squares = region.squares().filter(|_| region.size() <= limit)?;
        let squares = squares.filter(|&s| anchor.is_none() || !rules.clash(Anchor::SQUARE, s));
        let ks = sizes(&anchor.as_ref().map_or(task.ks.clone(), Anchor::others));
        Some(Self { squares: squares.collect(), anchor, ks })
    }
}

/// On a plain board that fits the masks, lists are never faster.
pub(super) fn lists_may_win(Task { region, .. }: &Task) -> bool {
    !region.is_plain() || region.masks().is_none()
}

pub(super) fn cutting_lists(Task { region, .. }: &Task) -> Estimate {
    cutting_spots(if region.size() <= max_squares(region) { region.size() as u64 } else { 0 })
}

fn max_squares(region: &Region) -> u128 {
    let has_rivals = region.is_plain() && region.variant().is_classic();
    if has_rivals { MAX_PLAIN_SQUARES } else { Region::MAX_SQUARES }
}

/// A k that does not fit needs a region too large for any tree.
fn sizes(ks: &RangeInclusive<u64>) -> RangeInclusive<usize> {
    *ks.start() as usize..=*ks.end() as usize
}

/// Counts the ways to take k of `spots` with no clash, for each k in `ks`, which ends above 0.
/// The spots come in ascending order of row.
pub(crate) fn spots_job(spots: Vec<Spot>, orbit: Orbit, ks: RangeInclusive<usize>) -> Box<dyn Job> {
    let (lists, root) = Lists::new(spots, orbit, None, ks.clone());
    Box::new(Search::new(lists, root, ks))
}

/// Counts the placements that are made of these orbits of the task's squares, which do not attack
/// themselves. `None` if their table would take more than `max_bytes`.
pub(crate) fn orbits_job(
    orbits: &[Vec<Square>],
    task: &Task,
    max_bytes: usize,
) -> Option<Box<dyn Job>> {
    let table = MoveTable::new(orbits.iter().map(Vec::as_slice), task.region.rules(), max_bytes)?;
    let (words, root) = Words::new(table, Mirrors::default(), sizes(&task.ks));
    Some(Box::new(Search::new(words, root, sizes(&task.ks))))
}
