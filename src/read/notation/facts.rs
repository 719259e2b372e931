//! The facts of answer set programming, as in `board(6). block(1,2). queen(2,4).`, and the atoms
//! that clingo or DLV print as an answer.

use std::iter;

use crate::error::{Error, Result};
use crate::problem::{Board, Square};
use crate::read::lines::Line;
use crate::read::position::{Position, SquareList};
use crate::read::words::{Word, is_separator};

const QUEENS: [&str; 3] = ["queen", "queens", "q"];
const HOLES: [&str; 3] = ["block", "blocked", "hole"];
/// The largest number in any of these is the side, as in `board(8)` or `row(1..8)`.
const SIDES: [&str; 10] =
    ["board", "size", "n", "dim", "num", "number", "row", "col", "column", "d"];

/// `name(arguments)`
struct Atom<'a> {
    name: Word<'a>,
    arguments: &'a str,
}

impl Atom<'_> {
    fn is_in(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.name.is(name))
    }
}

/// The atoms of a line. Anything else ends them, and is given as the error.
fn atoms(line: &Line) -> impl Iterator<Item = Result<Atom<'_>, Word<'_>>> {
    let mut rest = line.before_comment('%');
    iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| is_separator(c) || matches!(c, '.' | '{' | '}'));
        let text = std::mem::take(&mut rest);
        let (name, after) = text
            .split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
        match after.strip_prefix('(').and_then(|after| after.split_once(')')) {
            Some((arguments, after)) if !name.is_empty() => {
                rest = after;
                Some(Ok(Atom { name: line.word(name), arguments }))
            }
            _ => (!text.is_empty()).then(|| Err(line.word(text))),
        }
    })
}

pub fn fits(line: &Line) -> bool {
    let is_ground =
        |atom: &Atom| atom.arguments.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let is_known = |atom: &Atom| atom.is_in(&QUEENS) || atom.is_in(&HOLES) || atom.is_in(&SIDES);
    line.text.contains('(')
        && atoms(line)
            .flatten()
            .any(|atom| is_ground(&atom) && (is_known(&atom) || has_full_stop(line)))
}

fn has_full_stop(line: &Line) -> bool {
    line.before_comment('%').trim_end_matches(is_separator).ends_with('.')
}

/// Whether the line is a whole answer. Facts, which end in a full stop, add up over many lines.
pub fn is_answer(line: &Line) -> bool {
    !has_full_stop(line) && atoms(line).nth(1).is_some()
}

/// Adds the line's facts to `listed`, with their numbers as written. On a board, a fact that is
/// not known might be a hole, and so is an error; it cannot change who attacks whom. The side can,
/// on a torus.
pub fn add(line: &Line, listed: &mut SquareList, is_board: bool, is_torus: bool) -> Result<()> {
    for atom in atoms(line) {
        let atom = atom.map_err(|rest| {
            rest.error(format_args!("expected a fact such as queen(1,2), not {rest}"))
        })?;
        let number = |text| {
            let word = line.word(str::trim(text));
            let number = word.number()?;
            Board::new(number, 1).map(|_| number).map_err(|error| word.locate(error))
        };
        match atom.arguments.split_once(',') {
            Some((row, col)) if atom.is_in(&QUEENS) => {
                listed.queens.push(Square::new(number(row)?, number(col)?))
            }
            Some((row, col)) if is_board && atom.is_in(&HOLES) => {
                listed.blocked.push(Square::new(number(row)?, number(col)?))
            }
            None if (is_board || is_torus) && atom.is_in(&SIDES) => {
                let side = number(atom.arguments.rsplit("..").next().unwrap_or(atom.arguments))?;
                listed.size = listed.size.max(Some((side, side)));
            }
            _ if !is_board => {}
            _ => {
                let known = "give board(n), block(row,column) or queen(row,column)";
                return Err(atom
                    .name
                    .error(format_args!("this fact about {} is unknown: {known}", atom.name)));
            }
        }
    }
    Ok(())
}

/// A fact that is stated twice is one fact.
pub fn finish(mut listed: SquareList) -> Result<Position> {
    listed.queens.sort_unstable();
    listed.queens.dedup();
    let has_zero = listed
        .queens
        .iter()
        .chain(&listed.blocked)
        .any(|square| square.row() == 0 || square.col() == 0);
    if has_zero && listed.size.is_some() {
        return Err(
            listed.locate(Error::input("a fact names row or column 0, but facts count from 1"))
        );
    }
    listed.count_from_one_unless_zero();
    listed.finish()
}
