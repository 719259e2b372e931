//! `queencount heatmap BOARD [K]`

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use crate::draw::{HeatPicture, check_size};
use crate::{ApproximateHeatMap, Count, HeatMap, Problem, Queens, Share, Square};

use crate::cli::advice;
use crate::cli::args::{LimitArgs, ONE_BOARD, ProblemArgs, SeedArgs};
use crate::cli::failure::{Result, no_placement};
use crate::cli::print::Stream;
use crate::cli::print::json::{self, Conditions, Lazy, SizeAndK, Text};
use crate::cli::watch::{WatchArgs, watched};

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.required(true).help(ONE_BOARD)))]
#[command(mut_arg("seed", |seed| seed.requires("approximate")))]
pub struct Heatmap {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Estimate each square's share of the placements, from random ones
    #[arg(long)]
    approximate: bool,
    /// Draw N placements [default: what a few seconds give]
    #[arg(long, value_name = "N", requires = "approximate")]
    count: Option<usize>,
    #[command(flatten)]
    seed: SeedArgs,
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
        let mut out = Stream::new();
        if self.approximate {
            self.estimated(&mut out, &problem)?;
        } else {
            self.counted(&mut out, &problem)?;
        }
        Ok(out.flush()?)
    }

    fn counted(&self, out: &mut Stream, problem: &Problem) -> Result {
        let mapper = self.limits.counter().plan_heat_map(problem);
        let mapper = mapper.map_err(|error| advice::for_heat_map(error.into(), problem))?;
        let map = watched("heat map", &self.watch, |hook| mapper.run_with(hook))?;
        Ok(match self.format {
            MapFormat::Text => grid(out, problem, map.iter()),
            MapFormat::Csv => csv(out, "count", map.iter()),
            MapFormat::Json => counted_document(out, problem, &map),
            MapFormat::Svg => {
                let heats = map.iter().map(|(_, heat)| heat).collect();
                HeatPicture::new(problem, map.count(), heats)?.write(out)
            }
        }?)
    }

    fn estimated(&self, out: &mut Stream, problem: &Problem) -> Result {
        let mapper = self.limits.counter().plan_approximate_heat_map(problem)?;
        let mapper = self.count.into_iter().fold(mapper, |mapper, count| mapper.count(count));
        let mapper = mapper.seed(self.seed.seed());
        let map = watched("heat map", &self.watch, |hook| mapper.run_with(hook))?;
        if map.samples() == 0 {
            return Err(no_placement());
        }
        // Enough for two digits of an error.
        let decimals =
            |error: f64| if error > 0.0 { (1.0 - error.log10()).ceil() as usize } else { 0 };
        Ok(match self.format {
            MapFormat::Text => {
                let (samples, error, decimals) =
                    (map.samples(), map.error(), decimals(map.error()));
                write!(out, "# estimate: shares of {samples} random placements, ")?;
                writeln!(out, "with standard errors up to {error:.decimals$}")?;
                let cells =
                    map.iter().map(|(at, share)| (at, format!("{:.decimals$}", share.value)));
                grid(out, problem, cells)
            }
            MapFormat::Csv => {
                let cell = |Share { value, error }| {
                    format!("{value:.decimals$},{error:.decimals$}", decimals = decimals(error))
                };
                csv(out, "share,error", map.iter().map(|(at, share)| (at, cell(share))))
            }
            MapFormat::Json => estimated_document(out, problem, &map),
            MapFormat::Svg => {
                let shares = map.iter().map(|(_, share)| share).collect();
                HeatPicture::approximate(problem, shares)?.write(out)
            }
        }?)
    }
}

fn grid(
    out: &mut Stream,
    problem: &Problem,
    mut cells: impl Iterator<Item = (Square, impl Display)>,
) -> io::Result<()> {
    cells.try_for_each(|(square, cell)| {
        let after = if square.col() + 1 < problem.board().cols() { ' ' } else { '\n' };
        write!(out, "{cell}{after}")
    })
}

/// Rows and columns count from 1, as in a square's name.
fn csv(
    out: &mut Stream,
    header: &str,
    mut cells: impl Iterator<Item = (Square, impl Display)>,
) -> io::Result<()> {
    writeln!(out, "row,col,{header}")?;
    cells.try_for_each(|(at, cell)| writeln!(out, "{},{},{cell}", at.row() + 1, at.col() + 1))
}

fn counted_document(out: &mut Stream, problem: &Problem, map: &HeatMap) -> io::Result<()> {
    #[derive(Serialize)]
    struct Counted<'a, Rows> {
        count: Text<&'a Count>,
        squares: Rows,
    }
    let heat = |square| map.get(square).map(Text);
    document(out, problem, Counted { count: Text(map.count()), squares: rows(problem, &heat) })
}

fn estimated_document(
    out: &mut Stream,
    problem: &Problem,
    map: &ApproximateHeatMap,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Estimated<Shares, Errors> {
        approximate: bool,
        samples: usize,
        shares: Shares,
        errors: Errors,
    }
    let share = |square| map.get(square).map(|share| share.value);
    let error = |square| map.get(square).map(|share| share.error);
    let (shares, errors) = (rows(problem, &share), rows(problem, &error));
    document(out, problem, Estimated { approximate: true, samples: map.samples(), shares, errors })
}

/// The problem's keys, and then those of the `map`.
fn document(out: &mut Stream, problem: &Problem, map: impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a, Map> {
        #[serde(flatten)]
        size: SizeAndK<'a>,
        #[serde(flatten)]
        conditions: Conditions<'a>,
        #[serde(flatten)]
        map: Map,
    }
    let k = if problem.queens() == Queens::All { Queens::Total } else { problem.queens() };
    let question = problem.clone().into();
    json::write(
        out,
        &Document { size: SizeAndK(&question, k), conditions: Conditions(problem), map },
    )
}

fn rows<T: Serialize>(problem: &Problem, cell: &impl Fn(Square) -> T) -> impl Serialize {
    let (rows, cols) = (problem.board().rows(), problem.board().cols());
    let row = move |row| Lazy(move || (0..cols).map(move |col| cell(Square::new(row, col))));
    Lazy(move || (0..rows).filter(move |_| cols > 0).map(row))
}
