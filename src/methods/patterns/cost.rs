//! What a connected sum costs. The constants are measured.

use super::boards::Boards;
use super::leaps;
use super::sizes::MAX_TABLE_SIDE;
use crate::job::Cost;
use crate::problem::{LineRules, Rules};

/// The patterns on this many pieces, as a share of those on as many queens.
pub(super) fn share(rules: LineRules, queens: usize) -> f64 {
    if rules.is_classic() { 1.0 } else { 0.4_f64.powi(queens.max(2) as i32 - 2) }
}

/// The cost of listing the connected patterns on this many queens.
pub(super) fn catalogue(queens: usize) -> Cost {
    let (seconds, shared_bytes) = match queens {
        ..=3 => (2e-5, 1 << 12),
        4 => (3e-4, 1 << 15),
        5 => (5e-3, 1 << 19),
        6 => (0.1, 5 << 20),
        _ => (3.0, 64 << 20),
    };
    Cost { seconds, shared_bytes, thread_bytes: 0 }
}

/// The cost of each of these connected sums, by its queens and boards, one after the other.
pub(super) fn cost(sums: impl Iterator<Item = (usize, Boards)>, rules: LineRules) -> Cost {
    let mut total = Cost::default();
    for (queens, boards) in sums {
        // The seconds to walk the single cycles, for each power of the side; and the side at which
        // the patterns with one loop fewer take as long as those.
        let (cycles, crossover) = match queens {
            ..=3 => (2e-7, 0.0),
            4 => (1.4e-7, 0.0),
            5 => (3e-8, 30.0),
            6 => (1.5e-7, 45.0),
            _ => (6e-7, 55.0),
        };
        let [rows, cols] = boards.sides(0);
        let side = (rows as f64 * cols as f64).sqrt();
        let slowdown = if queens >= 5 && cols > MAX_TABLE_SIDE { 1.8 } else { 1.0 };
        let walking = cycles * (3..queens).map(|_| side).product::<f64>() * (side + crossover);
        let catalogue = catalogue(queens);
        total.seconds += (catalogue.seconds + walking * slowdown) * share(rules, queens);
        total.shared_bytes += catalogue.shared_bytes;
        let by_size = 8 * (rows.min(MAX_TABLE_SIDE) + 1) * (cols.min(MAX_TABLE_SIDE) + 1);
        let by_diagonal = (rows + cols) * (32 * boards.len() as i64 + 64);
        total.thread_bytes = total.thread_bytes.max(by_size.max(by_diagonal) as u64);
    }
    total
}

/// `cost`, and that of one [sum with leaps](leaps).
pub(super) fn with_leaps(cost: Cost, rules: &Rules, queens: usize, boards: &Boards) -> Cost {
    let (patterns, listing) = leaps::cost(rules, queens);
    let [rows, cols] = boards.sides(0);
    let side = (rows as f64 * cols as f64).sqrt();
    // Each further piece adds a loop, but to fewer of the patterns. Without diagonals, the loops are
    // those of a cycle of four points, or of six.
    let walking = match (rules.diagonals(), queens) {
        (0, ..=3) => 0.0,
        (0, 4 | 5) => 2e-7 * side.powi(2),
        (0, _) => 3e-8 * side.powi(4),
        _ => 1e-8 * patterns * (side + 80.0) * (side / 10.0).powi(queens as i32 - 3),
    };
    Cost {
        seconds: cost.seconds + listing.seconds + walking,
        shared_bytes: cost.shared_bytes.saturating_add(listing.shared_bytes),
        thread_bytes: cost.thread_bytes.max(1 << 20),
    }
}
