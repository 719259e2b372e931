//! `queencount sample BOARD [K]`

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::time::Duration;
use std::{panic, thread};

use crate::{ErrorKind, Problem, Queens, Sampler};

use crate::cli::args::{LimitArgs, ONE_BOARD, ProblemArgs, SeedArgs};
use crate::cli::failure::{Failure, Result, no_placement};
use crate::cli::note::note;
use crate::cli::print::{PlacementFormatArgs, Shown};
use crate::cli::watch::{WatchArgs, clock, watched};

/// The queens of the placements that may wait to be printed.
const QUEUED_QUEENS: u64 = 1 << 14;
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

        // The printer cannot leave this thread, so the sampler gets another.
        let queens = problem.board().rows().min(problem.board().cols());
        let (sender, placements) = mpsc::sync_channel((QUEUED_QUEENS / queens.max(1)) as usize);
        let send = move |placement| {
            sender.send(placement).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        };
        let mut is_empty = true;
        thread::scope(|scope| {
            let draw =
                || watched("sample", &self.watch.printing(), |hook| sampler.for_each(hook, send));
            let drawing = scope.spawn(draw);
            placements.into_iter().try_for_each(|placement| {
                is_empty = false;
                printer.print(&placement)
            })?;
            drawing.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
        })?;
        if is_empty && self.count > 0 {
            return Err(no_placement());
        }
        printer.finish()
    }

    /// With a note on what to expect of it.
    fn sampler(&self, problem: &Problem) -> Result<Sampler> {
        let counter = self.limits.counter();
        let has_chain = matches!(problem.queens(), Queens::Exactly(_));
        let sampler = if self.approximate {
            let sampler = Sampler::approximate(problem, &counter)?;
            note("approximate: placements from a Markov chain are not exactly uniform");
            sampler
        } else {
            Sampler::new(problem, &counter).map_err(|error| match error.kind() {
                ErrorKind::OutOfReach if has_chain => Failure::from(error).and(ADVICE),
                _ => error.into(),
            })?
        };
        if has_chain && !self.approximate && sampler.seconds() > LONG_SECONDS {
            let time = clock(Duration::from_secs_f64(sampler.seconds()));
            note(format_args!("each placement takes about {time} of CPU time; {ADVICE}"));
        }
        Ok(sampler.count(self.count).seed(self.seed.seed()))
    }
}
