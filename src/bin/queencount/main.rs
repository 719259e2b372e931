//! The command line.

mod args;
mod check;
mod count;
mod explain;
mod failure;
mod long;
mod note;
mod print;

use std::io::{IsTerminal, stdin};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use failure::Result;

/// Counts, exactly, the ways to place K non-attacking queens on a board
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    count: count::Count,
    /// Print no notes and no progress
    #[arg(short, long, global = true)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Say whether placements are valid
    Check(check::Check),
    #[command(flatten)]
    Long(long::Command),
}

impl Cli {
    fn run(self) -> Result {
        if self.quiet {
            note::silence();
        }
        match self.command {
            Some(Command::Check(check)) => check.run(),
            Some(Command::Long(command)) => command.run(),
            None if self.count.problem.board.is_none() && stdin().is_terminal() => {
                Ok(Self::command().print_help()?)
            }
            None => self.count.run(),
        }
    }
}

fn main() -> ExitCode {
    Cli::parse().run().map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
