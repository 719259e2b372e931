//! The job of counting on one plain rectangle.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use super::boards::Boards;
use super::catalogue::Catalogue;
use super::connected::ConnectedSum;
use super::exponential::counts;
use super::extrapolate::extrapolate;
use super::{cost, few_queens};
use crate::job::{
    Context, Digest, Estimate, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};
use crate::problem::Variant;

/// The connected sums for fewer queens have closed forms, which serve boards of any size.
const FEWEST_WALKED: usize = 3;

pub(crate) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let region = &task.region;
    if region.free().is_some() {
        return Err(Unfit("takes only plain rectangles".into()));
    }
    let ks = few_queens(task)?;
    let (rows, cols) = (region.rows().min(region.cols()), region.rows().max(region.cols()));
    let queens = *ks.end();
    let variant = region.variant();
    let sum = |queens| ConnectedSum::new(Catalogue { queens, variant, square: rows == cols });
    let sums = (FEWEST_WALKED..=queens).map(sum).collect();
    let job = Rectangle { rows, cols, variant, ks, sums };
    if queens >= FEWEST_WALKED && job.boards(queens).sides(0)[1] > widest(queens) {
        return Err(too_wide(queens));
    }
    Ok(Box::new(job))
}

pub(super) fn too_wide(queens: usize) -> Unfit {
    let side = widest(queens);
    Unfit(format!("takes {queens} queens only on thin boards or up to a side of {side}"))
}

/// The widest board that j queens' patterns are walked on: (2 side)^(j-1) is at most 2^60.
///
/// A walk has at most j - 2 loops, or fewer by one for each point of a tree, and a loop takes fewer
/// steps than twice the side. So its tallies, and a tree's layings, fit 64 bits. Sums of their
/// products have two more such factors, and stay under 2^123.
pub(super) fn widest(queens: usize) -> i64 {
    1 << (60 / (queens - 1) - 1)
}

/// A unit is one part of every connected sum, and its subtotals are those parts.
struct Rectangle {
    /// No more than the columns.
    rows: u64,
    cols: u64,
    variant: Variant,
    ks: RangeInclusive<usize>,
    sums: Vec<ConnectedSum>,
}

impl Rectangle {
    /// The boards that settle the connected sum for j queens.
    ///
    /// Queens that are linked by columns and diagonals lie within (j - 1) (rows - 1) columns of
    /// each other, and such clusters slide sideways freely. So from that width on the sum is a
    /// polynomial in the columns, of degree j, and j + 1 narrow boards stand in for a wide one.
    fn boards(&self, queens: usize) -> Boards {
        let enough = (queens as u64 - 1) * (self.rows - 1) + queens as u64;
        if self.cols > enough {
            Boards::narrowing(self.rows, enough, queens + 1)
        } else {
            Boards::narrowing(self.rows, self.cols, 1)
        }
    }

    fn part(&self, sum: &ConnectedSum, unit: usize, stop: &Stop) -> Result<BigInt, Stopped> {
        let boards = self.boards(sum.queens());
        let parts = sum.part((unit, self.units()), &boards, stop)?;
        let narrowest = boards.sides(boards.len() - 1)[1] as u64;
        Ok(extrapolate(parts.into_iter().rev().collect(), self.cols - narrowest))
    }

    /// The connected sums for one queen and for two: the squares, and minus the ordered pairs of
    /// squares that share a line.
    fn first_sums(&self) -> [BigInt; FEWEST_WALKED - 1] {
        let [rows, cols] = &[self.rows, self.cols].map(BigInt::from);
        let straight: BigInt = rows * cols * (rows + cols - 1);
        let diagonal: BigInt = rows * (rows - 1) * (3 * cols - rows - 1) / 3;
        [rows * cols, -(straight + diagonal * (self.variant.families().len() - 2))]
    }
}

impl Units for Rectangle {
    fn units(&self) -> usize {
        // Each part should hold some of the costliest patterns, of which few queens have few.
        [0, 0, 0, 1, 4, 8, 32, 128][*self.ks.end()]
    }

    fn width(&self) -> usize {
        self.sums.len()
    }

    fn worker(&self, _: Context) -> Box<dyn Worker + '_> {
        Box::new(self)
    }
}

impl Job for Rectangle {
    fn estimate(&self) -> Estimate {
        let sums = self.sums.iter().map(|sum| (sum.queens(), self.boards(sum.queens())));
        cost::estimate(sums, self.variant)
    }

    fn describe(&self, digest: &mut Digest) {
        for sum in &self.sums {
            let boards = self.boards(sum.queens());
            digest.add((0..boards.len()).flat_map(|board| boards.sides(board)).map(|n| n as u64));
            sum.describe(digest);
        }
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        let connected: Vec<_> = self.first_sums().into_iter().chain(sums).collect();
        Some(counts(&connected)?[self.ks.clone()].to_vec())
    }
}

impl Worker for &Rectangle {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        self.sums.iter().map(|sum| self.part(sum, unit, stop)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Region;
    use crate::simd::Kernel;

    /// Checkpoints hold these. If they change, so must the scheme's name.
    #[test]
    fn units_keep_their_subtotals() {
        let job = job(&Task { region: Region::plain(6, 9), ks: 5..=5 }).unwrap();
        let subtotals =
            job.worker(Context::new(Kernel::fastest())).count(1, &Stop::default()).unwrap();
        assert_eq!(job.units(), 8);
        assert_eq!(subtotals, [17_172, -349_476, 118_679_432].map(BigInt::from));
    }
}
