//! Files named in arguments, where `-` is standard input.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Board;
use crate::read::{Cell, Numbers, Settings};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::failure::{Failure, Result};

#[derive(Clone, Copy)]
pub struct Input<'a>(pub &'a Path);

impl Input<'_> {
    pub fn stdin() -> Self {
        Self(Path::new("-"))
    }

    pub fn is_stdin(self) -> bool {
        self.0 == Self::stdin().0
    }

    pub fn is_regular_file(self) -> bool {
        if self.is_stdin() { Path::new("/dev/stdin").is_file() } else { self.0.is_file() }
    }

    pub fn open(self) -> io::Result<Box<dyn Read>> {
        Ok(if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(self.0)?) })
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

#[derive(Clone, Copy, clap::Args)]
pub struct ReadArgs {
    /// Each cell of the board file names its region, which holds one piece at most
    #[arg(long)]
    regions: bool,
    /// What * means in a grid: blocked, free or queen
    #[arg(long, value_name = "CELL", hide_possible_values = true)]
    star: Option<Star>,
    /// Numbers: matrix, free, blocked, columns, digits, pairs; pairs0 etc. from 0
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
    pub fn boards(
        self,
        input: Input,
        memory: Option<u64>,
    ) -> Result<impl ExactSizeIterator<Item = Board> + use<>> {
        let file = input.open().map_err(|error| {
            let sizes = "a size (8, 5x9), a range (4..12) nor a file that can be read";
            Failure::input(format_args!("BOARD \"{input}\" is neither {sizes}: {error}"))
        })?;
        self.settings().memory(memory).boards(file).map_err(|error| input.failure(error))
    }

    /// Refuses these options, where no board file is read.
    pub fn refuse(self, place: &str) -> Result {
        let given = [
            ("--regions", self.regions),
            ("--star", self.star.is_some()),
            ("--as", self.numbers.is_some()),
        ];
        given.into_iter().find(|option| option.1).map_or(Ok(()), |(name, _)| {
            Err(Failure::input(format_args!(
                "{name} is for a board file, and has no effect {place}"
            )))
        })
    }

    /// Those for the board of `check`, and those for its placements. What describes holes is the
    /// board's, if there is one.
    pub fn divide(self, has_board: bool) -> (Self, Self) {
        let Self { regions, mut star, mut numbers } = self;
        let board = Self {
            regions,
            star: star.take_if(|star| has_board && !matches!(star, Star::Queen)),
            numbers: numbers.take_if(|numbers| matches!(numbers, Numbers::Free | Numbers::Blocked)),
        };
        (board, Self { regions: false, star, numbers })
    }

    pub fn settings(self) -> Settings {
        let star = self.star.map(|star| match star {
            Star::Blocked => Cell::Blocked,
            Star::Free => Cell::Free,
            Star::Queen => Cell::Queen,
        });
        Settings::new().star(star).numbers(self.numbers).regions(self.regions)
    }
}
