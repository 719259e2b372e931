//! `merge` and `status`: what checkpoint files hold.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::{ErrorKind, Tally};

use crate::cli::failure::{Failure, Result};
use crate::cli::formula::{FormulaFormat, print_derived};
use crate::cli::print::{Answer, Format, FormatArgs, Printer, conditions};
use crate::cli::watch::{clock, percent};

#[derive(clap::Args)]
pub struct Merge {
    /// Checkpoints of one problem, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: FormatArgs,
}

impl Merge {
    pub fn run(self) -> Result {
        let tally = Tally::read(&self.files)?;
        let counts = tally.counts().map_err(|error| match error.kind() {
            kind @ ErrorKind::Incomplete => {
                Failure::new(kind, format_args!("{error}; missing: {}", missing(&tally)))
            }
            _ => error.into(),
        })?;
        if tally.is_derivation() {
            return match self.output.format {
                Format::Text => print_derived(&tally, FormulaFormat::Text),
                Format::Json => print_derived(&tally, FormulaFormat::Json),
                _ => Err(Failure::input("a formula is printed only as text or json")),
            };
        }
        let mut printer = Printer::new(self.output.format, false);
        printer.print(tally.problem(), &Answer { counts, method: tally.method() })?;
        printer.finish()
    }
}

#[derive(clap::Args)]
pub struct Status {
    /// Checkpoints of one problem, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Status {
    pub fn run(self) -> Result {
        let tally = Tally::read(&self.files)?;
        let (board, k, time) =
            (tally.problem().board(), tally.problem().queens(), tally.time_spent());
        let mut out = io::stdout().lock();
        write!(out, "problem  {}x{}, k = {k}", board.rows(), board.cols())?;
        write!(out, "{}", conditions(tally.problem()))?;
        for (squares, how) in [(board.blocked().len(), "blocked"), (board.placed().len(), "placed")]
        {
            if squares > 0 {
                write!(out, ", {squares} {how}")?;
            }
        }
        writeln!(out, "\nmethod   {}", tally.method())?;
        if let Some(scheme) = tally.scheme() {
            writeln!(out, "scheme   {scheme}")?;
        }
        writeln!(out, "done     {}", percent(tally.fraction()))?;
        writeln!(out, "time     {:.3} s ({}) on all threads", time.as_secs_f64(), clock(time))?;
        Ok(writeln!(out, "missing  {}", missing(&tally))?)
    }
}

fn missing(tally: &Tally) -> String {
    let indices: Vec<_> = tally.missing_shards().iter().map(|shard| shard.index()).collect();
    match tally.missing_shards() {
        [] => "nothing".to_owned(),
        [whole] if whole.of() == 1 => "the rest of the run".to_owned(),
        [shard] => format!("shard {} of {}", shard.index(), shard.of()),
        [shard, ..] => format!("shards {} of {}", ranges(&indices), shard.of()),
    }
}

/// Ascending numbers as `0-3,7`, which Slurm reads too.
pub fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}
