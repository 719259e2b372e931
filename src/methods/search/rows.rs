//! Search with bit masks, from the top row down.
//!
//! Three masks hold the attacks on a row: one for the columns, and one for each direction of
//! diagonal, which shifts by a bit from row to row. A node's children are the squares where the
//! next queen down may stand, so the last queen is only ever counted, by popcounts.

use std::ops::RangeInclusive;

use super::tree::{Tree, Visitor};
use crate::board::{Region, Symmetry};
use crate::methods::Stopped;

const NODE_NANOS: usize = 6;
const ROW_NANOS: usize = 2;

#[derive(Clone)]
pub(super) struct Rows {
    /// The free columns of each row.
    free: Vec<u64>,
    fewest: usize,
    most: usize,
    /// Where the region has a mirror, the columns left and right of its axis; else none.
    /// A top queen on the left then stands for its image on the right too.
    left: u64,
    right: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The first row below the queens so far. The masks are the attacks on it.
    row: usize,
    cols: u64,
    rising: u64,
    falling: u64,
    queens: usize,
    /// 2 if the node stands for its mirror image too, else 1.
    images: u64,
}

impl Rows {
    pub const ROOT: Node = Node { row: 0, cols: 0, rising: 0, falling: 0, queens: 0, images: 1 };

    /// `None` if the region is wider than a mask.
    pub fn new(region: &Region, ks: RangeInclusive<usize>) -> Option<Self> {
        let free = region.masks()?;
        if region.rows() > region.cols() {
            // The fewer rows there are to leave empty, the sooner a dead end shows.
            return Self::new(&region.transposed(), ks);
        }
        let half = if region.has(Symmetry::FlipCols) { region.cols() / 2 } else { 0 };
        let left = (1 << half) - 1;
        let right = left << region.cols().div_ceil(2);
        Some(Self { free, fewest: *ks.start(), most: *ks.end(), left, right })
    }
}

impl Tree for Rows {
    type Node = Node;

    const SCHEME: &'static str = "search-rows-1";

    #[inline(always)]
    fn open(&mut self, node: &Node, visitor: &mut impl Visitor<Self>) -> Result<(), Stopped> {
        let Node { cols, mut rising, mut falling, images, .. } = *node;
        let queens = node.queens + 1;
        let (doubled, skipped) = if queens == 1 { (self.left, self.right) } else { (0, 0) };
        // Each queen that is still needed after this one takes a row.
        let rows = node.row..self.free.len() - self.fewest.saturating_sub(queens);
        visitor.spend(NODE_NANOS + ROW_NANOS * rows.len());
        let mut squares = 0;
        for row in rows {
            let open = self.free[row] & !(cols | rising | falling);
            if queens >= self.fewest {
                squares += u64::from(open.count_ones());
            }
            if queens < self.most && row + 1 < self.free.len() {
                for queen in bits(open & !skipped) {
                    visitor.child(self, || Node {
                        row: row + 1,
                        cols: cols | queen,
                        rising: (rising | queen) >> 1,
                        falling: (falling | queen) << 1,
                        queens,
                        images: if queen & doubled == 0 { images } else { 2 },
                    })?;
                }
            }
            (rising, falling) = (rising >> 1, falling << 1);
        }
        if queens >= self.fewest {
            visitor.found(queens, || squares * images)?;
        }
        Ok(())
    }

    fn bytes(_: &Node) -> usize {
        0
    }
}

/// Each set bit as a mask of its own, lowest first.
fn bits(mut mask: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = mask & mask.wrapping_neg();
        mask ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
