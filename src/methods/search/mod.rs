//! The search method: it visits the placements, but for their last queen or two.
//!
//! There are three trees to search: [`rows`], [`words`] in its place outside the classic game, and [`lists`].
//! [`profile`] estimates any, and [`units`] cuts and counts it. What decides the cut is [`frozen`].

mod anchor;
mod frozen;
mod lists;
mod loads;
mod mirrors;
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
pub(crate) use spots::Orbit;
use table::MoveTable;
pub(crate) use tuning::cutting_spots;
use units::Search;
use words::Words;

use super::Pick;
use crate::job::{Cost, Job, Task, Unfit};
use crate::problem::{Area, Motion, Spot, Square, Symmetry};

/// The largest plain rectangle worth listing. Beyond it, other methods do all that search could
/// for queens.
const MAX_PLAIN_SQUARES: u128 = 1 << 16;

pub(super) fn by_rows(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    if !task.area.rules().is_classic() {
        return by_words(task, Pick::Usual).ok_or_else(too_large);
    }
    let rows = Rows::new(&task.area, sizes(&task.ks));
    let rows = rows.ok_or_else(|| Unfit("by rows takes at most 64 squares on a side".into()))?;
    Ok(Box::new(Search::new(rows, Rows::ROOT, sizes(&task.ks))))
}

pub(super) fn by_rows_twin(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    Anchor::of(task, Pick::Twin).ok_or_else(|| Unfit("has a twin only on a plain torus".into()))?;
    by_words(task, Pick::Twin).ok_or_else(too_large)
}

fn too_large() -> Unfit {
    Unfit("by rows takes about 64 x 64 at most".into())
}

fn by_words(task: &Task, pick: Pick) -> Option<Box<dyn Job>> {
    let (area, rows, cols) = (&task.area, task.area.rows(), task.area.cols());
    let Start { squares, anchor, ks } =
        Start::of(task, pick, MoveTable::max_squares(MAX_TABLE_BYTES) as u128)?;
    let table = MoveTable::new(squares.chunks(1), area.rules(), MAX_TABLE_BYTES)?;
    let mirrors = [Symmetry::FlipCols, Symmetry::FlipRows, Symmetry::HalfTurn]
        .into_iter()
        .filter(|&m| area.has(m));
    let mirrors = mirrors.map(|mirror| match &anchor {
        Some(anchor) => Motion::taking(mirror, anchor.square, anchor.square, rows, cols),
        None => mirror.into(),
    });
    let mirrors = mirrors.map(|mirror| move |square| mirror.apply(square, rows, cols));
    let mirrors = Mirrors::new(&table, mirrors);
    let (words, root) = Words::new(table, mirrors, ks.clone());
    Some(Box::new(Search::new(words, root, ks).anchored(anchor)))
}

pub(super) fn by_lists(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let (limit, rules) = (max_squares(&task.area), task.area.rules());
    let Start { squares, anchor, ks } = Start::of(task, Pick::Usual, limit)
        .ok_or_else(|| Unfit(format!("takes a board like this up to {limit} squares")))?;
    let spots = squares.into_iter().map(|square| rules.spot(square)).collect();
    let rules = (!rules.is_classic()).then(|| rules.clone());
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
    /// `None` if the area has more than `limit` squares.
    fn of(task: &Task, pick: Pick, limit: u128) -> Option<Self> {
        let (area, rules, anchor) = (&task.area, task.area.rules(), Anchor::of(task, pick));
        let squares = area.squares().filter(|_| area.size() <= limit)?;
        let queen = anchor.as_ref().map(|anchor| anchor.square);
        let squares = squares.filter(|&s| queen.is_none_or(|queen| !rules.clash(queen, s)));
        let ks = sizes(&anchor.as_ref().map_or(task.ks.clone(), Anchor::others));
        Some(Self { squares: squares.collect(), anchor, ks })
    }
}

/// On a plain board that fits the masks, lists are faster only by branching on regions.
pub(super) fn lists_may_win(Task { area, .. }: &Task) -> bool {
    !area.is_plain() || area.rules().has_regions() || area.masks().is_none()
}

pub(super) fn cutting_lists(Task { area, .. }: &Task) -> Cost {
    cutting_spots(if area.size() <= max_squares(area) { area.size() as u64 } else { 0 })
}

fn max_squares(area: &Area) -> u128 {
    let has_rivals = area.is_plain() && area.rules().is_classic();
    if has_rivals { MAX_PLAIN_SQUARES } else { Area::MAX_SQUARES }
}

/// A k that does not fit needs an area too large for any tree.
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
    let table = MoveTable::new(orbits.iter().map(Vec::as_slice), task.area.rules(), max_bytes)?;
    let (words, root) = Words::new(table, Mirrors::default(), sizes(&task.ks));
    Some(Box::new(Search::new(words, root, sizes(&task.ks))))
}
