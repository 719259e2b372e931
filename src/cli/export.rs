//! `queencount export BOARD [K]`

use std::io::Write;

use crate::{Export, ExportFormat};

use crate::cli::args::{LimitArgs, ONE_BOARD, ProblemArgs, UniqueArgs};
use crate::cli::failure::Result;
use crate::cli::print::Stream;

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.required(true).help(ONE_BOARD)))]
pub struct ExportCommand {
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    conditions: UniqueArgs,
    /// cnf for DIMACS, or mzn for MiniZinc
    #[arg(long, default_value_t)]
    format: ExportFormat,
}

impl ExportCommand {
    pub fn run(self) -> Result {
        let problem = self.conditions.apply(self.problem.one("export", LimitArgs::default())?);
        let mut out = Stream::new();
        Export::new(&problem, self.format)?.write(&mut out)?;
        Ok(out.flush()?)
    }
}
