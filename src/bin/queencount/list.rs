//! `queencount list BOARD [K]`

use std::io::{self, Write};

use queencount::{Board, Placement};

use crate::args::{ProblemArgs, Scope, UniqueArgs};
use crate::failure::{Failure, Result};
use crate::print::{Sheet, Stream, write_columns, write_grid};

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.required(true)))]
pub struct List {
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    unique: UniqueArgs,
    /// Stop after N placements of each board
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// text, grid, json, or svg for a sheet of boards
    #[arg(long, default_value = "text", hide_default_value = true, hide_possible_values = true)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Grid,
    Json,
    Svg,
}

impl List {
    pub fn run(self) -> Result {
        let (scope, problems) = self.problem.problems()?;
        if scope == Scope::Many && matches!(self.format, Format::Json | Format::Svg) {
            return Err(Failure::input("a list in json or svg is of one board, not of several"));
        }
        let (mut out, limit) = (Stream::new(), self.limit.unwrap_or(usize::MAX));
        for (index, problem) in problems.enumerate() {
            let problem = self.unique.apply(problem?);
            let (board, placements) = (problem.board(), queencount::list(&problem)?.take(limit));
            if index > 0 {
                writeln!(out)?;
            }
            match self.format {
                Format::Text => text(&mut out, board, placements)?,
                Format::Grid => grids(&mut out, board, placements)?,
                Format::Json => json(&mut out, board, placements)?,
                Format::Svg => Sheet::new(&problem, placements)?.draw(&mut out, limit)?,
            }
            out.flush()?;
        }
        Ok(())
    }
}

fn text(
    out: &mut Stream,
    board: &Board,
    mut placements: impl Iterator<Item = Placement>,
) -> io::Result<()> {
    placements.try_for_each(|placement| {
        write_columns(out, board, &placement, b' ')?;
        out.write_all(b"\n")?;
        out.end_item()
    })
}

fn grids(
    out: &mut Stream,
    board: &Board,
    placements: impl Iterator<Item = Placement>,
) -> io::Result<()> {
    placements.enumerate().try_for_each(|(index, placement)| {
        out.write_all(if index > 0 { b"\n" } else { b"" })?;
        write_grid(out, board, &placement)?;
        out.end_item()
    })
}

fn json(
    out: &mut Stream,
    board: &Board,
    placements: impl Iterator<Item = Placement>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, placement) in placements.enumerate() {
        out.write_all(if index > 0 { b",\n[" } else { b"[" })?;
        write_columns(out, board, &placement, b',')?;
        out.write_all(b"]")?;
        out.end_item()?;
    }
    out.write_all(b"]\n")
}
