//! The pieces, the board under them, its regions, and the marks of joined edges.

use std::io::{self, Write};

use crate::problem::{Board, Piece, Regions, Surface};

const INK: &str = "#1b2a49";

// Paths within a square of side 1.
const BASE: &str = "M.22 .77h.56v.09h-.56Z";
const CROWN: &str = "M.22 .72L.11 .29L.34 .5L.5 .17L.66 .5L.89 .29L.78 .72Z";
const TOWER: &str =
    "M.3 .72L.34 .38L.26 .32V.16H.37V.23H.445V.16H.555V.23H.63V.16H.74V.32L.66 .38L.7 .72Z";
const HALF_CROWN: &str = "M.5 .72V.17L.66 .5L.89 .29L.78 .72Z";
const CROWNED_HORSE: &str = "M.3 .72Q.32 .62 .47 .53L.24 .6L.16 .5L.38 .32H.66Q.8 .48 .76 .72Z\
    M.37 .28L.29 .08L.43 .17L.52 .04L.61 .17L.75 .08L.67 .28Z";

/// Defines the shapes `#queen` and `#board`, in squares of side 1 that will be `pixels` wide.
pub fn define(out: &mut impl Write, board: &Board, pixels: u64) -> io::Result<()> {
    let (rows, cols) = (board.rows(), board.cols());
    writeln!(out, r#"<defs>{}<g id="board">"#, piece(board.piece()))?;
    writeln!(out, r##"<rect width="{cols}" height="{rows}" fill="#f3e6cc"/>"##)?;
    if let Some(regions) = board.regions() {
        colour(out, regions)?;
        outline(out, regions)?;
    } else {
        // A dashed line along a row is its dark squares. As in chess, the bottom left one is dark.
        write!(out, r##"<path stroke="#d1ae82" stroke-dasharray="1" d=""##)?;
        (0..rows).try_for_each(|row| write!(out, "M{} {row}.5H{cols}", (rows - 1 - row) % 2))?;
        write!(out, r#""/>"#)?;
    }
    write!(out, r##"<path fill="#555" d=""##)?;
    board.blocked().try_for_each(|hole| write!(out, "M{} {}h1v1h-1Z", hole.col(), hole.row()))?;
    let frame = r##"fill="none" stroke="#8a6d49" stroke-width=".06""##;
    write!(out, r#""/><rect width="{cols}" height="{rows}" {frame}/>"#)?;
    write!(out, r#"<g transform="scale({:.6})">"#, 1. / pixels as f64)?;
    joined_edges(out, board.surface(), cols * pixels, rows * pixels)?;
    coordinates(out, board, pixels)?;
    write!(out, "</g>")?;
    writeln!(out, "</g></defs>")
}

/// Pale enough for a dark piece. Where they repeat, the outlines still tell regions apart.
const REGION_COLOURS: [&str; 12] = [
    "#f6b8b0", "#a9cdf2", "#f7e08c", "#b4dfa5", "#cdb6ea", "#f9c88f", "#9fdfdc", "#f3b9dc",
    "#d9d9d9", "#d6e88f", "#cdb79e", "#b3bcf0",
];

fn colour(out: &mut impl Write, regions: &Regions) -> io::Result<()> {
    for (y, row) in regions.rows().enumerate() {
        let mut x = 0;
        for run in row.chunk_by(u32::eq) {
            let (fill, width) = (REGION_COLOURS[run[0] as usize % REGION_COLOURS.len()], run.len());
            write!(out, r#"<path class="region" fill="{fill}" d="M{x} {y}h{width}v1H{x}Z"/>"#)?;
            x += width;
        }
    }
    let (rows, cols) = regions.size();
    write!(out, r##"<path stroke="#000" stroke-opacity=".2" stroke-width=".02" d=""##)?;
    (1..rows).try_for_each(|y| write!(out, "M0 {y}H{cols}"))?;
    (1..cols).try_for_each(|x| write!(out, "M{x} 0V{rows}"))?;
    writeln!(out, r#""/>"#)
}

/// The borders between regions, in squares of side 1.
pub fn outline(out: &mut impl Write, regions: &Regions) -> io::Result<()> {
    write!(out, r#"<path stroke="{INK}" stroke-width=".07" stroke-linecap="square" d=""#)?;
    let above = regions.rows().take(1).chain(regions.rows());
    for (y, (row, above)) in regions.rows().zip(above).enumerate() {
        for x in 0..row.len() {
            if row[x] != above[x] {
                write!(out, "M{x} {y}h1")?;
            }
            if row[x] != row[x.saturating_sub(1)] {
                write!(out, "M{x} {y}v1")?;
            }
        }
    }
    writeln!(out, r#""/>"#)
}

/// A piece that has no shape of its own is drawn as a queen.
fn piece(piece: Piece) -> String {
    let solid = |top| format!(r#"<path id="queen" d="{top}{BASE}" fill="{INK}"/>"#);
    match piece {
        Piece::Rook => solid(TOWER),
        Piece::Amazon => solid(CROWNED_HORSE),
        Piece::SemiQueen => format!(
            r##"<g id="queen" stroke="{INK}" stroke-width=".04" stroke-linejoin="round">
<path d="{CROWN}" fill="#fff"/><path d="{HALF_CROWN}{BASE}" fill="{INK}"/></g>"##
        ),
        _ => solid(CROWN),
    }
}

/// As in chess, letters below the first 26 columns, and numbers that go up the left edge. Where squares
/// of so many `pixels` are too small for all, only every few lines have one.
pub fn coordinates(out: &mut impl Write, board: &Board, pixels: u64) -> io::Result<()> {
    let (every, height) = (12_u64.div_ceil(pixels) as usize, board.rows() * pixels);
    write!(out, r##"<g class="coordinates" font-size="8" fill="#666" text-anchor="middle">"##)?;
    for (col, letter) in (0..board.cols()).zip('a'..='z').step_by(every) {
        write!(
            out,
            r#"<text x="{}" y="{}">{letter}</text>"#,
            col * pixels + pixels / 2,
            height + 10
        )?;
    }
    for rank in (1..=board.rows()).step_by(every) {
        let y = height + 3 + pixels / 2 - rank * pixels;
        write!(out, r#"<text x="-4" y="{y}" text-anchor="end">{rank}</text>"#)?;
    }
    writeln!(out, "</g>")
}

/// As topologists draw them: edges that are joined have the same colour and the same arrows.
/// The sizes are in pixels.
pub fn joined_edges(
    out: &mut impl Write,
    surface: Surface,
    width: u64,
    height: u64,
) -> io::Result<()> {
    let (x, y) = (width / 2, height / 2);
    let across = [0, height].map(|y| format!("M0 {y}H{width}M{x} {y}m-3 -5l6 5l-6 5")).concat();
    let down = [0, width].map(|x| format!("M{x} 0V{height}M{x} {y}m-5 0l5 -6l5 6m-10 6l5 -6l5 6"));
    let edges = [("#1f6fc4", across), ("#16855a", down.concat())];
    for ((colour, path), _) in edges.iter().zip(surface.wraps()).filter(|&(_, is_joined)| is_joined)
    {
        write!(
            out,
            r#"<path class="joined" fill="none" stroke-width="2" stroke="{colour}" d="{path}"/>"#
        )?;
    }
    Ok(())
}
