//! What the pictures share. They hold only numbers and fixed words, so nothing needs escaping.

use std::io::{self, Write};

use crate::problem::{Board, Piece, Problem, Queens, Surface};

/// Opens a picture with its heading. The white ground keeps it readable on a dark page.
pub fn open(out: &mut impl Write, width: u64, height: u64, heading: &str) -> io::Result<()> {
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
 width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img"
 font-family="sans-serif" font-size="12" fill="#222">
<title>{heading}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
<text x="20" y="28" font-size="15">{heading}</text>"##
    )
}

pub fn close(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "</svg>")
}

pub fn size(board: &Board) -> String {
    format!("{} × {}", board.rows(), board.cols())
}

/// The end of a heading: what else sets the problem apart from the plain one.
pub fn conditions(problem: &Problem) -> String {
    let squares = |count: usize, what: &str| (count > 0).then(|| format!(", {count} {what}"));
    let surface = problem.board().surface();
    let conditions = [
        (surface != Surface::Plane).then(|| format!(", as a {surface}")),
        problem.board().regions().map(|regions| format!(", in {} regions", regions.count())),
        squares(problem.board().blocked().len(), "blocked"),
        squares(problem.board().placed().len(), "placed"),
        problem.turn().map(|turn| format!(", symmetric under a {turn}")),
        problem.is_maximal().then(|| ", maximal".into()),
        problem.is_unique().then(|| ", up to symmetry".into()),
    ];
    conditions.into_iter().flatten().collect()
}

pub fn queens(queens: Queens, piece: Piece) -> String {
    match queens {
        Queens::Exactly(1) => format!("1 {piece}"),
        Queens::Exactly(k) => format!("{k} {}", piece.plural()),
        Queens::All | Queens::Total => format!("any number of {}", piece.plural()),
        Queens::Max => format!("the most {}", piece.plural()),
        Queens::Min => format!("the fewest {}", piece.plural()),
    }
}

/// As in "8 queens on 8 × 8, 1 blocked".
pub fn problem(problem: &Problem) -> String {
    let board = problem.board();
    format!("{} on {}{}", queens(problem.queens(), board.piece()), size(board), conditions(problem))
}
