//! The pieces, the board under them, and the marks of a torus.

use std::io::{self, Write};

use crate::problem::{Board, Piece};

const INK: &str = "#1b2a49";

// Paths within a square of side 1.
const BASE: &str = "M.22 .77h.56v.09h-.56Z";
const CROWN: &str = "M.22 .72L.11 .29L.34 .5L.5 .17L.66 .5L.89 .29L.78 .72Z";
const HALF_CROWN: &str = "M.5 .72V.17L.66 .5L.89 .29L.78 .72Z";
const CROWNED_HORSE: &str = "M.3 .72Q.32 .62 .47 .53L.24 .6L.16 .5L.38 .32H.66Q.8 .48 .76 .72Z\
    M.37 .28L.29 .08L.43 .17L.52 .04L.61 .17L.75 .08L.67 .28Z";

/// Defines the shapes `#queen` and `#board`, in squares of side 1 that will be `pixels` wide.
pub fn define(out: &mut impl Write, board: &Board, pixels: u64) -> io::Result<()> {
    let (rows, cols) = (board.rows(), board.cols());
    writeln!(out, r#"<defs>{}<g id="board">"#, piece(board.piece()))?;
    writeln!(out, r##"<rect width="{cols}" height="{rows}" fill="#f3e6cc"/>"##)?;
    // A dashed line along a row is its dark squares. As in chess, the bottom left one is dark.
    write!(out, r##"<path stroke="#d1ae82" stroke-dasharray="1" d=""##)?;
    (0..rows).try_for_each(|row| write!(out, "M{} {row}.5H{cols}", (rows - 1 - row) % 2))?;
    write!(out, r##""/><path fill="#555" d=""##)?;
    board.blocked().try_for_each(|hole| write!(out, "M{} {}h1v1h-1Z", hole.col(), hole.row()))?;
    let frame = r##"fill="none" stroke="#8a6d49" stroke-width=".06""##;
    write!(out, r#""/><rect width="{cols}" height="{rows}" {frame}/>"#)?;
    if board.is_torus() {
        write!(out, r#"<g transform="scale({:.6})">"#, 1. / pixels as f64)?;
        joined_edges(out, cols * pixels, rows * pixels)?;
        write!(out, "</g>")?;
    }
    writeln!(out, "</g></defs>")
}

fn piece(piece: Piece) -> String {
    match piece {
        Piece::Queen => format!(r#"<path id="queen" d="{CROWN}{BASE}" fill="{INK}"/>"#),
        Piece::Amazon => format!(r#"<path id="queen" d="{CROWNED_HORSE}{BASE}" fill="{INK}"/>"#),
        Piece::SemiQueen => format!(
            r##"<g id="queen" stroke="{INK}" stroke-width=".04" stroke-linejoin="round">
<path d="{CROWN}" fill="#fff"/><path d="{HALF_CROWN}{BASE}" fill="{INK}"/></g>"##
        ),
    }
}

/// As topologists draw a torus: edges that are joined have the same colour and the same arrows.
/// The sizes are in pixels.
pub fn joined_edges(out: &mut impl Write, width: u64, height: u64) -> io::Result<()> {
    let (x, y) = (width / 2, height / 2);
    let across = [0, height].map(|y| format!("M0 {y}H{width}M{x} {y}m-3 -5l6 5l-6 5")).concat();
    let down = [0, width].map(|x| format!("M{x} 0V{height}M{x} {y}m-5 0l5 -6l5 6m-10 6l5 -6l5 6"));
    write!(out, r#"<g class="joined" fill="none" stroke-width="2">"#)?;
    write!(out, r##"<path stroke="#1f6fc4" d="{across}"/>"##)?;
    write!(out, r##"<path stroke="#16855a" d="{}"/></g>"##, down.concat())
}
