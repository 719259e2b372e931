//! `queencount solve BOARD [K]`

use crate::Solver;

use crate::cli::args::{LimitArgs, ProblemArgs};
use crate::cli::failure::{Failure, Result};
use crate::cli::note::note;
use crate::cli::print::{PlacementFormatArgs, Shown};
use crate::cli::watch::{WatchArgs, watched};

const NO_PLACEMENT: u8 = 1;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print any one placement, or prove that there is none
    Solve(Solve),
}

impl Command {
    pub fn run(self) -> Result {
        let Self::Solve(solve) = self;
        solve.run()
    }
}

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.required(true).help("8, 5x9, a board file, or - for standard input")))]
pub struct Solve {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Another seed gives another placement
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    #[command(flatten)]
    format: PlacementFormatArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

impl Solve {
    pub fn run(self) -> Result {
        let problem = self.problem.one("solve", self.limits)?;
        let solver = Solver::new(&problem, &self.limits.counter())?.seed(self.seed);
        let mut printer = self.format.printer(&problem, Shown::Any)?;
        let Some(placement) = watched("search", &self.watch, |hook| solver.run_with(hook))? else {
            note("there is no placement");
            return Err(Failure::with_code(NO_PLACEMENT, ""));
        };
        printer.print(&placement)?;
        printer.finish()
    }
}
