//! Search with bit masks, from the top row down.
//!
//! Three masks hold the attacks on a row: one for the columns, and one for each direction of
//! diagonal, which shifts by a bit from row to row. A node's children are the squares where the
//! next queen down may stand, so the last queen is only ever counted, by popcounts.

use std::ops::RangeInclusive;

use super::frozen::rows::*;
use super::tree::{SearchTree, Visitor};
use crate::bits::members;
use crate::job::Stopped;
use crate::problem::{Area, Symmetry};

#[derive(Clone)]
pub(super) struct Rows {
    /// The free columns of each row.
    free: Vec<u64>,
    fewest: usize,
    most: usize,
    /// If the area has a mirror, the columns left and right of its axis; else none. Placements
    /// whose top queen is on the right are then skipped, and those on the left count twice.
    left: u64,
    right: u64,
}

#[derive(Clone, Copy)]
pub(super) struct RowNode {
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
    pub const ROOT: RowNode =
        RowNode { row: 0, cols: 0, rising: 0, falling: 0, queens: 0, images: 1 };

    /// `None` if the area is wider than a mask.
    pub fn new(area: &Area, ks: RangeInclusive<usize>) -> Option<Self> {
        let free = area.masks()?;
        if area.rows() > area.cols() {
            // The fewer rows there are to leave empty, the sooner a dead end shows.
            return Self::new(&area.transposed(), ks);
        }
        let half = if area.has(Symmetry::FlipCols) { area.cols() / 2 } else { 0 };
        let left = (1 << half) - 1;
        let right = left << area.cols().div_ceil(2);
        Some(Self { free, fewest: *ks.start(), most: *ks.end(), left, right })
    }
}

impl RowNode {
    /// The same queens, seen from the next row, with one more on `queen` unless that is 0.
    fn down(self, queen: u64) -> Self {
        Self {
            row: self.row + 1,
            cols: self.cols | queen,
            rising: (self.rising | queen) >> 1,
            falling: (self.falling | queen) << 1,
            ..self
        }
    }

    /// The columns of its row that no queen attacks.
    fn safe(self) -> u64 {
        !(self.cols | self.rising | self.falling)
    }
}

impl Rows {
    /// The placements with just one queen more.
    fn with_one_more(&self, mut node: RowNode) -> u64 {
        let mut squares = 0;
        for free in &self.free[node.row..] {
            squares += u64::from((free & node.safe()).count_ones());
            node = node.down(0);
        }
        squares * node.images
    }
}

impl SearchTree for Rows {
    type Node = RowNode;

    const STEP_SECONDS: f64 = super::tuning::ROWS_STEP_SECONDS;

    fn open(&mut self, node: &RowNode, visitor: &mut impl Visitor<Self>) -> Result<(), Stopped> {
        let queens = node.queens + 1;
        visitor.spend(NODE_STEPS);
        if queens >= self.fewest {
            visitor.found(queens, || self.with_one_more(*node))?;
        }
        if queens == self.most {
            return Ok(());
        }
        let (doubled, skipped) = if queens == 1 { (self.left, self.right) } else { (0, 0) };
        // Each queen after this one takes a row.
        let end = self.free.len() - self.fewest.saturating_sub(queens).max(1);
        let mut above = RowNode { queens, ..*node };
        while above.row < end {
            let open = self.free[above.row] & above.safe() & !skipped;
            let child = |queen| {
                let images = if queen & doubled == 0 { above.images } else { 2 };
                RowNode { images, ..above.down(queen) }
            };
            let (allowed, rows) = (self.most - queens, self.free.len() - above.row - 1);
            visitor.spend(ROW_STEPS);
            if allowed.min(rows) == 1 {
                // These children have none of their own, and are too small to be worth a visit.
                visitor.spend(LEAF_ROW_STEPS * (rows + 1) * open.count_ones() as usize);
                let count = || members(open).map(|col| self.with_one_more(child(1 << col))).sum();
                visitor.found(queens + 1, count)?;
            } else {
                visitor.expect(allowed, rows);
                members(open).try_for_each(|col| visitor.child(self, |_| child(1 << col)))?;
            }
            above = above.down(0);
        }
        Ok(())
    }
}
