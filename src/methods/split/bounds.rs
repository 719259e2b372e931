//! Why no count outgrows its table. Nothing here is an estimate, and no tuning reaches it.
//!
//! Queens are also rooks, so placements of rooks give the bounds.

use super::loops::BLOCK;
use super::sub_board::SubBoard;
use crate::simd::{Kernel, LANES, Vector, array, dispatch};

/// The ways to put `size` things in order on `len` lines: at most 16!, below 2^45.
fn arrangements(len: usize, size: usize) -> u128 {
    (0..size).map(|i| len.saturating_sub(i) as u128).product()
}

/// The most that one of the other colour's sums can be, for a lead with `a` queens on `near`. `None`
/// if that is above 32 bits.
///
/// A sum fixes the c queens' columns and the d queens' rows. Each of them has yet to choose a near
/// line that the lead leaves free.
pub(super) fn other_colour_sum(near: &SubBoard, a: usize, c: usize, d: usize) -> Option<u32> {
    let rooks = arrangements(near.rows() - a, c) * arrangements(near.cols() - a, d);
    rooks.max(1).try_into().ok()
}

/// The placements of rooks on any one set of rows and one of columns.
///
/// Row by row, a rook has no more choices than free squares, nor than columns that are left. The
/// rows with the most free squares give the most.
fn on_fixed_lines(board: &SubBoard, rooks: usize) -> u128 {
    let free = |row| board.row(row).iter().filter(|&&square| square != 0).count();
    let mut free = Vec::from_iter((0..board.rows()).map(free));
    free.sort_unstable();
    free.iter().rev().zip(1..=rooks).map(|(&free, left)| free.min(left) as u128).product()
}

/// Whether a lane's total is at most `limit` in the smallest share: one block of the `b` queens'
/// placements on `far`, with `a` queens on `near`. Two directions of diagonals keep queens far below
/// the rooks, so for them it is left to a check.
pub(super) fn smallest_share_fits(
    [near, far]: [&SubBoard; 2],
    a: usize,
    b: usize,
    limit: u64,
) -> bool {
    let block = anywhere(far, b).min(BLOCK as u128);
    far.directions() == 2 || on_fixed_lines(near, a) * block <= limit.into()
}

/// The placements of rooks on any lines of a sub-board.
fn anywhere(board: &SubBoard, rooks: usize) -> u128 {
    arrangements(board.rows(), rooks) / arrangements(rooks, rooks)
        * arrangements(board.cols(), rooks)
}

/// Whether each lane of a tile adds up to at most a limit. A tile has fewer than 2^28 vectors.
pub(super) struct LaneTotals {
    /// `None` if they are sure to.
    totals: Option<[u64; LANES]>,
    limit: u64,
}

impl LaneTotals {
    /// A lane counts `a` queens on fixed lines with `b` queens anywhere on `far`, which often settles
    /// it without a look.
    pub fn new(far: &SubBoard, a: usize, b: usize, limit: u64) -> Self {
        let is_sure = arrangements(a, a) * anywhere(far, b) <= limit.into();
        Self { totals: (!is_sure).then_some([0; LANES]), limit }
    }

    pub fn add(&mut self, kernel: Kernel, vectors: &[Vector]) {
        let Some(totals) = &mut self.totals else { return };
        dispatch!(kernel, _simd => {
            let mut sums = *totals;
            for vector in vectors {
                sums = array!(lane => sums[lane] + u64::from(vector.0[lane]); LANES);
            }
            *totals = sums;
        });
    }

    pub fn fit(&self) -> bool {
        self.totals.iter().flatten().all(|&total| total <= self.limit)
    }
}
