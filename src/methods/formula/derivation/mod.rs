//! Derives the formulas for up to k queens from the connected sums of the patterns method.
//!
//! It is a scheme like any other, which counts on a square by working out the formula first. So the
//! engine gives it threads, checkpoints and shards. A unit is one part of every connected sum, in
//! the form that [`plane`], [`torus`] or [`leaps`] gives it.

mod assembly;
mod leaps;
mod plane;
mod torus;

use num_bigint::BigInt;

use super::{FewOnSquare, Formula};
use crate::job::{
    Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};
use crate::methods::patterns::MOST_DESCRIBED;
use crate::problem::Rules;

pub(crate) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let square = FewOnSquare::of(task)?;
    Ok(Box::new(Derivation { sums: sums(&square.rules, *square.ks.end()), square }))
}

/// The formula for `k` queens, from the sum over every unit of its [`job`]. `None` if a check fails.
pub(crate) fn formula(rules: &Rules, k: usize, subtotals: &[BigInt]) -> Option<Formula> {
    sums(rules, k).formula(k, subtotals)
}

/// The connected sums for 1 to k queens on one surface.
trait Sums: Send + Sync {
    /// How many subtotals the sum for this many queens has.
    fn width(&self, queens: usize) -> usize;

    /// Part i of n of that sum.
    fn part(&self, queens: usize, part: (usize, usize), stop: &Stop) -> Result<Subtotals, Stopped>;

    /// That sum's terms in their order, as numbers.
    fn words(&self, queens: usize) -> Vec<u64>;

    /// Measured, for up to this many queens.
    fn cost(&self, queens: usize) -> Cost;

    /// The formula for k queens, from the subtotals of the sums for 1 to k.
    fn assemble(&self, subtotals: &[&[BigInt]]) -> Option<Formula>;

    fn formula(&self, k: usize, mut subtotals: &[BigInt]) -> Option<Formula> {
        let each = (1..=k).map(|queens| subtotals.split_off(..self.width(queens)));
        self.assemble(&each.collect::<Option<Vec<_>>>()?)
    }
}

fn sums(rules: &Rules, k: usize) -> Box<dyn Sums> {
    match rules.lines_only() {
        Some(lines) if lines.wraps => Box::new(torus::OnTorus::new(lines, k)),
        Some(lines) => Box::new(plane::OnPlane::new(lines, k)),
        None => Box::new(leaps::WithLeaps::new(rules, k)),
    }
}

struct Derivation {
    square: FewOnSquare,
    sums: Box<dyn Sums>,
}

impl Derivation {
    fn queens(&self) -> usize {
        *self.square.ks.end()
    }
}

impl Units for Derivation {
    fn units(&self) -> usize {
        [1, 1, 1, 1, 1, 4, 8, 32, 128][self.queens()]
    }

    fn width(&self) -> usize {
        (1..=self.queens()).map(|queens| self.sums.width(queens)).sum()
    }

    fn worker(&self, _: Context) -> Box<dyn Worker + '_> {
        Box::new(self)
    }
}

impl Job for Derivation {
    fn cost(&self) -> Cost {
        self.sums.cost(self.queens())
    }

    fn describe(&self, digest: &mut Digest) {
        digest.add(self.sums.words(self.queens().min(MOST_DESCRIBED)));
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        let count = |k| Some(self.sums.formula(k, &sums)?.term(self.square.side));
        self.square.ks.clone().map(count).collect()
    }
}

impl Worker for &Derivation {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let part = |queens| self.sums.part(queens, (unit, self.units()), stop);
        Ok((1..=self.queens()).map(part).collect::<Result<Vec<_>, _>>()?.concat())
    }
}
