//! The header's `variant` line: the rules, the turn, and whether maximal placements or classes are counted.

use crate::error::{Error, Result};
use crate::problem::{Piece, Problem, Regions, Surface};

const REGIONS: &str = "regions:";

/// As in `amazon torus regions:0,0/1,0 half-turn maximal unique`. A default has no word.
pub(super) fn words(problem: &Problem) -> String {
    let board = problem.board();
    let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let rows = |regions: &Regions| regions.rows().map(row).collect::<Vec<_>>().join("/");
    let words = [
        (board.piece() != Piece::Queen).then(|| board.piece().to_string()),
        (board.surface() != Surface::Plane).then(|| board.surface().to_string()),
        board.regions().map(|regions| format!("{REGIONS}{}", rows(regions))),
        problem.turn().map(|turn| turn.to_string()),
        problem.is_maximal().then(|| "maximal".to_owned()),
        problem.is_unique().then(|| "unique".to_owned()),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The variant of a `plain` problem that `text` names, in the very [`words`] that we would write.
pub(super) fn parse(text: &str, plain: Problem) -> Result<Problem> {
    let given = || text.split(' ');
    let piece = given().find_map(|word| word.parse().ok()).unwrap_or_default();
    let surface = given().find_map(|word| word.parse().ok()).unwrap_or_default();
    let mut board = plain.board().clone().with_piece(piece).with_surface(surface);
    if let Some(rows) = given().find_map(|word| word.strip_prefix(REGIONS)) {
        board = board.with_regions(Regions::new(rows.split('/').map(|row| row.split(',')))?)?;
    }
    let turns = given().filter_map(|word| word.parse().ok());
    let problem = turns.fold(Problem::new(board, plain.queens()), Problem::symmetric);
    let problem =
        plain.k().filter(|_| problem.is_unresolved()).into_iter().fold(problem, Problem::resolved);
    let problem = if given().any(|word| word == "maximal") { problem.maximal() } else { problem };
    let problem = if given().any(|word| word == "unique") { problem.unique() } else { problem };
    if words(&problem) != text {
        return Err(Error::input(format!("this release does not know the variant {text:?}")));
    }
    Ok(problem)
}

/// The first way in which a file's variant differs from ours.
pub(super) fn difference(theirs: &Problem, ours: &Problem) -> Option<String> {
    let [their_rules, our_rules] = [theirs, ours].map(|problem| problem.board().rules());
    if their_rules.to_string() != our_rules.to_string() {
        return Some(format!("it counts {their_rules}, not {our_rules}"));
    } else if their_rules != our_rules {
        return Some("it has other regions".into());
    }
    let option = match theirs.turn() {
        Some(turn) if ours.turn() != Some(turn) => format!("with --symmetric {turn}"),
        None if ours.turn().is_some() => "without --symmetric".to_owned(),
        _ if theirs.is_maximal() != ours.is_maximal() => {
            format!("{} --maximal", if theirs.is_maximal() { "with" } else { "without" })
        }
        _ if theirs.is_unique() == ours.is_unique() => return None,
        _ => format!("{} --unique", if theirs.is_unique() { "with" } else { "without" }),
    };
    Some(format!("it is counted {option}"))
}
