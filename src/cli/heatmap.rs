//! `queencount heatmap BOARD [K]`

use std::io::{self, Write};

use crate::draw::{HeatPicture, check_size};
use crate::{HeatMap, HeatMapper, Problem, Queens};

use crate::cli::args::{LimitArgs, ONE_BOARD, ProblemArgs};
use crate::cli::failure::Result;
use crate::cli::print::{Stream, write_conditions, write_size_and_k};
use crate::cli::watch::{WatchArgs, watched};

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.required(true).help(ONE_BOARD)))]
pub struct Heatmap {
    #[command(flatten)]
    problem: ProblemArgs,
    /// text, csv, json, or svg for a picture
    #[arg(long, default_value = "text", hide_default_value = true, hide_possible_values = true)]
    format: MapFormat,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum MapFormat {
    Text,
    Csv,
    Json,
    Svg,
}

impl Heatmap {
    pub fn run(self) -> Result {
        let problem = self.problem.one("heatmap", self.limits)?;
        if self.format == MapFormat::Svg {
            check_size(problem.board())?;
        }
        let mapper = HeatMapper::new(&problem, &self.limits.counter())?;
        let map = watched("heat map", &self.watch, |hook| mapper.run_with(hook))?;
        let mut out = Stream::new();
        match self.format {
            MapFormat::Text => text(&mut out, &problem, &map)?,
            MapFormat::Csv => csv(&mut out, &map)?,
            MapFormat::Json => json(&mut out, &problem, &map)?,
            MapFormat::Svg => {
                let heats = map.iter().map(|(_, heat)| heat).collect();
                HeatPicture::new(&problem, map.count(), heats)?.write(&mut out)?;
            }
        }
        Ok(out.flush()?)
    }
}

fn text(out: &mut Stream, problem: &Problem, map: &HeatMap) -> io::Result<()> {
    map.iter().try_for_each(|(square, heat)| {
        let after = if square.col() + 1 < problem.board().cols() { ' ' } else { '\n' };
        write!(out, "{heat}{after}")
    })
}

/// Rows and columns count from 1, as in a square's name.
fn csv(out: &mut Stream, map: &HeatMap) -> io::Result<()> {
    writeln!(out, "row,col,count")?;
    map.iter().try_for_each(|(at, heat)| writeln!(out, "{},{},{heat}", at.row() + 1, at.col() + 1))
}

/// The numbers are strings, as counts are.
fn json(out: &mut Stream, problem: &Problem, map: &HeatMap) -> io::Result<()> {
    let k = if problem.queens() == Queens::All { Queens::Total } else { problem.queens() };
    write!(out, "{{")?;
    write_size_and_k(out, &problem.clone().into(), k)?;
    write_conditions(out, problem)?;
    write!(out, r#","count":"{}","squares":["#, map.count())?;
    for (square, heat) in map.iter() {
        let before = match (square.row(), square.col()) {
            (0, 0) => "\n[",
            (_, 0) => ",\n[",
            _ => ",",
        };
        let after = if square.col() + 1 < problem.board().cols() { "" } else { "]" };
        write!(out, r#"{before}"{heat}"{after}"#)?;
    }
    writeln!(out, "]}}")
}
