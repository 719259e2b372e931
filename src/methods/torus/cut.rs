//! The units of `search-torus-1` and its twin. **This file is frozen:** checkpoints and shards depend on it.
//!
//! An *opening* is the queens of the top three rows, with the first in the corner. Every placement
//! can be shifted to begin with one. Of the openings that symmetries map onto each other, one is
//! kept. A unit is an opening and the queens of a few more rows.

use super::geometry::{ByPoint, Map, Point, Torus};
use crate::job::Digest;
use crate::methods::Pick;

pub(super) type Opening = [Point; 3];

pub(super) struct TorusCut {
    pub torus: Torus,
    pub maps: Vec<Map>,
    pub openings: Vec<Opening>,
    pub units: Vec<Unit>,
}

pub(super) struct Unit {
    /// An index into [`TorusCut::openings`].
    pub opening: usize,
    /// The queens of the top rows, the opening's among them.
    pub queens: Vec<Point>,
    pub weight: u64,
}

impl TorusCut {
    /// For an odd side from 3 on.
    pub fn new(torus: Torus, pick: Pick) -> Self {
        let maps = torus.maps();
        let (openings, mut units) = (openings(torus, &maps, pick), Vec::new());
        let power = if torus.is_semi() { 6 } else { 3 };
        for (opening, queens) in openings.iter().enumerate() {
            // The first opening is most of the work, and the next few are most of the rest.
            let fewer = u8::from(opening >= 1) + u8::from(opening >= 4);
            // From 40 on the units would fill the memory, and no count could end.
            let rows = if torus.side < 40 { torus.side / 8 } else { 2 }.saturating_sub(fewer);
            let starts = (0..rows).fold(vec![queens.to_vec()], |starts, _| extended(torus, starts));
            let share = (1 << 40) / (opening as u64 + 1).saturating_pow(power);
            let weight = 1 + share / starts.len().max(1) as u64;
            units.extend(starts.into_iter().map(|queens| Unit { opening, queens, weight }));
        }
        Self { torus, maps, openings, units }
    }

    pub fn describe(&self, digest: &mut Digest) {
        for unit in &self.units {
            digest.add([unit.opening as u64]);
            digest.add(unit.queens.iter().map(|&[_, col]| col.into()));
        }
    }
}

/// Each of `starts` with a queen on its next row, in every way.
fn extended(torus: Torus, starts: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let mut longer = Vec::new();
    for start in starts {
        let open = torus.open_lines(&start);
        let row = (0..torus.side).map(|col| [start.len() as u8, col]);
        let free = row.filter(|&square| {
            torus.lines(square).zip(open).all(|(line, open)| open >> line & 1 == 1)
        });
        longer.extend(free.map(|square| [&start[..], &[square]].concat()));
    }
    longer
}

/// The least opening of each orbit. Those with the most images come first, since they leave the
/// others least to find. Among equals, the twin goes in the reverse order.
fn openings(torus: Torus, maps: &[Map], pick: Pick) -> Vec<Opening> {
    // An opening is known by its second and third columns.
    let (mut is_seen, mut kept) = (ByPoint::<bool>::new(torus), Vec::new());
    for queens in extended(torus, extended(torus, vec![vec![[0, 0]]])) {
        let opening = [queens[0], queens[1], queens[2]];
        let name = [opening[1][1], opening[2][1]];
        if is_seen[name] {
            continue;
        }
        let mut fixing = 0;
        for steps in images(torus, maps, opening) {
            if let [[1, second], [2, third]] = steps {
                is_seen[[second, third]] = true;
                fixing += usize::from([second, third] == name);
            }
        }
        kept.push((fixing, opening));
    }
    kept.sort_unstable();
    if pick == Pick::Twin {
        kept.chunk_by_mut(|a, b| a.0 == b.0).for_each(<[_]>::reverse);
    }
    kept.into_iter().map(|(_, opening)| opening).collect()
}

/// For each image of an opening and each order of its queens: the steps from the first to the
/// second and to the third.
pub(super) fn images(
    torus: Torus,
    maps: &[Map],
    opening: Opening,
) -> impl Iterator<Item = [Point; 2]> {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    maps.iter().flat_map(move |map| {
        let image = opening.map(|queen| torus.apply(map, queen));
        ORDERS.map(|[first, second, third]| {
            [second, third].map(|to| torus.step(image[first], image[to]))
        })
    })
}
