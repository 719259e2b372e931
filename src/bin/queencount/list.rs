//! `queencount list BOARD [K]`

use std::io::{self, Write};

use crate::args::{ProblemArgs, UniqueArgs};
use crate::failure::Result;
use crate::print::{PlacementFormatArgs, Selection};

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.required(true)))]
pub struct List {
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    unique: UniqueArgs,
    /// Stop after N placements of each board
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    format: PlacementFormatArgs,
}

impl List {
    pub fn run(self) -> Result {
        let (scope, problems) = self.problem.problems()?;
        self.format.check(scope)?;
        let limit = self.limit.unwrap_or(usize::MAX);
        for (index, problem) in problems.enumerate() {
            let problem = self.unique.apply(problem?);
            let placements = queencount::list(&problem)?;
            if index > 0 {
                writeln!(io::stdout())?;
            }
            let mut printer = self.format.printer(&problem, Selection::First { limit })?;
            placements.take(limit).try_for_each(|placement| printer.print(&placement))?;
            printer.finish()?;
        }
        Ok(())
    }
}
