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
use std::sync::OnceLock;

use num_bigint::BigInt;

use self::grid::FreeGrid;
use super::catalogue::Catalogue;
use super::connected::ConnectedSum;
use super::exponential::counts;
use super::few_queens;
use super::pattern::{DIAGONAL, Pattern, STRAIGHT};
use super::relabel::relabel;
use crate::job::{
    Context, Digest, Estimate, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
    divide_exactly,
};
use crate::problem::{Region, Symmetry};
use crate::simd::Kernel;

/// The most squares in the region's box, free or not.
const MAX_AREA: u128 = 1 << 26;

/// A term of the catalogue stands for itself, its mirror image, and the transposes of both.
const IMAGES: usize = 4;

pub(crate) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let region = &task.region;
    let ks = few_queens(task)?;
    let queens = *ks.end();
    if region.is_plain() {
        return Err(super::rectangle::too_wide(queens));
    }
    // A connected pattern has a choice of squares for one point, and a line for each other point.
    // That bounds its layings and those of its parts, so 64 bits hold every sum and product.
    let area = u128::from(region.rows()) * u128::from(region.cols());
    let line = u128::from(region.rows().max(region.cols()));
    let layings = (1..queens).fold(area, |layings, _| layings.saturating_mul(line));
    if area > MAX_AREA || layings > u128::from(u64::MAX) {
        return Err(Unfit(format!("takes no board with holes this large for {queens} queens")));
    }
    // For fewer queens, looking for symmetries would take longer than it could save.
    let has = |either: [Symmetry; 2]| queens > 3 && either.into_iter().any(|s| region.has(s));
    let variant = region.variant();
    let sum = |queens| ConnectedSum::new(Catalogue { queens, variant, square: true });
    Ok(Box::new(Holes {
        // A semi-queen's term stands for no mirror image.
        mirrored: !variant.has(Symmetry::FlipCols) || has([Symmetry::FlipRows, Symmetry::FlipCols]),
        transposable: has([Symmetry::Transpose, Symmetry::AntiTranspose]),
        region: region.clone(),
        ks,
        sums: (1..=queens).map(sum).collect(),
        grid: OnceLock::new(),
    }))
}

/// A unit is one part of every connected sum. Its subtotals are those parts, times [`IMAGES`].
struct Holes {
    region: Region,
    ks: RangeInclusive<usize>,
    sums: Vec<ConnectedSum>,
    /// Whether a pattern has as many layings as its mirror image, and as its transpose.
    mirrored: bool,
    transposable: bool,
    grid: OnceLock<FreeGrid>,
}

impl Holes {
    /// Patterns whose layings add up to those of the four images. Equal ones stand together.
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
        let is_small = self.region.rows() * self.region.cols() <= 1 << 16;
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
    fn estimate(&self) -> Estimate {
        let symmetries = u32::from(self.mirrored) + u32::from(self.transposable);
        cost::estimate(&self.region, *self.ks.end(), symmetries)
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
        let grid = job.grid.get_or_init(|| FreeGrid::new(&job.region, kernel));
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
