//! The formula method: for a fixed number of queens, one generating function gives every square.
//!
//! [`derivation`] finds the functions, with the help of [`fit`]. They are [`stored`] as [`text`],
//! and [`waves`] evaluates them. [`series`] is their public face.
//! `docs/formula.md` tells it in full.

mod derivation;
mod fit;
mod fraction;
mod polynomial;
mod series;
mod stored;
mod text;
mod waves;

use std::ops::RangeInclusive;

pub(crate) use derivation::Derivation;
pub use series::{EventualPolynomial, Formula};

use super::patterns::few_queens;
use crate::job::{
    Context, Digest, Estimate, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};

pub(crate) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let region = &task.region;
    if region.free().is_some() || region.rows() != region.cols() {
        return Err(Unfit("takes only plain squares".into()));
    }
    Ok(Box::new(Evaluation { side: region.rows(), ks: few_queens(task)? }))
}

/// One unit, whose subtotals are the counts.
struct Evaluation {
    side: u64,
    ks: RangeInclusive<usize>,
}

impl Units for Evaluation {
    fn units(&self) -> usize {
        1
    }

    fn width(&self) -> usize {
        self.ks.clone().count()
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
        Ok(self.ks.clone().map(|k| stored::formula(k).term(self.side)).collect())
    }
}
