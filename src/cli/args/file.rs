//! Files named in arguments, where `-` is standard input.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Board;
use crate::read::{Cell, Numbers, Settings};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::LimitArgs;
use crate::cli::failure::{Failure, Result};
use crate::cli::note::note;

#[derive(Clone, Copy)]
pub struct Input<'a>(pub &'a Path);

impl Input<'_> {
    pub fn stdin() -> Self {
        Self(Path::new("-"))
    }

    fn is_stdin(self) -> bool {
        self.0 == Self::stdin().0
    }

    pub fn is_regular_file(self) -> bool {
        if self.is_stdin() { Path::new("/dev/stdin").is_file() } else { self.0.is_file() }
    }

    pub fn open(self) -> io::Result<Box<dyn Read>> {
        Ok(if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(self.0)?) })
    }

    /// A reader's note, under the file's name.
    pub fn note(self, message: &str) {
        note(format_args!("{self}: {message}"));
    }

    /// A reader's error, under the file's name.
    pub fn failure(self, error: crate::Error) -> Failure {
        Failure::from(error).within(self)
    }
}

impl Display for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdin() { f.write_str("standard input") } else { self.0.display().fmt(f) }
    }
}

#[derive(clap::Args)]
pub struct ReadArgs {
    /// What * means in a grid: blocked, free or queen
    #[arg(long, value_name = "CELL", hide_possible_values = true)]
    star: Option<Star>,
    /// Read numbers as matrix, columns, digits or pairs; columns0 etc. from 0
    #[arg(long = "as", value_name = "NOTATION", hide_possible_values = true, value_parser = numbers())]
    numbers: Option<Numbers>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Star {
    Blocked,
    Free,
    Queen,
}

fn numbers() -> impl TypedValueParser<Value = Numbers> {
    PossibleValuesParser::new(Numbers::ALL.iter().map(|numbers| numbers.name()))
        .try_map(|name| name.parse::<Numbers>())
}

impl ReadArgs {
    /// The boards in a BOARD file, of which there is at least one.
    pub fn boards<'a>(
        &self,
        input: Input<'a>,
        limits: LimitArgs,
    ) -> Result<impl ExactSizeIterator<Item = Result<Board>> + use<'a>> {
        let file = input.open().map_err(|error| {
            let sizes = "a size (8, 5x9), a range (4..12) nor a file that can be read";
            Failure::input(format_args!("BOARD \"{input}\" is neither {sizes}: {error}"))
        })?;
        let boards =
            self.settings().memory(limits.memory).boards(file, move |note| input.note(note));
        Ok(boards.map_err(|error| input.failure(error))?.map(Ok))
    }

    pub fn settings(&self) -> Settings {
        let star = self.star.map(|star| match star {
            Star::Blocked => Cell::Blocked,
            Star::Free => Cell::Free,
            Star::Queen => Cell::Queen,
        });
        Settings::new().star(star).numbers(self.numbers)
    }
}
