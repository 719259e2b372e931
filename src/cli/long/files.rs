//! `merge` and `status`: what checkpoint files hold.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::{ErrorKind, Recount, Shard, Tally};

use crate::cli::args::{LimitArgs, checkpoint_file};
use crate::cli::failure::{Failure, Result};
use crate::cli::formula::{FormulaFormat, print_derived};
use crate::cli::note::note;
use crate::cli::print::{Answer, Format, FormatArgs, Printer, conditions};
use crate::cli::watch::{WatchArgs, clock, percent, watched};

#[derive(clap::Args)]
pub struct Merge {
    /// Checkpoints of one problem, in any order
    #[arg(required = true, value_name = "FILE", value_parser = checkpoint_file())]
    files: Vec<PathBuf>,
    /// Compare with the recount that shards with --verify have saved
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

impl Merge {
    pub fn run(self) -> Result {
        let tally = Tally::read(&self.files)?;
        if !tally.missing_shards().is_empty() {
            let gap = tally.counts().expect_err("a shard is missing");
            return Err(
                Failure::from(gap).and(format!("missing: {}", missing(tally.missing_shards())))
            );
        }
        let counter = self.limits.counter();
        let counts = watched("check", &self.watch, |hook| tally.counts_with(&counter, hook))?;
        if self.verify {
            let recount = whole_recount(&self.files)?;
            watched("recount", &self.watch, |hook| recount.check(&counts, hook))?;
            note(format_args!("verified {recount}"));
        }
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

fn whole_recount(files: &[PathBuf]) -> Result<Recount> {
    let gap = match Recount::read(files) {
        Ok(recount) if recount.missing_shards().is_empty() => return Ok(recount),
        Ok(recount) => format!("missing from the recount: {}", missing(&recount.missing_shards())),
        Err(error) if error.kind() == ErrorKind::Incomplete => error.to_string(),
        Err(error) => return Err(error.into()),
    };
    Err(Failure::new(ErrorKind::Incomplete, gap).and("each shard's command with --verify makes it"))
}

#[derive(clap::Args)]
pub struct Status {
    /// Checkpoints of one problem, in any order
    #[arg(required = true, value_name = "FILE", value_parser = checkpoint_file())]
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
        Ok(writeln!(out, "missing  {}", missing(tally.missing_shards()))?)
    }
}

fn missing(shards: &[Shard]) -> String {
    let indices: Vec<_> = shards.iter().map(|shard| shard.index()).collect();
    match shards {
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
