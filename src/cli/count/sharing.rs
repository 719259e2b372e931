//! When one count should answer for several: over a range of K, or over a range of lengths.

use crate::{Counter, Lengths, Plan};

use crate::cli::args::Question;
use crate::cli::failure::Result;
use crate::cli::long;

/// What even a count that is plain on sight takes to plan and run.
const LEAST_SECONDS: f64 = 1e-5;

/// The boards of a range are counted alone until they have cost this share of a sweep, so that the
/// first lines do not wait for it.
const HEAD_START: f64 = 0.05;

/// The plans that answer a question. Only the last may be a failure.
pub struct Plans(pub Vec<Result<Plan>>);

impl Plans {
    /// For a range of K: a plan for each k, or one for all k if that is cheaper.
    pub fn new(counter: &Counter, question: &Question, options: &long::Options) -> Self {
        let plan = |problem: &_| long::plan(counter, problem, options);
        let all = question.is_range_of_k().then(|| plan(&question.problem)).and_then(Result::ok);
        let (mut plans, mut total) = (Vec::new(), 0.0);
        for problem in question.problems() {
            plans.push(plan(&problem));
            total += seconds(&plans[plans.len() - 1]);
            match &all {
                Some(all) if total > all.seconds() => return Self(vec![Ok(all.clone())]),
                None if total.is_infinite() => break,
                _ => {}
            }
        }
        Self(plans)
    }
}

fn seconds(plan: &Result<Plan>) -> f64 {
    plan.as_ref().map_or(f64::INFINITY, |plan| plan.seconds() + LEAST_SECONDS)
}

/// Decides when the rest of a range on one side is left to a single sweep of the strip method.
pub struct Sharing {
    /// The range's last question, until a sweep is chosen.
    longest: Option<Question>,
    /// The estimated seconds of the questions so far.
    spent: f64,
}

impl Sharing {
    pub fn new(longest: Option<Question>) -> Self {
        Self { longest, spent: 0.0 }
    }

    /// A sweep for this question and all that follow, if it is time for one.
    pub fn sweep(&mut self, counter: &Counter, next: &Question, plans: &Plans) -> Option<Lengths> {
        let problem = &next.problem;
        let counts_all = !(problem.is_unique() || problem.is_maximal() || next.is_for_k())
            && problem.turn().is_none();
        let longest = self.longest.as_ref().filter(|_| counts_all)?;
        let (first, last) = (next.problem.board(), longest.problem.board());
        let boards_left = last.rows() - first.rows() + last.cols() - first.cols() + 1;
        let alone: f64 = plans.0.iter().map(seconds).sum();
        self.spent += alone;
        let lengths = counter.plan_lengths(first, last, *longest.ks.end()).ok()?;
        // A longer board hardly ever costs less than this one.
        let pays = boards_left > 1 && alone * boards_left as f64 > lengths.seconds();
        let is_time = pays && self.spent > HEAD_START * lengths.seconds();
        self.longest.take_if(|_| is_time).map(|_| lengths)
    }
}
