//! Spots: the places that a search over lists chooses among.
//!
//! A spot is four line numbers, and two spots clash if they share a line. It may be a square, or a
//! whole orbit of squares under a turn, whose lines are then numbered by distance from the centre.

use super::loads::pairs_among;
use crate::bits::members;
use crate::problem::{Rules, Spot, Square};

/// What the spots of a list stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orbit {
    /// One square. In the classic game, two such spots share one line at most.
    Single = 1,
    /// A square and its half turn. Two such spots share two lines at most.
    Pair = 2,
    /// A square and its quarter turns, which take rows to columns and rising to falling.
    Four = 4,
}

impl Orbit {
    /// Those of `spots` that do not clash with `taken`, and how many the last pass sifted.
    pub(super) fn spared(self, spots: &[Spot], taken: Spot) -> (Vec<Spot>, usize) {
        let spared = unshared(spots, taken);
        if self != Self::Four {
            return (spared, spots.len());
        }
        let [row, col, rising, falling] = taken;
        (unshared(&spared, [col, row, falling, rising]), spared.len())
    }
}

fn unshared(spots: &[Spot], taken: Spot) -> Vec<Spot> {
    // Writing every spot and advancing past the good ones has no branch to mispredict.
    let (mut kept, mut len) = (spots.to_vec(), 0);
    for &spot in spots {
        kept[len] = spot;
        len += usize::from((0..4).fold(true, |apart, i| apart & (spot[i] != taken[i])));
    }
    kept.truncate(len);
    kept
}

/// The square that a spot of one square stands for.
pub(super) fn square(spot: Spot) -> Square {
    Square::new(spot[0].into(), spot[1].into())
}

/// The pairs of spots that share two lines. No three spots may share the same two, so each pair
/// is one repeat among the spots' pairs of lines.
pub(super) fn double_clashes(spots: &[Spot]) -> u64 {
    let repeats = |(a, b): (usize, usize)| {
        let crossing = |spot: &Spot| u64::from(spot[a]) << 32 | u64::from(spot[b]);
        let mut crossings: Vec<_> = spots.iter().map(crossing).collect();
        crossings.sort_unstable();
        crossings.dedup();
        (spots.len() - crossings.len()) as u64
    };
    [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter().map(repeats).sum()
}

/// Where, among spots of squares in reading order, those a leap from `spot` are.
pub(super) fn leapt_to(spots: &[Spot], spot: Spot, rules: &Rules) -> impl Iterator<Item = usize> {
    let ends = rules.leaps(square(spot));
    ends.filter_map(move |end| spots.binary_search(&rules.spot(end)).ok())
}

/// The pairs that do not clash, among spots of squares in reading order. The rules may have
/// no further families.
///
/// Where steps wrap, two squares may share up to three lines, so inclusion and exclusion goes over every
/// set of families. A leap may land on a line there too, or on one square in several ways.
pub(super) fn peaceful_pairs(spots: &[Spot], rules: &Rules) -> u64 {
    let sharing = |families: u8| {
        let key = |spot: &Spot| members(families).fold(0, |key, f| key << 32 | u128::from(spot[f]));
        let mut keys: Vec<_> = spots.iter().map(key).collect();
        keys.sort_unstable();
        let pairs: u64 = keys.chunk_by(u128::eq).map(|same| pairs_among(same.len() as u64)).sum();
        pairs as i64 * if families.count_ones().is_multiple_of(2) { 1 } else { -1 }
    };
    // No two share both a row and a column.
    let on_no_line: i64 = (0..16).filter(|families| families & 3 != 3).map(sharing).sum();
    let later_leaps = |(at, &spot): (usize, &Spot)| {
        let later = &spots[at + 1..];
        let is_apart = |&end: &usize| (0..4).all(|family| later[end][family] != spot[family]);
        let mut ends: Vec<_> = leapt_to(later, spot, rules).filter(is_apart).collect();
        ends.sort_unstable();
        ends.chunk_by(usize::eq).count() as u64
    };
    on_no_line as u64 - spots.iter().enumerate().map(later_leaps).sum::<u64>()
}
