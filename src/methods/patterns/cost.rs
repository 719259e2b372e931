//! What a connected sum costs. The constants are measured.

use super::boards::Boards;
use super::sizes::MAX_TABLE_SIDE;
use crate::job::Estimate;

/// The cost of each of these connected sums, by its queens and boards, one after the other.
pub(super) fn estimate(sums: impl Iterator<Item = (usize, Boards)>) -> Estimate {
    let mut total = Estimate::default();
    for (queens, boards) in sums {
        // Seconds and bytes to make the patterns. Seconds to walk the single cycles, at a side of
        // 1. The side at which the patterns with one loop fewer take as long as those.
        let (making, bytes, cycles, crossover) = match queens {
            ..=3 => (5e-5, 1 << 12, 4e-7, 0.0),
            4 => (6e-4, 1 << 15, 3e-7, 0.0),
            5 => (1e-2, 1 << 19, 8e-8, 30.0),
            6 => (0.3, 5 << 20, 4e-7, 45.0),
            _ => (12.0, 64 << 20, 1.4e-6, 55.0),
        };
        let [rows, cols] = boards.sides(0);
        let side = (rows as f64 * cols as f64).sqrt();
        let slowdown = if queens >= 5 && cols > MAX_TABLE_SIDE { 2.5 } else { 1.0 };
        let walking = cycles * (3..queens).map(|_| side).product::<f64>() * (side + crossover);
        total.seconds += making + walking * slowdown;
        total.shared_bytes += bytes;
        let by_size = 8 * (rows.min(MAX_TABLE_SIDE) + 1) * (cols.min(MAX_TABLE_SIDE) + 1);
        let by_diagonal = (rows + cols) * (32 * boards.len() as i64 + 64);
        total.thread_bytes = total.thread_bytes.max(by_size.max(by_diagonal) as u64);
    }
    total
}
