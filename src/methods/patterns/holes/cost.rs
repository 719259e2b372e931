//! What patterns cost on a board with holes. The constants are measured.

use super::super::cost::{catalogue, share};
use crate::job::Cost;
use crate::problem::Area;

/// The cost of the connected sums up to `queens`. Each of the board's `symmetries`, 0 to 2, nearly
/// halves the patterns to count.
pub(super) fn cost(area: &Area, queens: usize, symmetries: u32) -> Cost {
    let (rows, cols) = (area.rows() as f64, area.cols() as f64);
    let (squares, lines, shorter) = (rows * cols, rows + cols, rows.min(cols));
    let mut total = Cost { seconds: 6e-9 * area.size() as f64, ..Cost::default() };
    for queens in 1..=queens {
        // The seconds to plan the patterns, and the seconds for each square of the box: a term
        // for ears and walks of one loop, and one for each further loop.
        let (planning, per_square) = match queens {
            ..=2 => (5e-6, 0.0),
            3 => (4e-5, 8e-9 + 3e-11 * shorter),
            4 => (5e-4, 1.7e-8 * lines),
            5 => (8e-3, 3e-7 * lines + 2e-9 * squares),
            6 => (0.18, 8e-6 * lines + 4e-7 * squares),
            _ => (5.0, 3.5e-4 * lines + (3e-5 + 2e-7 * shorter) * squares),
        };
        let catalogue = catalogue(queens);
        let counting = (planning + per_square * squares) / [1.0, 1.8, 3.2][symmetries as usize];
        total.seconds += (catalogue.seconds + counting) * share(area.line_rules(), queens);
        total.shared_bytes += catalogue.shared_bytes;
    }
    // Three queens need only bits. More need a table for each point, and one for each ear.
    let ears = if queens < 6 { 1.0 } else { 2.0 };
    let tables =
        if queens < 4 { 0.0 } else { queens as f64 * squares + ears * 2.0 * lines * lines };
    total.shared_bytes += (squares / 2.0 + 48.0 * lines) as u64;
    total.thread_bytes = (8.0 * tables + 32.0 * lines) as u64;
    total
}
