//! The formula method: for a fixed number of queens, one generating function gives every square.
//!
//! [`derivation`] finds the functions, with proved bounds on each [`denominator`]. They are
//! [`stored`] as [`text`], and [`waves`] evaluates them. On a torus they are [`closed`] forms.
//! [`series`] is their public face. `docs/formula.md` tells it in full.

mod closed;
mod denominator;
pub(crate) mod derivation;
mod fraction;
mod polynomial;
mod series;
mod stored;
mod text;
mod waves;

use std::ops::RangeInclusive;

pub use series::{EventualPolynomial, Formula};
pub(crate) use stored::within_reach;

pub(super) use super::patterns::has_patterns as takes;
use super::patterns::{MAX_POINTS, up_to};
use crate::job::{
    Context, Digest, Estimate, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};
use crate::problem::Variant;

pub(crate) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    Ok(Box::new(Evaluation(FewOnSquare::of(task)?)))
}

/// A task that formulas can answer.
struct FewOnSquare {
    side: u64,
    variant: Variant,
    ks: RangeInclusive<usize>,
}

impl FewOnSquare {
    fn of(task: &Task) -> Result<Self, Unfit> {
        let region = &task.region;
        if region.free().is_some() || region.rows() != region.cols() {
            return Err(Unfit("takes only plain squares".into()));
        }
        Ok(Self { side: region.rows(), variant: region.variant(), ks: up_to(MAX_POINTS, task)? })
    }
}

/// One unit, whose subtotals are the counts.
struct Evaluation(FewOnSquare);

impl Units for Evaluation {
    fn units(&self) -> usize {
        1
    }

    fn width(&self) -> usize {
        self.0.ks.clone().count()
    }

    fn worker(&self, _: Context) -> Box<dyn Worker + '_> {
        Box::new(self)
    }
}

impl Job for Evaluation {
    fn estimate(&self) -> Estimate {
        Estimate { seconds: 1e-4, shared_bytes: 1 << 18, thread_bytes: 0 }
    }

    fn describe(&self, _: &mut Digest) {}
}

impl Worker for &Evaluation {
    fn count(&mut self, _: usize, _: &Stop) -> Result<Subtotals, Stopped> {
        let FewOnSquare { side, variant, ks } = &self.0;
        Ok(ks.clone().map(|k| stored::formula(*variant, k).term(*side)).collect())
    }
}
