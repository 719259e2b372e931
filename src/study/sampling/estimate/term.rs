//! The figure for one number of queens: by an exact count, by rejection or by annealing.

use std::ops::ControlFlow;

use super::{Figure, Weights};
use crate::api::{Counter, Plan};
use crate::error::{Error, ErrorKind, Result};
use crate::job::Estimate;
use crate::problem::{Board, Problem, Queens};
use crate::study::sampling::anneal::Annealer;
use crate::study::sampling::has_no_placement;
use crate::study::sampling::random::stream;
use crate::study::sampling::rejection::Rejection;
use crate::study::sampling::rooks::Rooks;
use crate::study::sampling::runner::{Runner, check_wait};

/// A count this quick is made without a look at the alternatives.
const QUICK_SECONDS: f64 = 0.01;
/// About the runs that a first figure takes, with the pilot runs.
const FIRST_RUNS: f64 = 100.0;

/// The runs of one round of the pilot, and their length in the first round.
const PILOT_RUNS: u64 = 16;
const FIRST_SWEEPS: u64 = 32;
/// The variance of the log of a weight that the runs aim at. Less would need few runs, too few
/// to tell their error by; more would waste runs, and give the weights a long tail.
const SPREAD: f64 = 0.5;
/// The variance falls as 1 / sweeps, and up to here one round tells by how much.
const TELLING_SPREAD: f64 = 3.0;
/// The pilot gives up after a round that is this long in both ways and reaches no placement.
const HOPELESS_SWEEPS_PER_QUEEN: u64 = 1 << 11;
const HOPELESS_SECONDS: f64 = 10.0;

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
        if k > board.most_queens() {
            return Ok(Self { plan: None, rooks: None });
        }
        let plan = counter.plan(&Problem::new(board.clone(), Queens::Exactly(k)));
        let is_quick = plan.as_ref().is_ok_and(|plan| plan.seconds() < QUICK_SECONDS);
        let rooks = if is_quick { None } else { Rooks::new(board, k)? };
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
    pub fn cost(&self) -> Estimate {
        self.rooks.as_ref().map_or_else(Estimate::default, |rooks| rooks.cost(f64::INFINITY))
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
        Ok(Figure::counted(order.runner.count(plan, order.show)?.total()))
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
        let Some(sweeps) = self.pilot(annealer, rooks.queens, counting)? else { return Ok(None) };
        self.average(rooks.ln_ways(), |item| {
            let ln_weight = annealer.cool(sweeps, &mut stream(self.seed, item), self.runner)?;
            Ok(Weights::of_run(ln_weight))
        })
    }

    /// About the runs that are needed, if a weight has this variance relative to the mean's square.
    fn runs(self, variance: f64) -> f64 {
        (variance / (self.error * self.error)).max(1.0 / self.error).max(FIRST_RUNS)
    }

    /// The sweeps that a run should have, or `None` if `counting` is quicker than such runs.
    ///
    /// The pilot's own weights are dropped. They chose the length, so they would bias the figure.
    fn pilot(self, annealer: Annealer, queens: usize, counting: f64) -> Result<Option<u64>> {
        let mut sweeps = FIRST_SWEEPS;
        // Its streams are far above any that the runs reach.
        for first in (1 << 63..).step_by(PILOT_RUNS as usize) {
            let mut logs = Vec::new();
            self.runner.in_order(
                first..first + PILOT_RUNS,
                |item| annealer.cool(sweeps, &mut stream(self.seed, item), self.runner),
                |ln_weight| {
                    logs.extend(ln_weight);
                    ControlFlow::Continue(())
                },
            )?;
            let is_long = sweeps > HOPELESS_SWEEPS_PER_QUEEN * queens as u64
                && PILOT_RUNS as f64 * annealer.seconds(sweeps) > HOPELESS_SECONDS;
            if is_long && logs.is_empty() {
                let message = "too little evidence for an estimate: no run reached a placement";
                let error = Error::new(ErrorKind::Incomplete, message);
                return if counting.is_finite() { Ok(None) } else { Err(error) };
            }
            let spread = spread(&logs);
            let growth = match spread {
                ..=TELLING_SPREAD => (spread / SPREAD).max(1.0),
                _ => (spread / (TELLING_SPREAD / 2.0)).min(4.0),
            };
            sweeps = (sweeps as f64 * growth) as u64;
            if counting < annealer.seconds(sweeps) * self.runs(SPREAD.exp_m1()) {
                return Ok(None);
            }
            if spread <= TELLING_SPREAD {
                break;
            }
        }
        Ok(Some(sweeps))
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

/// About ln(1 + v), where v is a weight's variance relative to the mean's square. `logs` are those
/// of the weights above 0 in one round of the pilot. If none is 0, this is their variance.
fn spread(logs: &[f64]) -> f64 {
    let reached = logs.len() as f64;
    if logs.len() < PILOT_RUNS as usize / 2 {
        return f64::INFINITY;
    }
    let mean = logs.iter().sum::<f64>() / reached;
    let variance = logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>() / (reached - 1.0);
    variance + (PILOT_RUNS as f64 / reached).ln()
}
