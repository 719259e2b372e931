//! `queencount list BOARD [K]`

use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::Placements;

use crate::cli::args::{LimitArgs, ProblemArgs, UniqueArgs};
use crate::cli::failure::Result;
use crate::cli::print::{PlacementFormatArgs, PlacementPrinter, Shown};
use crate::cli::watch::{Hook, WatchArgs, resolved, watched};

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
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

impl List {
    pub fn run(self) -> Result {
        let (scope, problems) = self.problem.problems(self.limits)?;
        self.format.check(scope)?;
        let (limit, watch) = (self.limit.unwrap_or(usize::MAX), self.watch.printing());
        for (index, problem) in problems.enumerate() {
            let problem = self.unique.apply(problem?);
            let counter = self.limits.counter();
            let problem = resolved(&counter, &problem, &watch)?.unwrap_or(problem);
            let placements = counter.plan_listing(&problem)?;
            if index > 0 {
                writeln!(io::stdout())?;
            }
            let printer = self.format.printer(&problem, Shown::First { limit })?;
            watched("listing", &watch, |hook| Ok(print(placements, limit, printer, hook)))??;
        }
        Ok(())
    }
}

fn print(
    mut placements: Placements,
    limit: usize,
    mut printer: PlacementPrinter,
    hook: Hook,
) -> Result {
    for _ in 0..limit {
        let mut flushed = Ok(());
        let next = placements.next_with(|progress| {
            flushed = printer.flush();
            if flushed.is_ok() { hook(progress) } else { ControlFlow::Break(()) }
        });
        flushed?;
        let Some(queens) = next? else { break };
        printer.print_queens(queens)?;
    }
    printer.finish()
}
