//! The command line. Each command has a file; `args` and `print` hold what they share.
//!
//! It is in the library so that the Python package can bring the command too. It is no part of the
//! API, and uses the rest only as any other program could, but for the frame of its charts.

mod args;
mod check;
mod count;
mod estimate;
mod explain;
mod failure;
mod formula;
mod heatmap;
mod help;
mod list;
mod long;
mod note;
mod print;
mod sample;
mod solve;
mod watch;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write, stdin};
use std::path::PathBuf;
use std::sync::OnceLock;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use failure::{Failure, Result};

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    count: count::CountCommand,
    /// Print no notes and no progress
    #[arg(short, long, global = true, display_order = 100)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Print the placements: for each row, its queen's column, or 0 for none
    List(list::List),
    /// Print any one placement, or prove that there is none
    Solve(solve::Solve),
    /// Print random placements, each exactly as likely as any other
    Sample(sample::Sample),
    /// Count, for each square, the placements with a queen on it
    Heatmap(heatmap::Heatmap),
    /// Estimate a count that is out of exact reach, with its standard error
    Estimate(estimate::EstimateCommand),
    /// Say whether placements are valid, or which two queens attack
    Check(check::Check),
    /// Print the generating function for K queens on square boards
    Formula(formula::FormulaCommand),
    #[command(flatten)]
    Long(long::Command),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

impl Cli {
    fn run(self) -> Result {
        if self.quiet {
            note::silence();
        }
        match self.command {
            Some(Command::List(list)) => list.run(),
            Some(Command::Solve(solve)) => solve.run(),
            Some(Command::Sample(sample)) => sample.run(),
            Some(Command::Heatmap(heatmap)) => heatmap.run(),
            Some(Command::Estimate(estimate)) => estimate.run(),
            Some(Command::Check(check)) => check.run(),
            Some(Command::Formula(formula)) => formula.run(),
            Some(Command::Long(command)) => command.run(),
            Some(Command::Completions { shell }) => help::completions(shell, Self::command()),
            Some(Command::Man) => help::man(Self::command()),
            None => match &self.count.problem.board {
                None if stdin().is_terminal() => {
                    Ok(help::arranged(Self::command(), false).print_help()?)
                }
                // After an option, a command's name is parsed as BOARD.
                Some(name) if name.to_str().is_some_and(Command::has_subcommand) => {
                    Err(Failure::input(format_args!("write {} before its options", name.display())))
                }
                _ => self.count.run(),
            },
        }
    }
}

/// The script that stands for this program, if an interpreter runs it.
static SCRIPT: OnceLock<PathBuf> = OnceLock::new();

/// The file to execute for another run of this program.
fn program() -> io::Result<PathBuf> {
    SCRIPT.get().cloned().map_or_else(std::env::current_exe, Ok)
}

/// As [`main`], within an interpreter that `script` starts. Rust does not end such a process, so
/// this flushes standard output in its place.
pub fn main_in_script(script: PathBuf, args: Vec<OsString>) -> u8 {
    SCRIPT.get_or_init(|| script);
    let code = main(args);
    let _ = io::stdout().flush();
    code
}

/// Runs a command line, whose first word is the program, and returns its exit code.
pub fn main(args: Vec<OsString>) -> u8 {
    watch::exit_when_memory_fails();
    let is_short = args.iter().any(|arg| arg == "-h");
    let matches = help::arranged(Cli::command(), is_short).get_matches_from(args);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    cli.run().map_or_else(Failure::report, |()| 0)
}
