//! The figure for one number of queens: by an exact count, by rejection or by annealing.

use std::ops::ControlFlow;

use super::{Figure, Weights};
use crate::api::{Counter, Plan};
use crate::engine::{Runner, check_wait};
use crate::error::Result;
use crate::job::Cost;
use crate::problem::{Board, Problem, Queens};
use crate::study::sampling::anneal::Annealer;
use crate::study::sampling::random::stream;
use crate::study::sampling::rejection::Rejection;
use crate::study::sampling::rooks::Rooks;
use crate::study::sampling::{has_no_placement, pilot};

/// A count this quick is made without a look at the alternatives.
const QUICK_SECONDS: f64 = 0.01;
/// About the runs that a first figure takes, with the pilot runs.
const FIRST_RUNS: f64 = 100.0;

/// One number of queens on one board. With neither a plan nor rooks, they are known not to fit.
pub(super) struct Summand {
    plan: Option<Plan>,
    /// `None` if the plan is quick.
    rooks: Option<Rooks>,
}

/// The settings for a figure, and the means to work on it.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub error: f64,
    pub seed: u64,
    pub counter: &'a Counter,
    pub runner: &'a Runner<'a>,
    /// Is told the share of this figure's work that is done.
    pub show: &'a (dyn Fn(f64) + Sync),
}

impl Summand {
    /// Fails if even a rough figure is out of reach.
    pub fn new(board: &Board, k: u64, counter: &Counter) -> Result<Self> {
        if k > board.rules().most_queens() {
            return Ok(Self { plan: None, rooks: None });
        }
        let plan = counter.plan(&Problem::new(board.clone(), Queens::Exactly(k)));
        let is_quick = plan.as_ref().is_ok_and(|plan| plan.seconds() < QUICK_SECONDS);
        let rooks = if is_quick { None } else { Rooks::new(board, k, counter.control)? };
        let Some(rooks) = rooks else {
            return Ok(Self { plan: Some(plan?), rooks: None });
        };
        let trial = Rejection::new(&rooks).trial();
        let seconds = match Annealer::new(&rooks) {
            // The sweeps that a run needs go as the clashes that it starts with.
            Some(annealer) => annealer.seconds((100.0 * trial.ln_tries) as u64),
            None => trial.seconds(),
        };
        let counting = plan.as_ref().map_or(f64::INFINITY, Plan::seconds);
        check_wait("a first estimate", counting.min(FIRST_RUNS * seconds))?;
        Ok(Self { plan: plan.ok(), rooks: Some(rooks) })
    }

    /// The memory that its runs need. Their time is open-ended.
    pub fn cost(&self) -> Cost {
        self.rooks.as_ref().map_or_else(Cost::default, |rooks| rooks.cost(f64::INFINITY))
    }

    /// If the runner is stopped, this is the figure so far, given enough evidence for one.
    pub fn figure(&self, order: Order) -> Result<Figure> {
        let counting = self.plan.as_ref().map_or(f64::INFINITY, Plan::seconds);
        if let Some(rooks) = &self.rooks {
            if let Some(figure) = order.estimate(rooks, counting)? {
                return Ok(figure);
            }
            assert!(self.plan.is_some(), "only a plan can be quicker than an estimate");
        }
        let Some(plan) = &self.plan else { return Ok(Figure::counted(0.into())) };
        Ok(Figure::counted(plan.run_until(order.runner.stop, order.show)?.total()))
    }
}

impl Order<'_> {
    /// `None` if it would take longer than the seconds for `counting`.
    fn estimate(self, rooks: &Rooks, counting: f64) -> Result<Option<Figure>> {
        let k = Queens::Exactly((rooks.queens + rooks.board.placed().len()) as u64);
        if rooks.may_be_stuck()
            && has_no_placement(&Problem::new(rooks.board.clone(), k), self.counter, self.runner)
        {
            return Ok(Some(Figure::counted(0.into())));
        }
        let rejection = Rejection::new(rooks);
        let trial = rejection.trial();
        let Some(annealer) = Annealer::new(rooks).filter(|_| !trial.is_quick()) else {
            if counting < trial.seconds() * self.runs(1.0 - (-trial.ln_tries).exp()) {
                return Ok(None);
            }
            return self.average(rejection.ln_outcomes, |item| {
                let batch = rejection.batch(usize::MAX, &mut stream(self.seed, item));
                Ok(Weights::of_tries(batch.tries, batch.found.len()))
            });
        };
        let rival = counting / self.runs(pilot::SPREAD.exp_m1());
        let Some(sweeps) = pilot::sweeps(annealer, rival, self.seed, self.runner)? else {
            return Ok(None);
        };
        self.average(rooks.ln_ways(), |item| {
            let ln_weight = annealer.cool(sweeps, &mut stream(self.seed, item), self.runner)?;
            Ok(Weights::of_run(ln_weight))
        })
    }

    /// About the runs that are needed, if a weight has this variance relative to the mean's square.
    fn runs(self, variance: f64) -> f64 {
        (variance / (self.error * self.error)).max(1.0 / self.error).max(FIRST_RUNS)
    }

    /// Adds up `weights` until the error is met. The count is their mean times exp(`ln_factor`).
    fn average(
        self,
        ln_factor: f64,
        weights: impl Fn(u64) -> Result<Weights> + Sync,
    ) -> Result<Option<Figure>> {
        let mut sums = Weights::NONE;
        let outcome = self.runner.in_order(0..u64::MAX, weights, |weights| {
            sums.add(weights);
            let done = sums.share_done(self.error);
            (self.show)(done.min(1.0));
            if done < 1.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match sums.ln_mean().zip(sums.error()) {
            Some((ln_mean, error)) => Ok(Some(Figure::estimated(ln_factor + ln_mean, error))),
            None => Err(outcome.expect_err("only a stop ends the runs before they give a figure")),
        }
    }
}
