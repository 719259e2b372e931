//! Slides each laying of a core over the board, and adds up what it is worth in each place.
//!
//! Give each point a copy of the board, shifted by the point's place in the laying, and lay the
//! copies over each other. The places where the whole laying stands on free squares are those that
//! are free in every copy: an AND of bits. With weights on the squares it is a product of tables.
//! Either way, neighbouring places read neighbouring entries, so the loops run in vector registers.

use std::array::from_fn;

use super::super::MAX_QUEENS;
use super::super::lattice::Laying;
use super::super::pattern::Points;
use super::super::ruling::Ruling;
use super::super::walk::in_corner;
use super::grid::{BAND, FreeGrid, LANES, LineWeights};
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::problem::Direction;

/// The layings of a core on which nothing hangs.
pub(super) fn bare(
    basis: &[Laying],
    points: Points,
    grid: &FreeGrid,
    stop: &Stop,
) -> Result<u64, Stopped> {
    let (stride, mut total) = (grid.stride(), 0);
    in_corner(basis, grid.sides, stop, |laying, size| {
        let [rows, cols] = places(grid, size);
        total += grid.kernel.enable(
            #[inline(always)]
            || {
                let mut counts = [0; LANES];
                for band in 0..rows.div_ceil(BAND) {
                    for col in (0..cols).step_by(LANES) {
                        let mut free = [u64::MAX; LANES];
                        for point in members(points) {
                            let [down, across] = laying[point].map(|offset| offset as usize);
                            let at = (band + down / BAND) * stride + col + across;
                            let (upper, lower) =
                                (lanes(&grid.bands, at), lanes(&grid.bands, at + stride));
                            let shift = down % BAND;
                            for i in 0..LANES {
                                free[i] &= upper[i] >> shift | lower[i] << 1 << (63 - shift);
                            }
                        }
                        for i in 0..LANES {
                            counts[i] += u64::from(free[i].count_ones());
                        }
                    }
                }
                counts.iter().sum::<u64>()
            },
        );
    })?;
    Ok(total)
}

/// The sum, over the layings of a core, of the product of the factors. Each point of the core must
/// have a factor of [`PairTable::squares`], whose zeros cancel the places past the edge.
pub(super) fn weighted(
    basis: &[Laying],
    factors: &[PairTable],
    grid: &FreeGrid,
    stop: &Stop,
) -> Result<u64, Stopped> {
    let mut total = 0;
    in_corner(basis, grid.sides, stop, |laying, size| {
        let [rows, cols] = places(grid, size);
        total += grid.kernel.enable(
            #[inline(always)]
            || {
                let mut starts = [0; MAX_QUEENS];
                starts.iter_mut().zip(factors).for_each(|(start, f)| *start = f.index_for(laying));
                let mut sums = [0; LANES];
                for _ in 0..rows {
                    for col in (0..cols).step_by(LANES) {
                        let mut product = [1; LANES];
                        for (factor, &start) in factors.iter().zip(&starts) {
                            let entries = factor.along(start as usize, col);
                            for i in 0..LANES {
                                product[i] *= entries[i];
                            }
                        }
                        for i in 0..LANES {
                            sums[i] += product[i];
                        }
                    }
                    starts.iter_mut().zip(factors).for_each(|(start, f)| *start += f.down);
                }
                sums.iter().sum::<u64>()
            },
        );
    })?;
    Ok(total)
}

/// In how many rows and columns a box of this height and width fits.
fn places(grid: &FreeGrid, size: [i64; 2]) -> [usize; 2] {
    from_fn(|axis| (grid.sides[axis] - size[axis]) as usize)
}

#[inline(always)]
fn lanes(table: &[u64], at: usize) -> [u64; LANES] {
    table[at..at + LANES].try_into().expect("the range has that length")
}

/// A table of numbers that depend on two lines, each through a point of the core.
///
/// It is laid out so that a laying which moves one square to the right reads the next entry, or the
/// same entry if both lines are rows.
pub(super) struct PairTable {
    lines: [(usize, Ruling); 2],
    /// The entry for lines a and b is at `origin + steps[0] * a + steps[1] * b`.
    origin: i64,
    steps: [i64; 2],
    /// What moving the laying one square down adds to the index.
    down: i64,
    entries: Vec<u64>,
}

impl PairTable {
    /// The weight of the square that `point` stands on.
    pub fn squares(point: usize, weights: &LineWeights, grid: &FreeGrid) -> Self {
        let lines = [Direction::Row, Direction::Column].map(|family| (point, grid.ruling(family)));
        let down = grid.stride() as i64;
        Self { lines, origin: 0, steps: [down, 1], down, entries: grid.table(weights) }
    }

    /// For the lines of these families through these points.
    pub fn zeros(anchors: [(usize, Direction); 2], grid: &FreeGrid) -> Self {
        let lines @ [(_, a), (_, b)] = anchors.map(|(point, family)| (point, grid.ruling(family)));
        let [a_len, b_len] = [a, b].map(|ruling| ruling.len() as i64);
        let (origin, steps) = match (a.across, b.across) {
            (0, _) => (0, [b_len, 1]),
            (_, 0) => (0, [1, a_len]),
            // Both lines move along, so the table has a row for each value of a - b.
            _ => ((b_len - 1) * b_len, [b_len, 1 - b_len]),
        };
        let entries = vec![0; (origin + a_len * b_len) as usize + LANES];
        Self { lines, origin, steps, down: steps[0] * a.down + steps[1] * b.down, entries }
    }

    pub fn set(&mut self, lines: [usize; 2], entry: u64) {
        let index = self.index(lines);
        self.entries[index as usize] = entry;
    }

    #[inline(always)]
    fn index(&self, [a, b]: [usize; 2]) -> i64 {
        self.origin + self.steps[0] * a as i64 + self.steps[1] * b as i64
    }

    #[inline(always)]
    fn index_for(&self, laying: &Laying) -> i64 {
        self.index(self.lines.map(|(point, ruling)| ruling.line(laying[point])))
    }

    /// The entries as a laying moves right, from `col` squares past the one that reads `start`.
    #[inline(always)]
    fn along(&self, start: usize, col: usize) -> [u64; LANES] {
        match self.lines[0].1.across | self.lines[1].1.across {
            0 => [self.entries[start]; LANES],
            _ => lanes(&self.entries, start + col),
        }
    }
}
