//! The problem spelled out for the tasks, since a board file could change or vanish while they wait.

use crate::cli::failure::{Failure, Result};
use crate::{Board, ErrorKind, Piece, Problem, Square, Surface};

/// Marked squares travel as arguments, of which Slurm takes about a megabyte.
const MAX_SQUARES: usize = 20_000;

/// The arguments of the counting command.
pub fn arguments(problem: &Problem) -> Result<Vec<String>> {
    let board = problem.board();
    if board.blocked().len() + board.placed().len() > MAX_SQUARES {
        let message = format!("slurm has a limit of {MAX_SQUARES} blocked and placed squares");
        return Err(Failure::new(ErrorKind::OutOfReach, message));
    }
    let option = |name| move |square: Square| format!("--{name}={square}");
    let file = regions_file(board).map(|(name, _)| name);
    let regions = file.is_some().then(|| "--regions".to_owned());
    let size = [
        file.unwrap_or_else(|| format!("{}x{}", board.rows(), board.cols())),
        problem.queens().to_string(),
    ];
    let (blocked, placed) =
        (board.blocked().map(option("block")), board.placed().map(option("place")));
    let maximal = problem.is_maximal().then(|| "--maximal".to_owned());
    let unique = problem.is_unique().then(|| "--unique".to_owned());
    let surface = (board.surface() != Surface::Plane).then(|| format!("--{}", board.surface()));
    let piece = (board.piece() != Piece::Queen || regions.is_some())
        .then(|| format!("--piece={}", board.piece()));
    let turn = problem.turn().map(|turn| format!("--symmetric={turn}"));
    let variant = [regions, surface, piece, turn, maximal, unique].into_iter().flatten();
    Ok(size.into_iter().chain(blocked).chain(placed).chain(variant).collect())
}

/// The name and text of the file that holds a board's regions, in the count's folder. The name
/// follows the text, so that other regions make other arguments.
pub fn regions_file(board: &Board) -> Option<(String, String)> {
    let rows: Vec<_> = board.regions()?.rows().collect();
    let text = serde_json::to_string(&rows).expect("numbers can be written") + "\n";
    Some((format!("regions-{:08x}.json", crc32fast::hash(text.as_bytes())), text))
}
