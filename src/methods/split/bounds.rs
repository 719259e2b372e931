//! Why no count outgrows its table. Nothing here is an estimate, and no tuning reaches it.
//!
//! Queens are also rooks, so placements of rooks give the bounds.

use super::loops::BLOCK_BYTES;
use super::sub_board::SubBoard;
use crate::job::{Stop, Stopped};
use crate::simd::{LANES, Vector};

/// The ways to put `size` things in order on `len` lines: at most 16!, below 2^45.
fn arrangements(len: usize, size: usize) -> u128 {
    (0..size).map(|i| len.saturating_sub(i) as u128).product()
}

/// How many times over the other colour's sums fit, for a lead with `a` queens on `near`. `None` if
/// they might not fit once.
///
/// A sum fixes the c queens' columns and the d queens' rows. Each of them has yet to choose a near
/// line that the lead leaves free.
pub(super) fn other_colour_headroom(near: &SubBoard, a: usize, c: usize, d: usize) -> Option<u64> {
    let rooks = arrangements(near.rows() - a, c) * arrangements(near.cols() - a, d);
    Some((u128::from(u32::MAX) / rooks.max(1)) as u64).filter(|&headroom| headroom > 0)
}

/// The 32-bit words to leave room for in a cell that joins `a` queens to `b`, on fixed lines.
///
/// Two directions of diagonals keep a cell far below its a! b! placements of rooks, so queens get
/// one word, which is checked. Semi-queens get what rooks would need: up to 12 a side, two words.
pub(super) fn cell_words(board: &SubBoard, a: usize, b: usize) -> usize {
    let rooks = arrangements(a, a) * arrangements(b, b);
    if board.directions() == 2 { 1 } else { rooks.ilog2() as usize / 32 + 1 }
}

/// Whether a lane's total is at most `limit` in the smallest share: one block of the `b` queens'
/// placements on `far`. As in [`cell_words`], for queens that is left to a check.
pub(super) fn smallest_share_fits(far: &SubBoard, a: usize, b: usize, limit: u64) -> bool {
    let block = anywhere(far, b).min(8 * BLOCK_BYTES as u128);
    far.directions() == 2 || arrangements(a, a) * block <= limit.into()
}

/// The placements of rooks on any lines of a sub-board.
fn anywhere(board: &SubBoard, rooks: usize) -> u128 {
    arrangements(board.rows(), rooks) / arrangements(rooks, rooks)
        * arrangements(board.cols(), rooks)
}

/// Whether each lane of a tile adds up to at most `limit`. A lane counts `a` queens on fixed
/// lines with `b` queens anywhere on `far`, which often settles it without a look.
pub(super) fn lane_totals_fit(
    far: &SubBoard,
    a: usize,
    b: usize,
    tile: &[Vector],
    limit: u64,
    stop: &Stop,
) -> Result<bool, Stopped> {
    if arrangements(a, a) * anywhere(far, b) <= limit.into() {
        return Ok(true);
    }
    // A tile has fewer than 2^28 vectors.
    let mut totals = [0_u64; LANES];
    for vectors in tile.chunks(1 << 16) {
        stop.check()?;
        for vector in vectors {
            totals = std::array::from_fn(|lane| totals[lane] + u64::from(vector.0[lane]));
        }
    }
    Ok(totals.into_iter().all(|total| total <= limit))
}
