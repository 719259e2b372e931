//! The formula method: for a fixed number of queens, one generating function gives every square.
//!
//! [`derivation`] finds the functions, with proved bounds on each [`denominator`]. They are
//! [`stored`] as [`text`], and [`waves`] evaluates them. On a torus they are [`closed`] forms.
//! [`series`] is their public face. `docs/methods/formula.md` tells it in full.
//! Plain [`rooks`] need none of that.

mod closed;
mod denominator;
pub(crate) mod derivation;
mod fraction;
mod polynomial;
pub(super) mod rooks;
mod series;
mod stored;
mod text;
mod waves;

use std::ops::RangeInclusive;

pub use series::{EventualPolynomial, Formula};
pub(crate) use stored::{is_stored, largest_board};

use super::patterns::{MAX_POINTS, leaps, up_to};
use crate::job::{
    Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};
use crate::problem::Rules;

/// Whether formulas can be derived for these rules.
pub(crate) fn takes(rules: &Rules) -> bool {
    rules.lines_only().is_some() || leaps::takes(rules)
}

/// The most queens that they can be derived for.
fn most_queens(rules: &Rules) -> usize {
    if rules.lines_only().is_some() { MAX_POINTS } else { leaps::MAX_LEAPERS }
}

pub(crate) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let square = FewOnSquare::of(task)?;
    if !is_stored(&square.rules) {
        return Err(Unfit(format!("has none stored for {}", square.rules)));
    }
    Ok(Box::new(Evaluation(square)))
}

/// A task that formulas can answer.
struct FewOnSquare {
    side: u64,
    rules: Rules,
    ks: RangeInclusive<usize>,
}

impl FewOnSquare {
    fn of(task: &Task) -> Result<Self, Unfit> {
        let area = &task.area;
        if area.free().is_some() || area.rows() != area.cols() {
            return Err(Unfit("takes only plain squares".into()));
        }
        let ks = up_to(most_queens(area.rules()), task)?;
        Ok(Self { side: area.rows(), rules: area.rules().clone(), ks })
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
    fn cost(&self) -> Cost {
        Cost { seconds: 1e-4, shared_bytes: 1 << 18, thread_bytes: 0 }
    }

    fn describe(&self, _: &mut Digest) {}
}

impl Worker for &Evaluation {
    fn count(&mut self, _: usize, _: &Stop) -> Result<Subtotals, Stopped> {
        let FewOnSquare { side, rules, ks } = &self.0;
        Ok(ks.clone().map(|k| stored::formula(rules, k).term(*side)).collect())
    }
}
