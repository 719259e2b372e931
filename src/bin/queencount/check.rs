//! `queencount check FILE`

use std::io::Write;
use std::path::PathBuf;

use queencount::{ErrorKind, read};

use crate::args::{Input, ReadArgs};
use crate::failure::{Failure, Result};
use crate::print::Stream;

#[derive(clap::Args)]
pub struct Check {
    /// Grids, or lines as list prints them; - is standard input
    file: PathBuf,
    #[command(flatten)]
    read: ReadArgs,
}

impl Check {
    pub fn run(self) -> Result {
        let input = Input(&self.file);
        let file = input.open().map_err(|error| Failure::input(error).within(input))?;
        let mut out = Stream::new();
        let mut all_valid = true;
        let mut placements = read::placements(file, self.read.cell(), |note| input.note(note));
        let printed = placements.try_for_each(|placement| -> Result {
            let attack = placement.map_err(|error| input.failure(error))?.attack();
            all_valid &= attack.is_none();
            match attack {
                Some((one, other)) => writeln!(out, "invalid {one} {other}")?,
                None => writeln!(out, "valid")?,
            }
            Ok(out.end_item()?)
        });
        match printed.and_then(|()| Ok(out.flush()?)) {
            Err(failure) if !failure.is_closed_pipe() => Err(failure),
            _ if all_valid => Ok(()),
            _ => Err(Failure::new(ErrorKind::Mismatch, "")),
        }
    }
}
