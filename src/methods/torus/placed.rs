//! Finds placed queens again. A task has only the squares that they leave free.
//!
//! Any queens who spare every free square and each other will do: the placements on the free squares
//! are then those of the whole board that hold these queens.
//!
//! The subtotals of a [sieve](super::sieve) depend on which are found, so **this file is frozen.**

use crate::problem::{Area, Square};

/// With more empty rows or columns than this, little is left to count, and no queens are sought.
const MAX_EMPTY: usize = 6;

/// So many queens who could have been placed, the first in reading order.
pub(super) fn placed_queens(area: &Area, queens: u64) -> Option<Vec<Square>> {
    if queens == 0 {
        return Some(Vec::new());
    }
    let (free, rules) = (area.free().filter(|_| queens <= MAX_EMPTY as u64)?, area.rules());
    let mut is_used = rules.sides().map(|side| vec![false; side as usize]);
    for square in free.iter() {
        (is_used[0][square.row() as usize], is_used[1][square.col() as usize]) = (true, true);
    }
    let [rows, cols] = is_used.map(|lines| {
        (0..).zip(lines).filter(|&(_, is_used)| !is_used).map(|line| line.0).collect::<Vec<_>>()
    });
    if [rows.len(), cols.len()].iter().any(|len| !(queens as usize..=MAX_EMPTY).contains(len)) {
        return None;
    }
    let crossings = rows.iter().flat_map(|&row| cols.iter().map(move |&col| Square::new(row, col)));
    let spares_all = |&queen: &Square| free.iter().all(|square| !rules.clash(queen, square));
    peaceful(area, &crossings.filter(spares_all).collect::<Vec<_>>(), queens)
}

/// So many of these squares, no two of which clash.
fn peaceful(area: &Area, squares: &[Square], queens: u64) -> Option<Vec<Square>> {
    if queens == 0 {
        return Some(Vec::new());
    }
    squares.iter().enumerate().find_map(|(nth, &queen)| {
        let mut later = squares[nth + 1..].to_vec();
        later.retain(|&square| !area.rules().clash(queen, square));
        Some([vec![queen], peaceful(area, &later, queens - 1)?].concat())
    })
}
