//! A chart of counts on a log scale: a line over k for each row, or one line over n for a range.

use std::io::{self, Write};

use queencount::{Count, ErrorKind, Problem, Queens};

use super::scale::{HEIGHT, Scale, WIDTH, ZERO};
use super::svg;
use crate::failure::{Failure, Result};

/// A chart is drawn at the end, so it is held in memory; a range can be endless.
const MAX_POINTS: usize = 100_000;

#[derive(Default)]
pub struct Chart {
    /// The first problem and the last, for the heading.
    ends: Option<[Problem; 2]>,
    lines: Vec<Line>,
    points: usize,
}

struct Line {
    name: String,
    points: Vec<(u64, Count)>,
}

impl Chart {
    /// Adds a count: for k queens in a row, which starts with k = 0, or the one for its board.
    pub fn add(&mut self, problem: &Problem, k: Queens, count: &Count) -> Result {
        self.points += 1;
        if self.points > MAX_POINTS {
            // Part of a chart is not what was asked for.
            *self = Self::default();
            let message = format!("the chart is over the limit of {MAX_POINTS} points");
            return Err(Failure::new(ErrorKind::OutOfReach, message));
        }
        let (x, starts_line) = match (problem.queens(), k) {
            (Queens::All, Queens::Exactly(k)) => (k, k == 0),
            _ => (problem.board().rows(), self.lines.is_empty()),
        };
        if starts_line || problem.queens() != Queens::All {
            self.ends.get_or_insert_with(|| [problem.clone(), problem.clone()])[1] =
                problem.clone();
        }
        let point = (x, count.clone());
        match self.lines.last_mut() {
            Some(line) if !starts_line => line.points.push(point),
            _ => self.lines.push(Line { name: svg::size(problem.board()), points: vec![point] }),
        }
        Ok(())
    }

    pub fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let Some([first, last]) = &self.ends else { return Ok(()) };
        let scale = Scale::around(self.lines.iter().flat_map(|line| &line.points));
        svg::open(out, WIDTH, HEIGHT, &heading(first, last))?;
        let is_row = first.queens() == Queens::All;
        scale.draw_axes(out, if is_row { "queens, k" } else { "side of the board, n" })?;
        let name_every = self.lines.len().div_ceil(21);
        for (from_last, line) in self.lines.iter().rev().enumerate().rev() {
            // From blue for the last line to red for the first.
            let hue = 215 + 160 * from_last / self.lines.len();
            let is_named = self.lines.len() > 1 && from_last % name_every == 0;
            line.draw(out, &scale, &format!("hsl({}, 65%, 40%)", hue % 360), is_named)?;
        }
        svg::close(out)
    }
}

fn heading(first: &Problem, last: &Problem) -> String {
    let queens = match first.queens() {
        Queens::All => "k queens".into(),
        queens if queens != last.queens() => "n queens".into(),
        queens => svg::queens(queens),
    };
    // The grids of a batch differ, and the heading must be true of all.
    let conditions = Some(svg::conditions(first)).filter(|text| *text == svg::conditions(last));
    let [first, last] = [first, last].map(|problem| svg::size(problem.board()));
    let boards = if first == last { first } else { format!("{first} to {last}") };
    format!("Placements of {queens} on {boards}{}", conditions.unwrap_or_default())
}

impl Line {
    fn draw(
        &self,
        out: &mut impl Write,
        scale: &Scale,
        colour: &str,
        named: bool,
    ) -> io::Result<()> {
        writeln!(out, r#"<g fill="{colour}" stroke="{colour}" stroke-width="1.5">"#)?;
        let places: Vec<_> =
            self.points.iter().map(|(x, count)| (scale.x(*x), scale.y(count))).collect();
        for run in places.split(|&(_, y)| y == ZERO).filter(|run| run.len() > 1) {
            write!(out, r#"<polyline fill="none" points=""#)?;
            run.iter().try_for_each(|(x, y)| write!(out, "{x:.1},{y:.1} "))?;
            writeln!(out, r#""/>"#)?;
        }
        for ((x, y), (at, count)) in places.iter().zip(&self.points) {
            let fill = if *y == ZERO { "#fff" } else { colour };
            if places.len() <= 100 || *y == ZERO {
                write!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{fill}">"#)?;
                writeln!(out, "<title>{at}: {count}</title></circle>")?;
            }
        }
        // A row ends by falling, so no other line passes below and right of its end.
        if let Some((x, y)) = places.last().filter(|_| named) {
            let (x, y, style) = (x + 4., y + 9., r#"stroke="none" font-size="9""#);
            writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, self.name)?;
        }
        writeln!(out, "</g>")
    }
}
