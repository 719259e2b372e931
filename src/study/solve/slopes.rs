//! Fills a torus with queens on one straight line.
//!
//! A full torus needs a queen on every diagonal too, which searches hardly ever achieve. But let it
//! have g diagonals, and put the queen of row x in column ax + b modulo g. The columns and the
//! diagonals then step by a, a + 1 and a - 1, so they all differ if those are prime to g. On 5 x 5,
//! a = 2 gives the columns 0 2 4 1 3.

use fastrand::Rng;
use num_integer::Integer;

use crate::problem::{Board, Square};

/// It gives up after looking at this many squares and slopes, and at four lines' worth more.
const PATIENCE: u64 = 1 << 22;

/// `k` queens to add, on a line through the placed ones. `None` proves nothing.
pub(super) fn find(board: &Board, k: usize, rng: &mut Rng) -> Option<Vec<Square>> {
    let rules = board.rules();
    let (g, directions) = (rules.period()?, rules.directions()?);
    let spare = g.checked_sub((k + board.placed().len()) as u64)?;
    // With more room the searches do well, and give less regular placements. Here g < 2^31, since
    // the queens are fewer than 2^30, so no product overflows.
    if g > board.rows() || spare > g / 2 || board.placed().any(|q| q.row().max(q.col()) >= g) {
        return None;
    }
    let (first_slope, first_offset) = (rng.u64(..g), rng.u64(..g));
    let mut looks = PATIENCE + 4 * g;
    for slope in (first_slope..g).chain(0..first_slope) {
        looks = looks.checked_sub(1)?;
        let steps = [slope, slope + 1, slope + g - 1];
        if steps[..directions.len() - 1].iter().any(|step| step.gcd(&g) > 1) {
            continue;
        }
        let through = board.placed().next().map(|queen| queen.col() + (g - slope) * queen.row());
        let offsets = through.map_or(first_offset..first_offset + g, |only| only..only + 1);
        for offset in offsets {
            let on_row = |row| Square::new(row, (slope * row + offset) % g);
            let is_on = |square: Square| square.row() < g && on_row(square.row()) == square;
            // A line that leaps onto itself does so at any offset.
            if !board.placed().all(is_on) || rules.leaps(on_row(g / 2)).any(is_on) {
                break;
            }
            let (mut queens, mut lost) = (Vec::new(), 0);
            for square in (0..g).map(on_row).filter(|&square| !board.is_placed(square)) {
                looks = looks.checked_sub(1)?;
                if board.is_blocked(square) || rules.leaps(square).any(is_on) {
                    lost += 1;
                } else {
                    queens.push(square);
                }
                if queens.len() == k {
                    return Some(queens);
                } else if lost > spare {
                    break;
                }
            }
        }
    }
    None
}
