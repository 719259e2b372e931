//! `queencount solve BOARD [K]`

use crate::Solver;

use crate::cli::args::{LimitArgs, ONE_BOARD, ProblemArgs};
use crate::cli::failure::{Result, no_placement};
use crate::cli::print::{PlacementFormatArgs, Shown};
use crate::cli::watch::{WatchArgs, watched};

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.required(true).help(ONE_BOARD)))]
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
        let placement = watched("search", &self.watch, |hook| solver.run_with(hook))?;
        printer.print(&placement.ok_or_else(no_placement)?)?;
        printer.finish()
    }
}
