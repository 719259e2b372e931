//! Spots: the places that a search over lists chooses among.
//!
//! A spot is four line numbers, and two spots clash if they share a line. It may be a square, or a
//! whole orbit of squares under a turn, whose lines are then numbered by distance from the centre.

use crate::problem::{Region, Rules, Square};

/// A row, a column, a rising and a falling diagonal: one line from each family.
pub(crate) type Spot = [u32; 4];

/// What the spots of a list stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orbit {
    /// One square. Two such spots share one line at most.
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

/// A spot for each free square, in reading order, if there are at most `limit`.
pub(super) fn of_region(region: &Region, limit: u128) -> Option<Vec<Spot>> {
    let squares = region.squares().filter(|_| region.size() <= limit)?;
    Some(squares.map(|square| of_square(square, region.rules())).collect())
}

/// The spot of a square that [`Region::squares`] lists: its sides keep each line below 2^31.
pub(super) fn of_square(square: Square, rules: Rules) -> Spot {
    rules.lines(square).map(|line| line as u32)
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
