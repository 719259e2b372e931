//! `queencount check FILE`

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::ErrorKind;

use crate::cli::args::{BoardArg, Input, ReadArgs, VariantArgs};
use crate::cli::failure::{Failure, Result};
use crate::cli::print::Stream;

/// How long a stream, which may be endless, is checked after the output has closed.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Check {
    /// Grids, lines as list prints them, JSON, FEN or a solver's output; - is standard input
    file: PathBuf,
    #[command(flatten)]
    variant: VariantArgs,
    /// Every board's size, as in 8 or 5x9, where the file does not give it
    #[arg(long)]
    size: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

impl Check {
    pub fn run(self) -> Result {
        let settings = self.read.settings().piece(self.variant.piece).torus(self.variant.torus);
        let settings = settings.size(self.size()?);
        let input = Input(&self.file);
        let file = input.open().map_err(|error| Failure::input(error).within(input))?;
        let (mut out, mut all_valid) = (Stream::new(), true);
        let mut verdicts = settings
            .attacks(file, |note| input.note(note))
            .map(|attack| attack.map_err(|error| input.failure(error)));
        let printed = verdicts.try_for_each(|attack| -> Result {
            let attack = attack?;
            all_valid &= attack.is_none();
            match attack {
                Some((one, other)) => writeln!(out, "invalid {one} {other}")?,
                None => writeln!(out, "valid")?,
            }
            Ok(out.end_item()?)
        });
        match printed.and_then(|()| Ok(out.flush()?)) {
            // Nobody reads the verdicts any more, but the exit code still speaks for the whole input.
            Err(failure) if failure.is_closed_pipe() => {
                let (closed, is_finite) = (Instant::now(), input.is_regular_file());
                while all_valid
                    && (is_finite || closed.elapsed() < PATIENCE)
                    && let Some(attack) = verdicts.next()
                {
                    all_valid = attack?.is_none();
                }
            }
            printed => printed?,
        }
        if all_valid { Ok(()) } else { Err(Failure::new(ErrorKind::Mismatch, "")) }
    }

    fn size(&self) -> Result<Option<(u64, u64)>> {
        let Some(size) = &self.size else { return Ok(None) };
        match BoardArg::parse(size).map_err(|error| error.within("--size"))? {
            BoardArg::Size(board) => Ok(Some((board.rows(), board.cols()))),
            _ => {
                Err(Failure::input(format_args!("--size: {size:?} is not a size such as 8 or 5x9")))
            }
        }
    }
}
