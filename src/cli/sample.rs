//! `queencount sample BOARD [K]`

use std::ops::ControlFlow;
use std::time::Duration;

use crate::{ErrorKind, Problem, Sampler};

use crate::cli::advice;
use crate::cli::args::{LimitArgs, ONE_BOARD, ProblemArgs, SeedArgs};
use crate::cli::failure::{Failure, Result, no_placement};
use crate::cli::note::note;
use crate::cli::print::{PlacementFormatArgs, Shown};
use crate::cli::watch::{WatchArgs, clock, watched};

/// A longer wait gets a note, since the bar cannot tell how near the next placement is.
const LONG_SECONDS: f64 = 60.0;
const ADVICE: &str = "--approximate draws from a Markov chain, which is much faster";

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.required(true).help(ONE_BOARD)))]
pub struct Sample {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Draw N independent placements
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    #[command(flatten)]
    seed: SeedArgs,
    /// Draw from a Markov chain: for large boards, but not exactly uniform
    #[arg(long)]
    approximate: bool,
    #[command(flatten)]
    format: PlacementFormatArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

impl Sample {
    pub fn run(self) -> Result {
        let problem = self.problem.one("sample", self.limits)?;
        let selection = Shown::Random { is_uniform: !self.approximate };
        let mut printer = self.format.printer(&problem, selection)?;
        let sampler = self.sampler(&problem)?;

        let (mut printed, mut is_empty) = (Ok(()), true);
        let print = |placement| {
            (printed, is_empty) = (printer.print(&placement), false);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        watched("sample", &self.watch.printing(), |hook| sampler.for_each(hook, print))?;
        printed?;
        if is_empty && self.count > 0 {
            return Err(no_placement());
        }
        printer.finish()
    }

    /// With a note on what to expect of it.
    fn sampler(&self, problem: &Problem) -> Result<Sampler> {
        let counter = self.limits.counter();
        let has_chain = || advice::samples_approximately(problem, &counter);
        let sampler = if self.approximate {
            counter.plan_approximate_sample(problem)?
        } else {
            counter.plan_sample(problem).map_err(|error| match error.kind() {
                ErrorKind::OutOfReach if has_chain() => Failure::from(error).and(ADVICE),
                _ => error.into(),
            })?
        };
        if !self.approximate && sampler.seconds() > LONG_SECONDS && has_chain() {
            let time = clock(Duration::from_secs_f64(sampler.seconds()));
            note(format_args!("each placement takes about {time} of CPU time; {ADVICE}"));
        }
        Ok(sampler.count(self.count).seed(self.seed.seed()))
    }
}
