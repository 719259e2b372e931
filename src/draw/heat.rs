//! A heat map as a picture. Its colours darken evenly, so it reads the same in grey.

use std::io::{self, Write};

use super::{check_size, shapes, svg};
use crate::count::Count;
use crate::error::{Error, Result};
use crate::problem::{Problem, Square};
use crate::study::sampling::Share;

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

/// What is known of each square.
#[derive(Clone, Debug)]
enum Heats<'a> {
    Counted(Vec<&'a Count>),
    Estimated(Vec<Share>),
}

/// A picture of a [heat map](crate::HeatMap), or of an [approximate](crate::ApproximateHeatMap) one.
#[derive(Clone, Debug)]
pub struct HeatPicture<'a> {
    problem: &'a Problem,
    heats: Heats<'a>,
    /// For each square, the percentage of the placements that have a queen on it.
    percents: Vec<f64>,
    /// The least and the greatest of those, among the squares that get a shade.
    range: Option<(f64, f64)>,
}

impl<'a> HeatPicture<'a> {
    /// Of the `count` placements of `problem`, `heats` have a queen on each square in reading order.
    ///
    /// # Errors
    ///
    /// Those of [`check_size`], and [`Input`](crate::ErrorKind::Input) unless each square has a heat.
    pub fn new(problem: &'a Problem, count: &Count, heats: Vec<&'a Count>) -> Result<Self> {
        let ln_count = count.ln().max(0.0);
        let percents = heats.iter().map(|heat| 100. * (heat.ln() - ln_count).exp()).collect();
        Self::with(problem, Heats::Counted(heats), percents)
    }

    /// From each square's share, in reading order. The heading says that they are estimates.
    ///
    /// # Errors
    ///
    /// Those of [`HeatPicture::new`].
    pub fn approximate(problem: &'a Problem, shares: Vec<Share>) -> Result<Self> {
        let percents = shares.iter().map(|share| 100. * share.value).collect();
        Self::with(problem, Heats::Estimated(shares), percents)
    }

    fn with(problem: &'a Problem, heats: Heats<'a>, percents: Vec<f64>) -> Result<Self> {
        let board = problem.board();
        check_size(board)?;
        let (given, squares) = (percents.len() as u64, board.rows() * board.cols());
        if given != squares {
            return Err(Error::input(format!("there are {given} heats for {squares} squares")));
        }
        let picture = Self { problem, heats, percents, range: None };
        let range = (picture.squares().zip(&picture.percents))
            .filter(|&(square, _)| picture.may_hold_queen(square) && !board.is_placed(square))
            .map(|(_, &percent)| (percent, percent))
            .reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)));
        Ok(Self { range, ..picture })
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        let cols = self.problem.board().cols();
        (0..self.percents.len() as u64).map(move |index| Square::new(index / cols, index % cols))
    }

    fn index(&self, square: Square) -> usize {
        (square.row() * self.problem.board().cols() + square.col()) as usize
    }

    fn percent(&self, square: Square) -> f64 {
        self.percents[self.index(square)]
    }

    /// A square that no sample held may still be held by some placement.
    fn may_hold_queen(&self, square: Square) -> bool {
        let index = self.index(square);
        self.percents[index] > 0.
            || matches!(&self.heats, Heats::Estimated(shares) if shares[index].error > 0.)
    }

    fn heading(&self) -> String {
        let problem = svg::problem(self.problem);
        let Heats::Estimated(shares) = &self.heats else { return format!("Heat map of {problem}") };
        let error = shares.iter().map(|share| 100. * share.error).fold(0., f64::max);
        let decimals = if error > 0. { (1. - error.log10()).ceil().clamp(0., 12.) } else { 0. };
        format!("Estimated heat map of {problem}, ± {error:.*}%", decimals as usize)
    }

    fn paint(&self, square: Square) -> Paint {
        let (board, percent) = (self.problem.board(), self.percent(square));
        match self.range {
            _ if board.is_blocked(square) => Paint::Blocked,
            _ if board.is_placed(square) => Paint::Placed,
            Some((least, most)) if self.may_hold_queen(square) => {
                let heat = if least < most { (percent - least) / (most - least) } else { 0.5 };
                Paint::Shade(((heat * SHADES as f64) as usize).min(SHADES - 1))
            }
            _ => Paint::Never,
        }
    }

    /// Writes the picture as SVG.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let board = self.problem.board();
        let size = (SIDE / board.rows().max(board.cols()).max(1)).clamp(1, 56);
        let (width, height) = (size * board.cols(), size * board.rows());
        let heading = self.heading();
        let across = (LEFT + width + 170).max(2 * LEFT + 9 * heading.chars().count() as u64);
        svg::open(out, across, TOP + height.max(BAR + 120) + 20, &heading)?;
        write!(out, r#"<pattern id="hatch" width="5" height="5" patternUnits="userSpaceOnUse" "#)?;
        writeln!(
            out,
            r##"patternTransform="rotate(45)"><path d="M2 0v5" stroke="#666"/></pattern>"##
        )?;

        writeln!(out, r#"<g transform="translate({LEFT} {TOP})" text-anchor="middle">"#)?;
        let paints: Vec<_> = self.squares().map(|square| (square, self.paint(square))).collect();
        // Neighbours that look alike are one rectangle, which keeps a large board's file small.
        for run in paints.chunk_by(|one, next| one.1 == next.1 && next.0.col() > 0) {
            let (first, paint) = run[0];
            patch(
                out,
                [size * first.col(), size * first.row(), size * run.len() as u64, size],
                paint,
            )?;
        }
        paints.iter().try_for_each(|&(square, paint)| self.label(out, square, paint, size))?;
        write!(out, r##"<rect width="{width}" height="{height}" fill="none" stroke="#666"/>"##)?;
        shapes::joined_edges(out, board.surface(), width, height)?;
        shapes::coordinates(out, board, size)?;
        if let Some(regions) = board.regions() {
            write!(out, r#"<g transform="scale({size})">"#)?;
            shapes::outline(out, regions)?;
            write!(out, "</g>")?;
        }
        writeln!(out, "</g>")?;

        writeln!(out, r#"<g transform="translate({} {TOP})">"#, LEFT + width + 24)?;
        self.legend(out, |paint| paints.iter().any(|other| other.1 == paint))?;
        writeln!(out, "</g>")?;
        svg::close(out)
    }

    fn label(
        &self,
        out: &mut impl Write,
        square: Square,
        paint: Paint,
        size: u64,
    ) -> io::Result<()> {
        let (x, y) = (size * square.col() + size / 2, size * square.row() + size / 2);
        match paint {
            Paint::Placed => queen(out, x, y, size.clamp(8, 32)),
            Paint::Shade(shade) if size >= LABELLED => {
                let ink = if shade < SHADES / 2 { "#000" } else { "#fff" };
                let heat = match &self.heats {
                    Heats::Counted(counts) => counts[self.index(square)].to_string(),
                    Heats::Estimated(_) => format!("about {:.2}%", self.percent(square)),
                };
                write!(out, r#"<text x="{x}" y="{}" font-size="11" fill="{ink}">"#, y + 4)?;
                writeln!(out, "<title>{square}: {heat}</title>{:.1}</text>", self.percent(square))
            }
            _ => Ok(()),
        }
    }

    fn legend(&self, out: &mut impl Write, is_used: impl Fn(Paint) -> bool) -> io::Result<()> {
        let mut y = 0;
        if let Some((least, most)) = self.range {
            // A name of several parts would not fit, and the heading has it.
            let piece = self.problem.board().piece().to_string();
            let piece = if piece.contains('+') { "piece" } else { &piece };
            let a = if piece.starts_with(['a', 'e']) { "an" } else { "a" };
            write!(out, r#"<text y="10">Placements with {a}</text>"#)?;
            writeln!(out, r#"<text y="25">{piece} there</text>"#)?;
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
        for (paint, name) in keys.into_iter().filter(|key| is_used(key.0)) {
            patch(out, [0, y, 20, 18], paint)?;
            write!(out, r##"<rect y="{y}" width="20" height="18" fill="none" stroke="#666"/>"##)?;
            writeln!(out, r#"<text x="28" y="{}">{name}</text>"#, y + 13)?;
            if paint == Paint::Placed {
                queen(out, 10, y + 9, 18)?;
            }
            y += 22;
        }
        Ok(())
    }
}

fn patch(out: &mut impl Write, [x, y, width, height]: [u64; 4], paint: Paint) -> io::Result<()> {
    let fill = match paint {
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
