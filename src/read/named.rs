//! Squares and facts, of which one position may take many lines.

use std::io::Read;

use super::lines::Line;
use super::notation::squares::Named;
use super::notation::{Kind, facts};
use super::position::{Position, SquareList};
use super::scanner::Scanner;
use crate::error::Result;

/// A line with several squares is a position, unless a comma at its end leads on to the next line.
/// Lines with one each add up to a position.
pub(super) fn squares(scanner: &mut Scanner<impl Read>, first: &Line) -> Result<Named> {
    let is_alone = |line: &Line| line.words().nth(1).is_none();
    let has_comma = |line: &Line| line.text.trim_end().ends_with(',');
    let (mut named, in_column, mut leads_on) =
        (Named::at(first), is_alone(first), has_comma(first));
    named.add(first)?;
    while in_column || leads_on {
        let is_more = |kind, line: &Line| kind == Kind::Squares && (leads_on || is_alone(line));
        let Some((_, line)) = scanner.read_if(is_more)? else { break };
        leads_on = has_comma(&line);
        named.add(&line)?;
    }
    Ok(named)
}

/// One answer of a solver, or all the facts up to the next title or rule.
pub(super) fn facts(
    scanner: &mut Scanner<impl Read>,
    first: &Line,
    is_board: bool,
    is_torus: bool,
) -> Result<Position> {
    let mut listed = SquareList { is_block: true, ..SquareList::at(first) };
    facts::add(first, &mut listed, is_board, is_torus)?;
    let is_more = |kind, line: &Line| match kind {
        Kind::Facts => !facts::is_answer(line),
        // The blank line that ends a list has no number.
        Kind::Blank => line.number > 0,
        _ => kind == Kind::Comment,
    };
    let goes_on = !facts::is_answer(first);
    while goes_on && let Some((kind, line)) = scanner.read_if(is_more)? {
        if kind == Kind::Facts {
            facts::add(&line, &mut listed, is_board, is_torus)?;
        }
    }
    if is_board && listed.size.is_none() {
        Err(first.error(0, "the size is missing: add a fact such as board(8)."))
    } else if !is_board && listed.queens.is_empty() {
        Err(first.error(0, "there is no queen(row,column) among these facts"))
    } else {
        facts::finish(listed)
    }
}
