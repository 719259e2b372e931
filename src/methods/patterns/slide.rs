//! Slides each laying of a core over every board, in constant time for each laying.
//!
//! A box of height h and width w fits (rows - h)(cols - w) times. Multiplied out, the sum of that
//! over all boxes needs only their number and the sums of h, w and hw. Those are tallied under the
//! smallest board that the box fits, and a running total then serves each larger board.

use super::boards::Boards;
use super::lattice::Lattice;
use super::sizes::sizes;
use super::sweep::Span;
use super::trees::Tree;
use super::walk::walk;
use crate::job::{Stop, Stopped};

/// The widest board that j queens' patterns are walked on: (2 side)^(j-1) is at most 2^60.
///
/// A walk has at most j - 2 loops, or fewer by one for each point of a tree, and a loop takes fewer
/// steps than twice the side. So its tallies, and a tree's layings, fit 64 bits. Sums of their
/// products have two more such factors, and stay under 2^123.
pub(super) fn widest(queens: usize) -> i64 {
    1 << (60 / (queens - 1) - 1)
}

/// Sums over bounding boxes.
#[derive(Clone, Copy, Default)]
struct Boxes {
    count: u64,
    heights: u64,
    widths: u64,
    areas: u128,
}

/// The layings on each board: a box fits (rows - height) (cols - width) times.
pub(super) fn bare(lattice: &Lattice, boards: &Boards, stop: &Stop) -> Result<Vec<i128>, Stopped> {
    let mut tallies = vec![Boxes::default(); boards.len()];
    sizes(lattice, boards.sides(0), stop, |size, times| {
        let tally = &mut tallies[boards.tightest(size)];
        let [height, width] = size.map(i64::unsigned_abs);
        tally.count += times;
        tally.heights += times * height;
        tally.widths += times * width;
        tally.areas += u128::from(times * height * width);
    })?;
    let mut layings = vec![0; boards.len()];
    let [mut count, mut heights, mut widths, mut areas] = [0; 4];
    for (board, tally) in tallies.into_iter().enumerate().rev() {
        count += i128::from(tally.count);
        heights += i128::from(tally.heights);
        widths += i128::from(tally.widths);
        areas += tally.areas as i128;
        let [rows, cols] = boards.sides(board).map(i128::from);
        layings[board] = count * rows * cols - heights * cols - widths * rows + areas;
    }
    Ok(layings)
}

/// The layings on each board, with `trees` on the origin's rising diagonal.
///
/// As a box slides, the origin covers a rectangle, and each square of it counts as often as the
/// trees can be laid from its diagonal. A summed-area table gives the rectangle's total in four
/// look-ups, one at each corner. Here an entry of that table depends only on the corner's diagonal.
pub(super) fn with_trees(
    lattice: &Lattice,
    trees: &[Tree],
    boards: &Boards,
    stop: &Stop,
) -> Result<Vec<i128>, Stopped> {
    let [rows, cols] = boards.sides(0);
    let diagonals = (rows + cols + 1) as usize;
    // By board, then by diagonal on the largest board, then by corner in reading order.
    let mut tallies = vec![[0; 4]; boards.len() * diagonals];
    walk(lattice, [rows, cols], stop, |extent, times| {
        let tally = &mut tallies[boards.tightest(extent.map(Span::spread)) * diagonals..];
        let [down, across] = extent;
        let (top, bottom) = (-down.low, rows - down.high);
        let (left, right) = (-across.low, cols - across.high);
        let corners = [top + left, top + right, bottom + left, bottom + right];
        for (corner, diagonal) in corners.into_iter().enumerate() {
            tally[diagonal as usize][corner] += times;
        }
    })?;
    let mut layings = vec![0; boards.len()];
    let mut total = vec![[0; 4]; diagonals];
    for (board, tally) in tallies.chunks(diagonals).enumerate().rev() {
        let pairs = total.as_flattened_mut().iter_mut().zip(tally.as_flattened());
        pairs.for_each(|(total, tally)| *total += tally);
        let sides = boards.sides(board);
        let sums = twice_summed(trees, sides, stop)?;
        // A smaller board brings the bottom and the right edge nearer.
        let (up, back) = ((rows - sides[0]) as usize, (cols - sides[1]) as usize);
        let corners = [(1, 0), (-1, back), (-1, up), (1, up + back)];
        for (corner, (sign, nearer)) in corners.into_iter().enumerate() {
            let terms = total[nearer..].iter().zip(&sums);
            let sum: i128 = terms.map(|(times, sum)| i128::from(times[corner]) * sum).sum();
            layings[board] += sign * sum;
        }
    }
    Ok(layings)
}

/// The summed-area table, by row + col: the trees' layings from each diagonal, after two rounds of
/// prefix sums.
fn twice_summed(trees: &[Tree], sides: [i64; 2], stop: &Stop) -> Result<Vec<i128>, Stopped> {
    let mut ways = vec![1; (sides[0] + sides[1] - 1) as usize];
    for tree in trees {
        ways.iter_mut().zip(tree.layings(sides, stop)?).for_each(|(ways, more)| *ways *= more);
    }
    let (mut once, mut twice) = (0, 0);
    let sums = [0, 0].into_iter().chain(ways).map(|ways| {
        once += i128::from(ways);
        twice += once;
        twice
    });
    Ok(sums.collect())
}
