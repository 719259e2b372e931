//! Proves that there is no placement by counting them, where the planner says that is quick.

use super::outcome::Effort;
use crate::api::{Counter, Plan};
use crate::count::Counts;
use crate::error::Result;
use crate::problem::Problem;

/// Planning costs this much, and some more for each square.
const PLANNING: f64 = 2e7;
const PLANNING_A_SQUARE: f64 = 200.0;

/// It waits until searching has cost this many times what the count will, so a count that turns
/// out needless adds little.
const PATIENCE: f64 = 4.0;

pub(in crate::study) struct ZeroCount {
    problem: Problem,
    counter: Counter,
    /// The effort after which to ask the planner. Infinite once there is nothing more to learn.
    due: f64,
}

impl ZeroCount {
    /// For a problem with about this many free squares.
    pub fn new(problem: &Problem, counter: &Counter, squares: u128) -> Self {
        let problem = Problem::new(problem.board().clone(), problem.queens());
        Self {
            problem,
            counter: counter.clone(),
            due: PLANNING + PLANNING_A_SQUARE * squares as f64,
        }
    }

    /// Whether the count is 0, if it is due once a search has `spent` this much. A count that
    /// `run` fails to finish proves nothing.
    pub fn is_proved(&mut self, spent: Effort, run: impl FnOnce(&Plan) -> Result<Counts>) -> bool {
        if self.due > spent as f64 {
            return false;
        }
        let plan = self.counter.plan(&self.problem);
        self.due = plan.as_ref().map_or(f64::INFINITY, |plan| PATIENCE * plan.seconds() * 1e9);
        let Some(plan) = plan.ok().filter(|_| self.due <= spent as f64) else { return false };
        self.due = f64::INFINITY;
        run(&plan).is_ok_and(|counts| counts.total() == 0.into())
    }
}
