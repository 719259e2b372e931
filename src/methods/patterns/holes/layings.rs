//! Counts one pattern's layings on the free squares, by summing out its cheap parts first.

use super::super::pattern::Pattern;
use super::super::{MAX_POINTS, lattice};
use super::ears::Ear;
use super::grid::{FreeGrid, LineWeights};
use super::overlay::{self, PairTable};
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::problem::Direction;

/// The layings of a connected pattern.
pub(super) fn count(mut pattern: Pattern, grid: &FreeGrid, stop: &Stop) -> Result<u64, Stopped> {
    let mut weights: [LineWeights; MAX_POINTS] = Default::default();
    // A leaf shares one line, so all that the rest needs is its ways for each place of that line.
    while let Some(leaf) = members(pattern.leaves()).next() {
        let family = pattern.shared_by(leaf).next().expect("a leaf shares a line");
        let mate = pattern.mates(leaf, family).trailing_zeros() as usize;
        let ways = grid.line_sums(family, &weights[leaf], stop)?;
        weights[mate].hang(family, ways);
        pattern = pattern.without(leaf);
    }
    if pattern.points().is_power_of_two() {
        let root = &weights[pattern.first_point()];
        let family = root.families().next().unwrap_or(Direction::Row);
        return Ok(grid.line_sums(family, root, stop)?.iter().sum());
    }

    // An ear costs about as much as a walk of one loop, and saves a loop or more.
    let (mut core, mut ears) = (pattern, Vec::new());
    let mut basis = lattice::basis(&core, core.first_point());
    while basis.len() > 1
        && let Some(ear) = Ear::longest(pattern, core.points())
    {
        core = members(ear.points()).fold(core, Pattern::without);
        basis = lattice::basis(&core, core.first_point());
        ears.push(ear);
    }

    let points = core.points();
    if ears.is_empty() && members(points).all(|point| weights[point].families().next().is_none()) {
        return overlay::bare(&basis, points, grid, stop);
    }
    let squares = members(points).map(|point| Ok(PairTable::squares(point, &weights[point], grid)));
    let matrices = ears.iter().map(|ear| ear.matrix(pattern, points, &weights, grid, stop));
    let factors: Vec<_> = squares.chain(matrices).collect::<Result<_, _>>()?;
    overlay::weighted(&basis, &factors, grid, stop)
}
