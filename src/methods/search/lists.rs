//! Search over lists of spots, for regions that are mostly blocked or wider than a mask.
//!
//! A node lists the spots that are still open, so its cost follows what is left of the board and
//! not the board's size. Where every open row, or every open column, must take a queen, it branches
//! on the one with the fewest spots. Otherwise it branches on where the next queen down stands.

use std::ops::RangeInclusive;

use super::spots::{Orbit, Spot, Spread, Tally, double_clashes};
use super::tree::{Tree, Visitor};
use crate::methods::Stopped;

const NODE_NANOS: usize = 30;
const SIFT_NANOS: usize = 2;
const TALLY_NANOS: usize = 4;
const HASH_NANOS: usize = 60;

/// Below this many spots, branching is cheaper than hashing for [`double_clashes`].
const WORTH_HASHING: usize = 64;

#[derive(Clone)]
pub(super) struct Lists {
    orbit: Orbit,
    fewest: usize,
    most: usize,
    tally: Tally,
}

#[derive(Clone)]
pub(super) struct Node {
    /// In ascending order of row.
    open: Vec<Spot>,
    taken: usize,
}

impl Node {
    /// The child that takes `spot`, and goes on among `rest`.
    fn taking(&self, spot: Spot, rest: &[Spot], orbit: Orbit) -> Self {
        Self { open: orbit.spared(rest, spot), taken: self.taken + 1 }
    }

    /// The child that takes the square `spot`, and goes on in the rows below it.
    pub fn below(&self, spot: Spot) -> Self {
        let above = self.open.partition_point(|other| other[0] <= spot[0]);
        self.taking(spot, &self.open[above..], Orbit::Single)
    }
}

impl Lists {
    /// The tree and its root. `spots` come in ascending order of row; `ks` counts spots.
    pub fn new(spots: Vec<Spot>, orbit: Orbit, ks: RangeInclusive<usize>) -> (Self, Node) {
        let tree = Self { orbit, fewest: *ks.start(), most: *ks.end(), tally: Tally::new(&spots) };
        (tree, Node { open: spots, taken: 0 })
    }

    fn can_count_pairs(&self, open: &[Spot]) -> bool {
        self.orbit == Orbit::Single || self.orbit == Orbit::Pair && open.len() >= WORTH_HASHING
    }

    /// The ways to take two of `open`: all pairs, less those on one line, plus those on two.
    fn pairs(&mut self, open: &[Spot], [rows, cols]: [Spread; 2]) -> u64 {
        let [rising, falling] = [2, 3].map(|family| self.tally.spread(open, family));
        let clashes = rows.clashes + cols.clashes + rising.clashes + falling.clashes;
        let doubles = if self.orbit == Orbit::Pair { double_clashes(open) } else { 0 };
        let spots = open.len() as u64;
        spots * (spots - 1) / 2 + doubles - clashes
    }
}

impl Tree for Lists {
    type Node = Node;

    const SCHEME: &'static str = "search-lists-1";

    fn open(&mut self, node: &Node, visitor: &mut impl Visitor<Self>) -> Result<(), Stopped> {
        let (open, orbit) = (node.open.as_slice(), self.orbit);
        let (needed, allowed) = (self.fewest.saturating_sub(node.taken), self.most - node.taken);
        // The list was sifted from one as long as its capacity.
        visitor.spend(NODE_NANOS + SIFT_NANOS * node.open.capacity());
        if needed <= 1 {
            visitor.found(node.taken + 1, || open.len() as u64)?;
        }

        // What is left to report takes two spots or more.
        let at_least = needed.max(2);
        if allowed.min(open.len()) < at_least {
            return Ok(());
        }
        visitor.spend(TALLY_NANOS * open.len());
        let spreads @ [rows, cols] = [self.tally.spread(open, 0), self.tally.spread(open, 1)];
        let room = allowed.min(rows.lines).min(cols.lines);
        if room < at_least {
            return Ok(());
        }
        if room == 2 && self.can_count_pairs(open) {
            visitor.spend(if orbit == Orbit::Pair { HASH_NANOS } else { TALLY_NANOS } * open.len());
            return visitor.found(node.taken + 2, || self.pairs(open, spreads));
        }

        let must_fill = spreads.iter().filter(|spread| spread.lines == needed);
        if let Some(spread) = must_fill.min_by_key(|spread| spread.tightest.0) {
            let (family, line) = (spread.family, spread.tightest.1);
            for &spot in open.iter().filter(|spot| spot[family] == line) {
                visitor.child(self, || node.taking(spot, open, orbit))?;
            }
        } else {
            let mut below = open;
            for row in open.chunk_by(|a, b| a[0] == b[0]).take(rows.lines + 1 - at_least) {
                below = &below[row.len()..];
                for &spot in row {
                    visitor.child(self, || node.taking(spot, below, orbit))?;
                }
            }
        }
        Ok(())
    }

    fn bytes(node: &Node) -> usize {
        node.open.capacity() * size_of::<Spot>()
    }
}
