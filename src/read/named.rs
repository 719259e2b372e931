//! Squares and facts, of which one position may take many lines.

use std::io::Read;

use rustc_hash::FxHashSet;

use super::lines::{Line, line_error};
use super::notation::{Kind, facts, square_name};
use super::position::{Position, SquareList};
use super::scanner::Scanner;
use crate::check::{Goal, Sides};
use crate::error::Result;
use crate::problem::Square;

/// Adds lines of `kind` to `listed`, from `first` on, as long as the placement goes on.
///
/// It does where `leads_on` says so of two lines. A solution that still lacks queens also goes on,
/// even past a blank line, with a line whose queens are all on new rows.
fn gather(
    scanner: &mut Scanner<impl Read>,
    (kind, first): (Kind, Line),
    size: Option<Sides>,
    goal: &Goal,
    leads_on: impl Fn(&Line, Option<&Line>) -> bool,
    add: impl Fn(&Line, &mut SquareList) -> Result<()>,
) -> Result<SquareList> {
    let (mut listed, mut line) = (SquareList::at(first.number), first);
    let (mut rows, mut span) = (FxHashSet::default(), size.map_or(4, |size| size.0));
    loop {
        let before = listed.queens.len();
        add(&line, &mut listed)?;
        for queen in &listed.queens[before..] {
            span = span.max(queen.row()).max(queen.col());
            rows.insert(queen.row());
        }
        let is_short = goal.fills(1) && (listed.queens.len() as u64) < span;
        if !is_short && !leads_on(&line, None) {
            return Ok(listed);
        }
        // The blank line that ends a list has no number.
        let is_passed =
            |kind, line: &Line| kind == Kind::Comment || (kind == Kind::Blank && line.number > 0);
        let mut has_gap = false;
        while let Some(passed) = scanner.read_if(is_passed)? {
            has_gap |= kind == Kind::Squares && Kind::of(&passed) == Kind::Blank;
        }
        let is_more = |next_kind, next: &Line| {
            let mut more = SquareList::default();
            let mut is_new = || {
                add(next, &mut more).is_ok()
                    && more.queens.iter().all(|queen| !rows.contains(&queen.row()))
            };
            next_kind == kind
                && ((!has_gap && leads_on(&line, Some(next))) || (is_short && is_new()))
        };
        let Some(next) = scanner.read_if(is_more)? else { return Ok(listed) };
        line = next;
    }
}

/// A line with several squares is a position, unless a comma at its end leads on to the next line.
/// Lines with one each add up to a position. Without a `size`, it is on the least board for it.
pub(super) fn squares(
    scanner: &mut Scanner<impl Read>,
    first: Line,
    size: Option<Sides>,
    goal: &Goal,
) -> Result<Position> {
    let is_chess =
        first.words().find_map(|word| square_name(word.text)).is_some_and(|it| it.is_chess);
    let is_alone = |line: &Line| line.exactly::<1>().is_some();
    let leads_on = |line: &Line, next: Option<&Line>| {
        line.text.trim_end().ends_with(',') || (is_alone(line) && next.is_none_or(is_alone))
    };
    let add = |line: &Line, listed: &mut SquareList| {
        line.words().try_for_each(|word| {
            let example = if is_chess { "b4" } else { "r5c2" };
            let unknown = || word.error(format!("{word} is not a square such as {example}"));
            let name = square_name(word.text).filter(|name| name.is_chess == is_chess);
            let square = name.ok_or_else(unknown)?.square;
            // From 1, as facts have them.
            listed.push(Square::new(square.row() + 1, square.col() + 1));
            Ok(())
        })
    };
    let mut listed = gather(scanner, (Kind::Squares, first), size, goal, leads_on, add)?;
    let (rows, cols) = size.unwrap_or((listed.span() - 1, listed.span() - 1));
    for queen in &mut listed.queens {
        let off = || format!("rank {} is off the {rows}x{cols} board", queen.row());
        let row = if is_chess { rows.checked_sub(queen.row()) } else { Some(queen.row() - 1) };
        *queen = Square::new(row.ok_or_else(|| line_error(listed.line, off()))?, queen.col() - 1);
    }
    SquareList { size, ..listed }.finish()
}

/// One answer of a solver, or all the facts up to the next title or rule.
///
/// Facts count from 1, but a file of placements counts from 0 once it names a row or a column 0.
/// `base` keeps that.
pub(super) fn facts(
    scanner: &mut Scanner<impl Read>,
    first: Line,
    size: Option<Sides>,
    goal: &Goal,
    base: &mut u64,
    is_board: bool,
) -> Result<Position> {
    let leads_on = |line: &Line, next: Option<&Line>| {
        !facts::is_answer(line) && !next.is_some_and(facts::is_answer)
    };
    let add = |line: &Line, listed: &mut SquareList| facts::add(line, listed, is_board);
    let mut listed = gather(scanner, (Kind::Facts, first), size, goal, leads_on, add)?;
    let fault = |cause| Err(line_error(listed.line, cause));
    let has_zero =
        listed.queens.iter().chain(&listed.blocked).any(|it| it.row().min(it.col()) == 0);
    if is_board && listed.size.is_none() {
        return fault("the size is missing: add a fact such as board(8).");
    } else if is_board && has_zero {
        return fault("a fact names row or column 0, but facts count from 1");
    } else if !is_board && listed.queens.is_empty() {
        return fault("there is no queen(row,column) among these facts");
    }
    *base *= u64::from(!has_zero);
    // A fact that is stated twice is one fact.
    listed.is_whole()?;
    listed.queens.sort_unstable();
    listed.queens.dedup();
    for square in listed.queens.iter_mut().chain(&mut listed.blocked) {
        *square = Square::new(square.row() - *base, square.col() - *base);
    }
    // Beside an answer, `row(0..7)` or a few of the `row(1)` to `row(8)` only bound the side.
    let least = if is_board { 0 } else { listed.span() };
    let own = listed.size.map(|(side, _)| (side.max(least), side.max(least)));
    SquareList { size: own.or(size), ..listed }.finish()
}
