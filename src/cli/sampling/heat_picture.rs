//! A heat map as a picture. Its colours darken evenly, so it reads the same in grey.

use std::io::{self, Write};

use crate::{Board, ErrorKind, HeatMap, Problem, Square};

use crate::cli::failure::{Failure, Result};
use crate::cli::print::svg;

const MAX_SIDE: u64 = 1000;

/// From the coldest to the hottest. Their lightness, L*, falls in about equal steps from 93 to 15.
const STOPS: [[f64; 3]; 5] =
    [[252., 236., 166.], [243., 164., 92.], [208., 92., 88.], [131., 46., 108.], [43., 24., 84.]];
/// The shades that are drawn.
const SHADES: usize = 48;

/// In pixels: the board's corner, the length of its longer side, and the legend's bar.
const LEFT: u64 = 20;
const TOP: u64 = 44;
const SIDE: u64 = 560;
const BAR: u64 = 5 * SHADES as u64;
/// A square this large has room for its number.
const LABELLED: u64 = 34;

/// How a square is drawn.
#[derive(Clone, Copy, PartialEq)]
enum Paint {
    Shade(usize),
    Never,
    Blocked,
    Placed,
}

pub struct Picture<'a> {
    problem: &'a Problem,
    map: &'a HeatMap,
    /// For each square, the percentage of the placements that have a queen on it.
    percents: Vec<f64>,
    /// The least and the greatest of those, among the squares that get a shade.
    range: Option<(f64, f64)>,
}

impl<'a> Picture<'a> {
    pub fn check(board: &Board) -> Result {
        if board.rows().max(board.cols()) > MAX_SIDE {
            let message = format!("a picture holds a board of at most {MAX_SIDE} squares a side");
            return Err(Failure::new(ErrorKind::OutOfReach, message));
        }
        Ok(())
    }

    pub fn new(problem: &'a Problem, map: &'a HeatMap) -> Self {
        let ln_count = map.count().ln().max(0.0);
        let percents: Vec<_> =
            map.iter().map(|(_, heat)| 100. * (heat.ln() - ln_count).exp()).collect();
        let range = (map.iter().zip(&percents))
            .filter(|&((square, _), &percent)| percent > 0. && !problem.board().is_placed(square))
            .map(|(_, &percent)| (percent, percent))
            .reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)));
        Self { problem, map, percents, range }
    }

    fn percent(&self, square: Square) -> f64 {
        self.percents[(square.row() * self.problem.board().cols() + square.col()) as usize]
    }

    fn look(&self, square: Square) -> Paint {
        let (board, percent) = (self.problem.board(), self.percent(square));
        match self.range {
            _ if board.is_blocked(square) => Paint::Blocked,
            _ if board.is_placed(square) => Paint::Placed,
            Some((least, most)) if percent > 0. => {
                let heat = if least < most { (percent - least) / (most - least) } else { 0.5 };
                Paint::Shade(((heat * SHADES as f64) as usize).min(SHADES - 1))
            }
            _ => Paint::Never,
        }
    }

    pub fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let board = self.problem.board();
        let size = (SIDE / board.rows().max(board.cols()).max(1)).clamp(1, 56);
        let (width, height) = (size * board.cols(), size * board.rows());
        let (queens, conditions) =
            (svg::queens(self.problem.queens()), svg::conditions(self.problem));
        let heading = format!("Heat map of {queens} on {}{conditions}", svg::size(board));
        let across = (LEFT + width + 170).max(2 * LEFT + 9 * heading.chars().count() as u64);
        svg::open(out, across, TOP + height.max(BAR + 120) + 20, &heading)?;
        write!(out, r#"<pattern id="hatch" width="5" height="5" patternUnits="userSpaceOnUse" "#)?;
        writeln!(
            out,
            r##"patternTransform="rotate(45)"><path d="M2 0v5" stroke="#666"/></pattern>"##
        )?;

        writeln!(out, r#"<g transform="translate({LEFT} {TOP})" text-anchor="middle">"#)?;
        let looks: Vec<_> =
            self.map.iter().map(|(square, _)| (square, self.look(square))).collect();
        // Neighbours that look alike are one rectangle, which keeps a large board's file small.
        for run in looks.chunk_by(|one, next| one.1 == next.1 && next.0.col() > 0) {
            let (first, look) = run[0];
            patch(
                out,
                [size * first.col(), size * first.row(), size * run.len() as u64, size],
                look,
            )?;
        }
        looks.iter().try_for_each(|&(square, look)| self.label(out, square, look, size))?;
        writeln!(
            out,
            r##"<rect width="{width}" height="{height}" fill="none" stroke="#666"/></g>"##
        )?;

        writeln!(out, r#"<g transform="translate({} {TOP})">"#, LEFT + width + 24)?;
        self.legend(out, |look| looks.iter().any(|other| other.1 == look))?;
        writeln!(out, "</g>")?;
        svg::close(out)
    }

    fn label(
        &self,
        out: &mut impl Write,
        square: Square,
        look: Paint,
        size: u64,
    ) -> io::Result<()> {
        let (x, y) = (size * square.col() + size / 2, size * square.row() + size / 2);
        match look {
            Paint::Placed => queen(out, x, y, size.clamp(8, 32)),
            Paint::Shade(shade) if size >= LABELLED => {
                let ink = if shade < SHADES / 2 { "#000" } else { "#fff" };
                let heat = self.map.get(square).expect("it is on the board");
                write!(out, r#"<text x="{x}" y="{}" font-size="11" fill="{ink}">"#, y + 4)?;
                writeln!(out, "<title>{square}: {heat}</title>{:.1}</text>", self.percent(square))
            }
            _ => Ok(()),
        }
    }

    fn legend(&self, out: &mut impl Write, is_used: impl Fn(Paint) -> bool) -> io::Result<()> {
        let mut y = 0;
        if let Some((least, most)) = self.range {
            writeln!(
                out,
                r#"<text y="10">Placements with a</text><text y="25">queen there</text>"#
            )?;
            let is_even = least == most;
            let (top, step) = (40, BAR / SHADES as u64);
            for (from_top, shade) in (0..).zip((0..SHADES).rev()) {
                let shade = if is_even { SHADES / 2 } else { shade };
                patch(out, [0, top + step * from_top, 20, step], Paint::Shade(shade))?;
            }
            // Enough digits to tell the ticks apart.
            let apart = if is_even { most } else { (most - least) / 4. };
            let decimals = (1. - apart.log10()).ceil().clamp(0., 12.) as usize;
            for tick in if is_even { 2..=2 } else { 0..=4 } {
                let (y, percent) = (top + BAR * tick / 4, most - (most - least) * tick as f64 / 4.);
                write!(out, r##"<path d="M20 {y}h4" stroke="#666"/>"##)?;
                writeln!(out, r#"<text x="28" y="{}">{percent:.decimals$}%</text>"#, y + 4)?;
            }
            y = top + BAR + 18;
        }
        let keys =
            [(Paint::Never, "never"), (Paint::Blocked, "blocked"), (Paint::Placed, "placed")];
        for (look, name) in keys.into_iter().filter(|key| is_used(key.0)) {
            patch(out, [0, y, 20, 18], look)?;
            write!(out, r##"<rect y="{y}" width="20" height="18" fill="none" stroke="#666"/>"##)?;
            writeln!(out, r#"<text x="28" y="{}">{name}</text>"#, y + 13)?;
            if look == Paint::Placed {
                queen(out, 10, y + 9, 18)?;
            }
            y += 22;
        }
        Ok(())
    }
}

fn patch(out: &mut impl Write, [x, y, width, height]: [u64; 4], look: Paint) -> io::Result<()> {
    let fill = match look {
        Paint::Shade(shade) => colour(shade),
        Paint::Blocked => "url(#hatch)".into(),
        Paint::Never | Paint::Placed => return Ok(()),
    };
    writeln!(out, r#"<path d="M{x} {y}h{width}v{height}h-{width}Z" fill="{fill}"/>"#)
}

/// A Q, as in a grid, centred on this point.
fn queen(out: &mut impl Write, x: u64, y: u64, size: u64) -> io::Result<()> {
    let style = format!(r#"font-size="{}" font-weight="bold" text-anchor="middle""#, size * 3 / 4);
    writeln!(out, r#"<text x="{x}" y="{}" {style}>Q</text>"#, y + size / 4)
}

fn colour(shade: usize) -> String {
    let along = (shade * (STOPS.len() - 1)) as f64 / (SHADES - 1) as f64;
    let stop = (along as usize).min(STOPS.len() - 2);
    let mix =
        |i: usize| STOPS[stop][i] + (STOPS[stop + 1][i] - STOPS[stop][i]) * (along - stop as f64);
    let [red, green, blue] = [0, 1, 2].map(|channel| mix(channel).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
