//! The command line. Each command has a file; `args` and `print` hold what they share.
//!
//! It is in the library so that the Python package can bring the command too. It is no part of the
//! API, and uses the rest only as any other program could, but for the frame of its charts.

mod advice;
mod args;
mod check;
mod count;
mod estimate;
mod explain;
mod export;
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
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use failure::{Failure, Result};
use watch::stopping;

pub use crate::job::detachable;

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
    /// Give up after this long, as in 90s or 2h
    #[arg(long, global = true, value_name = "DURATION", value_parser = duration)]
    timeout: Option<Duration>,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    humantime::parse_duration(text).or(Err("write a time such as 90s or 2h"))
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
    /// Print an instance for a SAT solver or MiniZinc, with one model for each placement
    Export(export::ExportCommand),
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
        self.timeout.into_iter().for_each(stopping::set_timeout);
        match self.command {
            Some(Command::Long(long::Command::Slurm(_))) if self.timeout.is_some() => Err(
                Failure::input("slurm takes no --timeout; for a time limit, add -- --time=2:00:00"),
            ),
            Some(Command::List(list)) => list.run(),
            Some(Command::Solve(solve)) => solve.run(),
            Some(Command::Sample(sample)) => sample.run(),
            Some(Command::Heatmap(heatmap)) => heatmap.run(),
            Some(Command::Estimate(estimate)) => estimate.run(),
            Some(Command::Check(check)) => check.run(),
            Some(Command::Export(export)) => export.run(),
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

/// As [`main`], within an interpreter that `script` starts.
pub fn main_in_script(script: PathBuf, args: Vec<OsString>) -> u8 {
    SCRIPT.get_or_init(|| script);
    main(args)
}

/// Runs a command line, whose first word is the program, and returns its exit code, unless it
/// dies of a signal.
pub fn main(args: Vec<OsString>) -> u8 {
    stopping::catch_system_limits();
    // A contest's judge gives no argument and little memory, and building the parser would map in
    // some of every command's code.
    let is_bare = args.len() == 1 && !stdin().is_terminal();
    let outcome = if is_bare { count::answer_queries() } else { parse_and_run(args) };
    let code = outcome.map_or_else(Failure::report, |()| 0);
    // Rust does not flush for an interpreter, nor for a process that dies of a signal.
    let _ = io::stdout().flush();
    stopping::end(code)
}

#[inline(never)]
fn parse_and_run(args: Vec<OsString>) -> Result {
    let is_short = args.iter().any(|arg| arg == "-h");
    // To free the parser would take a tenth of a small count's time.
    let mut parser = ManuallyDrop::new(help::arranged(Cli::command(), is_short));
    let matches = parser.try_get_matches_from_mut(args).unwrap_or_else(|error| error.exit());
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).run()
}
