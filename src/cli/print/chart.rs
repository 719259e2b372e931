//! A chart of counts on a log scale: a line over k for each row, or else one over the boards.

use std::io::{self, Write};

use crate::{Count, ErrorKind, Piece, Problem, Queens, Surface};

use super::scale::{HEIGHT, Scale, WIDTH, ZERO};
use crate::cli::args::{Label, Question, Varying};
use crate::cli::failure::{Failure, Result};
use crate::draw::svg;

/// A chart is drawn at the end, so it is held in memory; a range can be endless.
const MAX_POINTS: usize = 100_000;

#[derive(Default)]
pub struct Chart {
    /// The first problem and the last, for the heading.
    ends: Option<[Problem; 2]>,
    /// What the horizontal axis shows.
    across: &'static str,
    is_of_files: bool,
    lines: Vec<Curve>,
    points: usize,
}

struct Curve {
    name: String,
    points: Vec<Point>,
}

struct Point {
    x: u64,
    name: String,
    count: Count,
}

impl Chart {
    /// Adds a count: the next in a row, or the only one for its board.
    pub fn add(&mut self, question: &Question, k: Queens, count: &Count) -> Result {
        self.points += 1;
        if self.points > MAX_POINTS {
            // Part of a chart is not what was asked for.
            *self = Self::default();
            let message = format!("the chart is over the limit of {MAX_POINTS} points");
            return Err(Failure::new(ErrorKind::OutOfReach, message));
        }
        let Question { problem, ks, label, .. } = question;
        let (x, across) = match (k, label) {
            (Queens::Exactly(k), _) if question.is_row() => (k, "queens, k"),
            (_, &Some(Label::Side(Varying::Rows { .. }, rows))) => (rows, "rows"),
            (_, &Some(Label::Side(Varying::Cols { .. }, cols))) => (cols, "columns"),
            (_, Some(Label::File(_))) => (self.points as u64, "board, in the order given"),
            _ => (problem.board().rows(), "side of the board, n"),
        };
        self.across = across;
        let starts_board = !question.is_row() || x == *ks.start();
        if starts_board {
            self.ends.get_or_insert_with(|| [problem.clone(), problem.clone()])[1] =
                problem.clone();
        }
        let file = label.as_ref().filter(|label| matches!(label, Label::File(_))).map(escaped);
        self.is_of_files = file.is_some();
        let name = file.clone().filter(|_| !question.is_row()).unwrap_or_else(|| x.to_string());
        let point = Point { x, name, count: count.clone() };
        match self.lines.last_mut() {
            Some(line) if !(starts_board && question.is_row()) => line.points.push(point),
            _ => {
                let name = file.unwrap_or_else(|| svg::size(problem.board()));
                self.lines.push(Curve { name, points: vec![point] });
            }
        }
        Ok(())
    }

    pub fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let Some([first, last]) = &self.ends else { return Ok(()) };
        let scale = Scale::around(self.lines.iter().flat_map(Curve::places));
        let heading = if self.is_of_files { files_heading(first) } else { heading(first, last) };
        svg::open(out, WIDTH, HEIGHT, &heading)?;
        scale.draw_axes(out, self.across)?;
        let name_every = self.lines.len().div_ceil(21);
        for (from_last, line) in self.lines.iter().rev().enumerate().rev() {
            // From blue for the last line to red for the first.
            let step = 150 * from_last / self.lines.len();
            let colour = format!("#{:02x}3c{:02x}", 36 + step, 186 - step);
            let is_named = self.lines.len() > 1 && from_last % name_every == 0;
            line.draw(out, &scale, &colour, is_named)?;
        }
        svg::close(out)
    }
}

/// Files may have boards of any sizes, in any order.
fn files_heading(any: &Problem) -> String {
    let what = if any.is_unique() { "Placements up to symmetry" } else { "Placements" };
    let board = any.board();
    let piece = (board.piece() != Piece::Queen).then(|| format!(" of {}", board.piece().plural()));
    let surface = (board.surface() != Surface::Plane).then(|| format!(" on a {}", board.surface()));
    let turn = any.turn().map(|turn| format!(", symmetric under a {turn}"));
    let maximal = any.is_maximal().then(|| ", maximal".to_owned());
    format!(
        "{what}{}, for each file",
        String::from_iter([piece, surface, turn, maximal].into_iter().flatten())
    )
}

fn heading(first: &Problem, last: &Problem) -> String {
    let piece = first.board().piece();
    let queens = match first.queens() {
        Queens::All => format!("k {}", piece.plural()),
        Queens::Exactly(k) if first.queens() != last.queens() => {
            format!("{} {}", counted_back(k, [first, last]), piece.plural())
        }
        queens => svg::queens(queens, piece),
    };
    // The grids of a batch differ, and the heading must be true of all.
    let conditions = Some(svg::conditions(first)).filter(|text| *text == svg::conditions(last));
    let [first, last] = [first, last].map(|problem| svg::size(problem.board()));
    let boards = if first == last { first } else { format!("{first} to {last}") };
    format!("Placements of {queens} on {boards}{}", conditions.unwrap_or_default())
}

/// Words for a number of queens that follows the shorter side, and is `k` on the first board.
fn counted_back(k: u64, ends: [&Problem; 2]) -> String {
    let boards = ends.map(Problem::board);
    let are_square = boards.iter().all(|board| board.rows() == board.cols());
    let side = if are_square { "n" } else { "min(rows, columns)" };
    match boards[0].rows().min(boards[0].cols()) - k {
        0 => side.into(),
        fewer => format!("{side} - {fewer}"),
    }
}

/// A label as the text of an XML element.
fn escaped(label: &Label) -> String {
    label.to_string().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Curve {
    fn places(&self) -> impl Iterator<Item = (u64, &Count)> {
        self.points.iter().map(|point| (point.x, &point.count))
    }

    fn draw(
        &self,
        out: &mut impl Write,
        scale: &Scale,
        colour: &str,
        named: bool,
    ) -> io::Result<()> {
        writeln!(out, r#"<g fill="{colour}" stroke="{colour}" stroke-width="1.5">"#)?;
        let places: Vec<_> = self.places().map(|(x, count)| (scale.x(x), scale.y(count))).collect();
        for run in places.split(|&(_, y)| y == ZERO).filter(|run| run.len() > 1) {
            write!(out, r#"<polyline fill="none" points=""#)?;
            run.iter().try_for_each(|(x, y)| write!(out, "{x:.1},{y:.1} "))?;
            writeln!(out, r#""/>"#)?;
        }
        for ((x, y), Point { name, count, .. }) in places.iter().zip(&self.points) {
            let fill = if *y == ZERO { "#fff" } else { colour };
            if places.len() <= 100 || *y == ZERO {
                write!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{fill}">"#)?;
                writeln!(out, "<title>{name}: {count}</title></circle>")?;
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
