//! The free squares, in the forms that the loops read, and sums over them with weights on lines.

use super::super::ruling::Ruling;
use crate::job::{Stop, Stopped};
use crate::problem::{Area, Direction};
use crate::simd::Kernel;

/// How many columns the loops take at once. Each row of a table is followed by as many zeros, so a
/// loop may run past the end of a row.
pub(super) const LANES: usize = 8;

/// How many rows a word of bits holds.
pub(super) const BAND: usize = u64::BITS as usize;

/// What hangs on one point: for each family, the ways to lay it from each line, or `None` for
/// nothing. A free square weighs the product over its four lines, and a hole weighs 0.
#[derive(Default)]
pub(super) struct LineWeights([Option<Vec<u64>>; 4]);

impl LineWeights {
    /// The families on which something hangs.
    pub fn families(&self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(|&family| self.0[family as usize].is_some())
    }

    pub fn hang(&mut self, family: Direction, mut ways: Vec<u64>) {
        self.multiply(family, &mut ways);
        self.0[family as usize] = Some(ways);
    }

    fn multiply(&self, family: Direction, ways: &mut [u64]) {
        let more = self.0[family as usize].iter().flatten();
        ways.iter_mut().zip(more).for_each(|(ways, more)| *ways *= more);
    }
}

pub(super) struct FreeGrid {
    pub sides: [i64; 2],
    pub kernel: Kernel,
    /// A word for each column of each band of rows, with a bit for each free square. An empty band
    /// follows the last.
    pub bands: Vec<u64>,
    /// For each family, the free squares on each line.
    lengths: [Vec<u64>; 4],
}

impl FreeGrid {
    pub fn new(area: &Area, kernel: Kernel) -> Self {
        let sides = [area.rows() as i64, area.cols() as i64];
        let mut grid = Self { sides, kernel, bands: Vec::new(), lengths: Default::default() };
        let stride = grid.stride();
        grid.bands = vec![0; ((sides[0] as usize).div_ceil(BAND) + 1) * stride];
        let rulings = Direction::ALL.map(|family| grid.ruling(family));
        grid.lengths = rulings.map(|ruling| vec![0; ruling.len()]);
        for square in area.free().into_iter().flat_map(|free| free.iter()) {
            let (row, col) = (square.row() as usize, square.col() as usize);
            grid.bands[row / BAND * stride + col] |= 1 << (row % BAND);
            for (lengths, ruling) in grid.lengths.iter_mut().zip(rulings) {
                lengths[ruling.line([row as i64, col as i64])] += 1;
            }
        }
        grid
    }

    /// From one row of a table to the next, or from one band to the next.
    pub fn stride(&self) -> usize {
        self.sides[1] as usize + LANES
    }

    pub fn ruling(&self, family: Direction) -> Ruling {
        Ruling::new(family, self.sides)
    }

    /// The weight of every square, row by row.
    pub fn table(&self, weights: &LineWeights) -> Vec<u64> {
        let mut table = vec![0; self.sides[0] as usize * self.stride()];
        for (row, squares) in (0..).zip(table.chunks_mut(self.stride())) {
            self.weigh_row(row, weights, &mut squares[..self.sides[1] as usize]);
        }
        table
    }

    /// For each line of `family`, the weight of all its squares.
    pub fn line_sums(
        &self,
        family: Direction,
        weights: &LineWeights,
        stop: &Stop,
    ) -> Result<Vec<u64>, Stopped> {
        if weights.families().all(|weighted| weighted == family) {
            let mut sums = self.lengths[family as usize].clone();
            weights.multiply(family, &mut sums);
            return Ok(sums);
        }
        let ruling = self.ruling(family);
        let (mut sums, mut squares) = (vec![0; ruling.len()], vec![0; self.sides[1] as usize]);
        for row in 0..self.sides[0] {
            stop.check()?;
            self.weigh_row(row, weights, &mut squares);
            let sums = &mut sums[ruling.line([row, 0])..];
            if ruling.across == 0 {
                sums[0] = squares.iter().sum();
            } else {
                sums.iter_mut().zip(&squares).for_each(|(sum, square)| *sum += square);
            }
        }
        Ok(sums)
    }

    fn weigh_row(&self, row: i64, weights: &LineWeights, squares: &mut [u64]) {
        let (band, bit) = (row as usize / BAND, row as usize % BAND);
        self.kernel.enable(
            #[inline(always)]
            || {
                let words = &self.bands[band * self.stride()..];
                squares.iter_mut().zip(words).for_each(|(square, word)| *square = word >> bit & 1);
                for (family, ways) in Direction::ALL.into_iter().zip(&weights.0) {
                    let (Some(ways), ruling) = (ways, self.ruling(family)) else { continue };
                    let ways = &ways[ruling.line([row, 0])..];
                    if ruling.across == 0 {
                        squares.iter_mut().for_each(|square| *square *= ways[0]);
                    } else {
                        squares.iter_mut().zip(ways).for_each(|(square, ways)| *square *= ways);
                    }
                }
            },
        );
    }
}
