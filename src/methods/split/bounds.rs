//! Why no count in a table passes 32 bits. Nothing here is an estimate, and no tuning reaches it.
//!
//! Queens are also rooks, so placements of rooks give the bounds.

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
    let on_far = arrangements(far.rows(), b) / arrangements(b, b) * arrangements(far.cols(), b);
    if arrangements(a, a) * on_far <= limit.into() {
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
