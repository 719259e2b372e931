//! The header's `variant` line: the piece, the surface, the turn, and whether classes are counted.

use crate::error::{Error, Result};
use crate::problem::{Piece, Problem, Variant};

/// As in `amazon torus half-turn unique`. A default has no word.
pub(super) fn words(problem: &Problem) -> String {
    let board = problem.board();
    let words = [
        (board.piece() != Piece::Queen).then(|| board.piece().to_string()),
        board.is_torus().then(|| "torus".to_owned()),
        problem.turn().map(|turn| turn.to_string()),
        problem.is_unique().then(|| "unique".to_owned()),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The variant of a `plain` problem that `text` names, in the very [`words`] that we would write.
pub(super) fn parse(text: &str, plain: Problem) -> Result<Problem> {
    let given = || text.split(' ');
    let piece = given().find_map(|word| word.parse().ok()).unwrap_or_default();
    let is_torus = given().any(|word| word == "torus");
    let board = plain.board().clone().with_variant(Variant { piece, is_torus });
    let turns = given().filter_map(|word| word.parse().ok());
    let problem = turns.fold(Problem::new(board, plain.queens()), Problem::symmetric);
    let problem = if given().any(|word| word == "unique") { problem.unique() } else { problem };
    if words(&problem) != text {
        return Err(Error::input(format!("this release does not know the variant {text:?}")));
    }
    Ok(problem)
}

/// The first way in which a file's variant differs from ours.
pub(super) fn difference(theirs: &Problem, ours: &Problem) -> Option<String> {
    let [their_variant, our_variant] = [theirs, ours].map(|problem| problem.board().variant());
    if their_variant != our_variant {
        return Some(format!("it counts {their_variant}, not {our_variant}"));
    }
    let option = match theirs.turn() {
        Some(turn) if ours.turn() != Some(turn) => format!("with --symmetric {turn}"),
        None if ours.turn().is_some() => "without --symmetric".to_owned(),
        _ if theirs.is_unique() == ours.is_unique() => return None,
        _ => format!("{} --unique", if theirs.is_unique() { "with" } else { "without" }),
    };
    Some(format!("it is counted {option}"))
}
