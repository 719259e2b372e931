//! The facts of answer set programming, as in `board(6). block(1,2). queen(2,4).`, and the atoms
//! that clingo or DLV print as an answer.

use std::iter;

use crate::error::Result;
use crate::problem::Square;
use crate::read::lines::Line;
use crate::read::position::SquareList;
use crate::read::words::{Word, is_among, is_separator};

const QUEENS: [&str; 3] = ["queen", "queens", "q"];
const HOLES: [&str; 3] = ["block", "blocked", "hole"];
/// The largest number in any of these is the side, as in `board(8)` or `row(1..8)`.
const SIDES: [&str; 10] =
    ["board", "size", "n", "dim", "num", "number", "row", "col", "column", "d"];

/// The name and the arguments of each atom of a line. One whose bracket never closes ends them, and
/// is given as the error.
fn atoms(line: &Line) -> impl Iterator<Item = Result<(&str, &str), Word<'_>>> {
    let is_between = |c| is_separator(c) || matches!(c, '.' | '{' | '}' | '[' | ']' | ')');
    let mut rest = line.before_comment('%');
    iter::from_fn(move || {
        let text = std::mem::take(&mut rest).trim_start_matches(is_between);
        let name = text.split(|c| is_between(c) || c == '(').next().filter(|_| !text.is_empty())?;
        let (after, mut arguments) = (&text[name.len()..], "");
        match after.strip_prefix('(').map(|inside| inside.split_once(')')) {
            Some(None) => return Some(Err(line.word(text))),
            Some(Some(parts)) => (arguments, rest) = parts,
            None => rest = after,
        }
        Some(Ok((name, arguments)))
    })
}

pub fn fits(line: &Line) -> bool {
    // A solver may print any atoms before the queens, but a title is no list of facts.
    let counts = |(index, (name, arguments)): (usize, (&str, &str))| {
        let is_known = [&QUEENS[..], &HOLES, &SIDES].iter().any(|names| is_among(name, names));
        let is_fact = match index {
            0 => is_known || name.starts_with(char::is_alphabetic) && has_full_stop(line),
            _ => is_known && arguments.contains(','),
        };
        is_fact && arguments.trim_start().starts_with(|c: char| c.is_ascii_digit())
    };
    line.text.contains('(') && atoms(line).flatten().enumerate().any(counts)
}

fn has_full_stop(line: &Line) -> bool {
    line.before_comment('%').trim_end_matches(is_separator).ends_with('.')
}

/// Whether the line is a whole answer. Facts, which end in a full stop, add up over many lines.
pub fn is_answer(line: &Line) -> bool {
    !has_full_stop(line) && atoms(line).nth(1).is_some()
}

/// Adds the line's facts to `listed`, with their numbers as written.
///
/// A fact that is not known is an error on a board, where it may be meant to block a square.
/// Beside a placement it is skipped, since solvers print their helper atoms too.
pub fn add(line: &Line, listed: &mut SquareList, is_board: bool) -> Result<()> {
    let unclosed = |it: Word| it.error(format!("expected a fact such as queen(1,2), not {it}"));
    let number = |text: &str| {
        let word = line.word(text.trim());
        word.by(word).map(|board| board.rows())
    };
    let square = |(row, col)| number(row).and_then(|row| Ok(Square::new(row, number(col)?)));
    for atom in atoms(line) {
        let (name, arguments) = atom.map_err(unclosed)?;
        match arguments.split_once(',') {
            Some(pair) if is_among(name, &QUEENS) => listed.push(square(pair)?),
            Some(pair) if is_board && is_among(name, &HOLES) => listed.blocked.push(square(pair)?),
            None if is_among(name, &SIDES) && !arguments.is_empty() => {
                let side = number(arguments.rsplit("..").next().unwrap_or(arguments))?;
                listed.size = listed.size.max(Some((side, side)));
            }
            _ if !is_board && (arguments.is_empty() || !is_among(name, &QUEENS)) => {}
            _ => {
                let known = "give board(n), block(row,column) or queen(row,column)";
                let name = line.word(name);
                return Err(name.error(format!("this fact about {name} is unknown: {known}")));
            }
        }
    }
    Ok(())
}
