//! `queencount check FILE [K]`

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::ErrorKind;

use crate::cli::args::{Input, TargetArgs};
use crate::cli::failure::{Failure, Result};
use crate::cli::print::Stream;

/// How long a stream, which may be endless, is checked after the output has closed.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Check {
    /// Grids, lines as list prints them, JSON, FEN or a solver's output; - is standard input
    #[arg(index = 1)]
    file: PathBuf,
    #[command(flatten)]
    target: TargetArgs,
}

impl Check {
    pub fn run(self) -> Result {
        let input = Input(&self.file);
        let settings = self.target.settings(input)?;
        let file = input.open().map_err(|error| Failure::input(error).within(input))?;
        let (mut out, mut all_valid) = (Stream::new(), true);
        let mut verdicts = settings
            .check(file)
            .map(|checked| checked.map(|it| it.verdict).map_err(|error| input.failure(error)));
        let printed = verdicts.try_for_each(|verdict| -> Result {
            let verdict = verdict?;
            all_valid &= verdict.is_valid();
            writeln!(out, "{verdict}")?;
            Ok(out.end_item()?)
        });
        match printed.and_then(|()| Ok(out.flush()?)) {
            // Nobody reads the verdicts any more, but the exit code still speaks for the whole input.
            Err(failure) if failure.is_closed_pipe() => {
                let (closed, is_finite) = (Instant::now(), input.is_regular_file());
                while all_valid
                    && (is_finite || closed.elapsed() < PATIENCE)
                    && let Some(verdict) = verdicts.next()
                {
                    all_valid = verdict?.is_valid();
                }
            }
            printed => printed?,
        }
        if all_valid { Ok(()) } else { Err(Failure::new(ErrorKind::Mismatch, "")) }
    }
}
