//! The choice of a method for samples. It depends on the problem alone, so one seed gives one
//! sequence of placements, whatever the threads and the number wanted.

use std::sync::OnceLock;

use fastrand::Rng;
use num_bigint::BigUint;

use super::descent::{Descent, REMEMBERED_BYTES};
use super::draw::Draw;
use super::tickets::{TicketTable, TicketTree};
use crate::api::{Counter, Plan};
use crate::count::Counts;
use crate::engine::{Runner, check_wait};
use crate::error::{Error, ErrorKind, Result};
use crate::job::Cost;
use crate::problem::{Board, Problem, Queens, Square};
use crate::study::sampling::anneal::Annealer;
use crate::study::sampling::estimate::Weights;
use crate::study::sampling::has_no_placement;
use crate::study::sampling::random::{below, stream};
use crate::study::sampling::rejection::Rejection;
use crate::study::sampling::rooks::Rooks;

/// A method that takes no longer for a placement is used without a look at the others.
const QUICK_SECONDS: f64 = 1e-3;
/// With more queens than this, rejection is in reach on roomy boards only.
const MAX_TIGHT_QUEENS: usize = 1000;
/// The annealing runs that tell a count's order of magnitude, and their length.
const ROUGH_RUNS: u64 = 8;
const ROUGH_SWEEPS: u64 = 1000;
/// The length of a Markov chain. One that ends on no placement is tried again at twice the length.
const CHAIN_SWEEPS: u64 = 2000;
const MAX_DOUBLINGS: u32 = 12;

/// A method, with what it has worked out so far.
pub(super) enum Source {
    /// The queens are known not to fit.
    Nothing,
    Rejection(Rooks),
    Tickets {
        tree: Box<TicketTree>,
        depth: usize,
    },
    Descent {
        plan: Plan,
        k: u64,
    },
    /// Any number of queens: each k is as likely as its count says.
    AnyNumber(Plan),
    /// Not exactly uniform.
    Chain(Rooks),
}

impl Source {
    /// The quickest exact method, and its cost for one placement.
    pub fn exact(problem: &Problem, counter: &Counter) -> Result<(Self, Cost)> {
        let Queens::Exactly(k) = problem.queens() else {
            let plan = counter.plan(problem)?;
            let cost = Cost { seconds: plan.seconds(), ..Cost::default() };
            return Ok((Self::AnyNumber(plan), cost));
        };
        if k > problem.board().rules().most_queens() {
            return Ok((Self::Nothing, Cost::default()));
        }
        let Some(rooks) = Rooks::new(problem.board(), k, counter.control)? else {
            return Ok((Self::Descent { plan: counter.plan(problem)?, k }, Cost::default()));
        };
        let random = if let Some(tree) = TicketTree::new(&rooks) {
            TicketTable::forecast(&tree)
                .map(|(depth, cost)| (Self::Tickets { tree: tree.into(), depth }, cost))
        } else {
            let cost = rooks.cost(rejection_seconds(&rooks)?);
            Some((Self::Rejection(rooks), cost))
        };
        // Planning a count would take longer than many a quick placement.
        let is_quick = random.as_ref().is_some_and(|(_, cost)| cost.seconds < QUICK_SECONDS);
        let plan = if is_quick { None } else { counter.plan(problem).ok() };
        let descent = plan.map(|plan| {
            let seconds = Descent::seconds(&plan);
            let cost = Cost { seconds, shared_bytes: REMEMBERED_BYTES, thread_bytes: 0 };
            (Self::Descent { plan, k }, cost)
        });
        let best =
            random.into_iter().chain(descent).min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds));
        check_wait("an exact sample", best.as_ref().map_or(f64::INFINITY, |best| best.1.seconds))?;
        Ok(best.expect("its time is finite"))
    }

    /// The Markov chain and its cost for one placement, or an exact method if no chain can run.
    pub fn approximate(problem: &Problem, counter: &Counter) -> Result<(Self, Cost)> {
        let Queens::Exactly(k) = problem.queens() else {
            return Err(Error::input("an approximate sample needs a number of queens"));
        };
        if k <= problem.board().rules().most_queens()
            && let Some(rooks) = Rooks::new(problem.board(), k, counter.control)?
            && let Some(annealer) = Annealer::new(&rooks)
        {
            let cost = rooks.cost(annealer.seconds(CHAIN_SWEEPS));
            return Ok((Self::Chain(rooks), cost));
        }
        Self::exact(problem, counter)
    }

    /// Whether it makes exact counts, which have threads of their own.
    pub fn counts(&self) -> bool {
        matches!(self, Self::Descent { .. } | Self::AnyNumber(_))
    }

    /// Does the work that all samples share. `None` if there is no placement.
    pub fn prepare<'a>(
        &'a self,
        problem: &Problem,
        counter: &'a Counter,
        runner: &Runner,
    ) -> Result<Option<Box<dyn Draw + 'a>>> {
        Ok(Some(match self {
            Self::Nothing => return Ok(None),
            Self::Rejection(rooks)
                if rooks.may_be_stuck() && has_no_placement(problem, counter, runner) =>
            {
                return Ok(None);
            }
            Self::Rejection(rooks) => Box::new(Rejection::new(rooks)),
            Self::Tickets { tree, depth } => Box::new(TicketTable::new(tree, *depth, runner)?),
            // A chain would look for ever for a placement that is not there.
            Self::Chain(_) if has_no_placement(problem, counter, runner) => return Ok(None),
            Self::Chain(rooks) => Box::new(Annealer::new(rooks).expect("it was made before")),
            Self::Descent { plan, .. } | Self::AnyNumber(plan) => {
                let (board, counts) = (plan.problem().board(), plan.run_until(runner.stop, &drop)?);
                match (self, counts.total().0) {
                    (_, count) if count == BigUint::ZERO => return Ok(None),
                    (Self::Descent { k, .. }, count) => {
                        Box::new(Descent::new(board, *k, counter, count))
                    }
                    _ => Box::new(AnyNumber::new(board, counter, counts)),
                }
            }
        }))
    }
}

/// The time for one placement by rejection. It is infinite if there may be no placement.
fn rejection_seconds(rooks: &Rooks) -> Result<f64> {
    let rejection = Rejection::new(rooks);
    let mut trial = rejection.trial();
    let may_be_tight = !trial.is_quick() && rooks.queens <= MAX_TIGHT_QUEENS;
    if let Some(annealer) = Annealer::new(rooks).filter(|_| may_be_tight) {
        let mut weights = Weights::NONE;
        for run in 0..ROUGH_RUNS {
            let cool = |runner: &Runner| annealer.cool(ROUGH_SWEEPS, &mut stream(0, run), runner);
            weights.add(Weights::of_run(Runner::unwatched(cool)?));
        }
        let ln_count = rooks.ln_ways() + weights.ln_mean().unwrap_or(f64::NEG_INFINITY);
        trial.ln_tries = rejection.ln_outcomes - ln_count;
    }
    Ok(trial.seconds())
}

impl Draw for Rejection<'_> {
    fn batch(&self, most: usize, rng: &mut Rng, _: &Runner) -> Result<Vec<Vec<Square>>> {
        Ok(Rejection::batch(self, most, rng).found)
    }
}

impl Draw for Annealer<'_> {
    fn batch(&self, _: usize, rng: &mut Rng, runner: &Runner) -> Result<Vec<Vec<Square>>> {
        for doublings in 0..=MAX_DOUBLINGS {
            if let Some(queens) = self.settle(CHAIN_SWEEPS << doublings, rng, runner)? {
                return Ok(vec![queens]);
            }
        }
        let message = "the board is too tight for the Markov chain, which reached no placement";
        Err(Error::new(ErrorKind::Incomplete, message))
    }
}

/// Draws a k, and then a placement of that many queens.
struct AnyNumber<'a> {
    board: &'a Board,
    counter: &'a Counter,
    counts: Counts,
    /// For each k, made when it is first drawn.
    sources: Vec<OnceLock<Result<Source>>>,
}

impl<'a> AnyNumber<'a> {
    fn new(board: &'a Board, counter: &'a Counter, counts: Counts) -> Self {
        Self { board, counter, sources: counts.iter().map(|_| OnceLock::new()).collect(), counts }
    }
}

impl Draw for AnyNumber<'_> {
    fn batch(&self, _: usize, rng: &mut Rng, runner: &Runner) -> Result<Vec<Vec<Square>>> {
        let (rank, mut below_next) = (below(rng, &self.counts.total().0), BigUint::ZERO);
        let drawn = self.counts.iter().find(|(_, count)| {
            below_next += &count.0;
            rank < below_next
        });
        let (k, _) = drawn.expect("the rank is below the total");
        let problem = Problem::new(self.board.clone(), Queens::Exactly(k));
        let source =
            self.sources[k as usize].get_or_init(|| Ok(Source::exact(&problem, self.counter)?.0));
        let source = source.as_ref().map_err(Error::clone)?;
        let draw = source.prepare(&problem, self.counter, runner)?.expect("its count is not 0");
        loop {
            runner.check()?;
            let batch = draw.batch(1, rng, runner)?;
            if !batch.is_empty() {
                return Ok(batch);
            }
        }
    }
}
