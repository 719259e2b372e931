//! A local search for a maximal placement of a given size, on boards far beyond the complete one.
//!
//! Put queens on random unattacked squares until none is left, and the placement is maximal. Then
//! take a few off and fill it up again, and keep the change unless the size got further from k.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::job::{Stop, Stopped};
use crate::problem::{Board, Occupancy, Square};

/// The most rows, and runs of 64 squares, of a board that it takes.
const MAX_ROWS: u64 = 1 << 20;
const MAX_WORDS: u128 = 1 << 28;

/// It gives up after so many tries for each square, or when it has looked at `MAX_WORDS`.
const TRIES_A_SQUARE: u128 = 20;

/// A maximal placement of one of the `ks`, placed queens included, who must be at peace.
/// `None` proves nothing.
pub(super) fn find(
    board: &Board,
    ks: RangeInclusive<u64>,
    seed: u64,
    stop: &Stop,
) -> Result<Option<Vec<Square>>, Stopped> {
    let (rows, cols) = (u128::from(board.rows()), u128::from(board.cols()));
    let words = rows * cols.div_ceil(64);
    if board.rows() > MAX_ROWS || !(1..=MAX_WORDS).contains(&words) {
        return Ok(None);
    }
    let gap = |added: &[Square]| {
        let k = (added.len() + board.placed().len()) as u64;
        k.abs_diff(k.clamp(*ks.start(), *ks.end()))
    };
    let mut rng = Rng::with_seed(seed);
    let mut added = filled(board, Vec::new(), &mut rng, stop)?;
    for _ in 0..(TRIES_A_SQUARE * rows * cols).min(MAX_WORDS / words) {
        if gap(&added) == 0 || added.is_empty() {
            break;
        }
        let mut fewer = added.clone();
        for _ in 0..fewer.len().min(rng.u32(1..=3) as usize) {
            fewer.swap_remove(rng.u32(..fewer.len() as u32) as usize);
        }
        let other = filled(board, fewer, &mut rng, stop)?;
        if gap(&other) <= gap(&added) {
            added = other;
        }
    }
    Ok((gap(&added) == 0).then(|| added.into_iter().chain(board.placed()).collect()))
}

/// The `added` queens, and more until none fits.
fn filled(
    board: &Board,
    mut added: Vec<Square>,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<Vec<Square>, Stopped> {
    let mut taken = Occupancy::of(board.rules(), board.placed(), board.shorter_side() as usize);
    added.iter().for_each(|&queen| taken.add(queen));
    let mut rows: Vec<_> = (0..board.rows()).filter(|&row| !taken.holds_row(row)).collect();
    while !rows.is_empty() {
        stop.check()?;
        let row = rows.swap_remove(rng.u32(..rows.len() as u32) as usize);
        let start = rng.u64(..board.cols());
        let parts = [start..board.cols(), 0..start];
        if let Some(queen) =
            parts.into_iter().find_map(|cols| board.unattacked_in(&taken, row, cols))
        {
            taken.add(queen);
            added.push(queen);
        }
    }
    Ok(added)
}
