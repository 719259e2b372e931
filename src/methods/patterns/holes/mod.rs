//! Patterns on a board with holes, where a laying counts only if all its points are free.
//!
//! The patterns and their weights are those of a plain board. But a laying no longer fits wherever
//! its box does, so each pattern is summed over the real squares, like a small tensor network.
//! [`layings`] picks the order: trees become weights on the [`grid`]'s lines, [`ears`] become
//! matrices, and [`overlay`] slides what is left over the board.

mod cost;
mod ears;
mod grid;
mod layings;
mod overlay;

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use self::grid::FreeGrid;
use super::catalogue::Catalogue;
use super::connected::ConnectedSum;
use super::exponential::counts;
use super::few_queens;
use super::pattern::{DIAGONAL, Pattern, STRAIGHT};
use super::relabel::relabel;
use crate::job::{
    Context, Cost, Digest, Job, Shared, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
    divide_exactly,
};
use crate::problem::{Area, Symmetry};
use crate::simd::Kernel;

/// The most squares in the area's box, free or not.
const MAX_BOX: u128 = 1 << 26;

/// A term of the catalogue stands for itself, its mirror image, and the transposes of both.
const IMAGES: usize = 4;

pub(crate) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let area = &task.area;
    let ks = few_queens(task)?;
    let queens = *ks.end();
    if area.is_plain() {
        return Err(super::rectangle::too_wide(queens));
    }
    // A connected pattern has a choice of squares for one point, and a line for each other point.
    // That bounds its layings and those of its parts, so 64 bits hold every sum and product.
    let squares = u128::from(area.rows()) * u128::from(area.cols());
    let line = u128::from(area.rows().max(area.cols()));
    let layings = (1..queens).fold(squares, |layings, _| layings.saturating_mul(line));
    if squares > MAX_BOX || layings > u128::from(u64::MAX) {
        return Err(Unfit(format!("takes no board with holes this large for {queens} queens")));
    }
    // For fewer queens, looking for symmetries would take longer than it could save.
    let has = |either: [Symmetry; 2]| queens > 3 && either.into_iter().any(|s| area.has(s));
    let rules = area.line_rules();
    let sum = |queens| ConnectedSum::new(Catalogue { queens, rules, square: true });
    Ok(Box::new(Holes {
        // A semi-queen's term stands for no mirror image.
        mirrored: !rules.has(Symmetry::FlipCols) || has([Symmetry::FlipRows, Symmetry::FlipCols]),
        transposable: has([Symmetry::Transpose, Symmetry::AntiTranspose]),
        area: area.clone(),
        ks,
        sums: (1..=queens).map(sum).collect(),
        grid: Shared::new(),
    }))
}

/// A unit is one part of every connected sum. Its subtotals are those parts, times [`IMAGES`].
struct Holes {
    area: Area,
    ks: RangeInclusive<usize>,
    sums: Vec<ConnectedSum>,
    /// Whether a pattern has as many layings as its mirror image, and as its transpose.
    mirrored: bool,
    transposable: bool,
    grid: Shared<FreeGrid>,
}

impl Holes {
    /// The pattern's four [`IMAGES`], sorted. One that a symmetry of the board shows to have the
    /// layings of another is replaced by that other, so that it need not be counted again.
    fn images(&self, pattern: Pattern) -> [Pattern; IMAGES] {
        let mirror = |image: Pattern| if self.mirrored { image } else { image.swapped(DIAGONAL) };
        let transpose = if self.transposable { pattern } else { pattern.swapped(STRAIGHT) };
        let mut images = [pattern, mirror(pattern), transpose, mirror(transpose)].map(relabel);
        images.sort();
        images
    }
}

impl Units for Holes {
    fn units(&self) -> usize {
        let is_small = self.area.rows() * self.area.cols() <= 1 << 16;
        [0, 1, 1, if is_small { 1 } else { 4 }, 16, 64, 256, 2048][*self.ks.end()]
    }

    fn width(&self) -> usize {
        self.sums.len()
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        Box::new(HolesWorker { job: self, kernel: context.kernel })
    }
}

impl Job for Holes {
    fn cost(&self) -> Cost {
        let symmetries = u32::from(self.mirrored) + u32::from(self.transposable);
        cost::cost(&self.area, *self.ks.end(), symmetries)
    }

    fn describe(&self, digest: &mut Digest) {
        self.sums.iter().for_each(|sum| sum.describe(digest));
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        let connected: Option<Vec<_>> =
            sums.iter().map(|sum| divide_exactly(sum, IMAGES)).collect();
        Some(counts(&connected?)?[self.ks.clone()].to_vec())
    }
}

struct HolesWorker<'a> {
    job: &'a Holes,
    kernel: Kernel,
}

impl Worker for HolesWorker<'_> {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let Self { job, kernel } = *self;
        let grid = &job.grid.get(|| Ok(vec![FreeGrid::new(&job.area, kernel)]))?[0];
        let part = |sum: &ConnectedSum| {
            let mut part = BigInt::ZERO;
            for term in sum.terms((unit, job.units()), stop)? {
                for equal in job.images(term.pattern).chunk_by(Pattern::eq) {
                    let layings = layings::count(equal[0], grid, stop)?;
                    part += BigInt::from(layings) * term.weight * equal.len();
                }
            }
            Ok(part)
        };
        job.sums.iter().map(part).collect()
    }
}
