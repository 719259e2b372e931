//! One grid: where it ends, and whether its rows agree.

use std::io::Read;

use super::lines::{Line, Origin, line_error};
use super::notation::row::{self, EMPTY_CELLS, FILLERS, GridRow, Mark};
use super::notation::{Kind, is_heading};
use super::position::Grid;
use super::scanner::Scanner;
use super::words::{is_separator, words};
use crate::check::{Goal, Sides};
use crate::error::{Error, Result};

const CUT: &str =
    "this comment may stand in a grid or between two: add a blank line or a size line";
const SPACES: &str = "spaces seem to stand for free squares: write . for each";
const NOT_SQUARE: &str = "this diagram is not square, so its empty rows cannot be told from its \
    frame: write . for a free square";

/// A size that a grid must have, with the number of the line that gives it, if any does.
pub(super) type Size = (Sides, Option<u64>);

/// Reads the grid that starts with the row `first`, directly below the skipped line `above`.
///
/// A blank line ends it, unless its size promises more rows, or it is a solution with a blank line
/// below each row. So do a rule and a heading, which solvers print between their solutions; but a
/// rule below the first row of a framed diagram is a part of it, and so are the single rules after.
pub(super) fn read(
    scanner: &mut Scanner<impl Read>,
    first: &Line,
    above: Option<&Line>,
    size: Option<Size>,
    goal: &Goal,
) -> Result<Grid> {
    let mut drawing =
        Drawing { size, has_labels: has_labels(scanner, first)?, ..Drawing::default() };
    let is_framed = GridRow::of(&first.text, true).is_framed;
    // `cut` is a comment that stands between two rows.
    let (mut rules, mut after_rule, mut is_spaced, mut comment, mut cut) =
        (0, false, false, None, None);
    drawing.push(first)?;
    // An empty first row of `-` has passed for a rule.
    let spare = u64::from(above.is_some_and(|line| drawing.resembles(line, Kind::Rule, false)));
    while let Some((kind, line)) = scanner.read()? {
        let Grid { rows, cols, .. } = drawing.grid;
        // Without a size, a grid may be whole once it is square.
        let wanted = size.map_or(cols, |(sides, _)| sides.0);
        let is_full = rows >= wanted;
        is_spaced |= kind == Kind::Blank && line.number > 0 && rows == 1 && goal.fills(cols);
        let is_short = rows + spare < wanted && (size.is_some() || is_spaced);
        // An empty arm takes the line as a row, if only to report what is wrong with it.
        match kind {
            Kind::Row if is_divider(&line, cols, is_full) => break,
            Kind::Row => {}
            _ if drawing.resembles(&line, kind, is_full) => {}
            Kind::Rule if is_short && !is_framed => continue,
            Kind::Blank if is_short => continue,
            Kind::Rule if is_framed && !after_rule && (rows == 1 || rules > 0 || is_short) => {
                (rules, after_rule) = (rules + 1, true);
                continue;
            }
            Kind::Comment if !is_full => {
                comment = Some(line);
                continue;
            }
            Kind::Words if is_short || !(is_heading(&line) || size.is_some()) => {}
            Kind::Numbers if !is_full && line.size().is_none() => {}
            Kind::Unknown => {}
            _ => {
                scanner.put_back(kind, line);
                break;
            }
        }
        drawing.push(&line)?;
        (after_rule, cut) = (false, cut.or(comment.take()));
    }
    let is_full = drawing.grid.rows >= size.map_or(drawing.grid.cols, |(sides, _)| sides.0);
    if let Some(above) = above.filter(|line| drawing.resembles(line, Kind::of(line), is_full)) {
        drawing.push(above)?;
        drawing.grid.cells.rotate_right(drawing.grid.cols as usize);
    }
    let grid = Grid { line: first.number, ..drawing.grid };
    let is_sure = size.is_some() || grid.rows == grid.cols;
    let has = |glyph| grid.signs.iter().any(|sign| sign.glyph == glyph);
    let has_free =
        grid.signs.iter().any(|sign| !matches!(sign.mark, Ok(Mark::Queen | Mark::Blocked)));
    let has_filler = FILLERS.into_iter().any(has) && grid.signs.len() <= 2 && !has('.');
    let doubt = match (size, cut) {
        (Some(((rows, cols), line)), _) if rows != grid.rows => {
            let cause = format!("the size is {rows}x{cols}, but the grid has {} rows", grid.rows);
            return Err(line_error(line.unwrap_or(first.number), cause));
        }
        (_, Some(line)) if !is_sure => return Err(line.error(CUT)),
        _ if drawing.is_uneven && !has_free => SPACES,
        _ if !is_sure && (has_filler || (has(' ') && rules + 1 < grid.rows)) => NOT_SQUARE,
        _ => return Ok(grid),
    };
    Err(first.error(doubt))
}

/// Whether a blank line below a grid without a size may rather stand inside a larger one.
///
/// It may if the rows below are as wide, and make a square with these. Parts of a table from a
/// spreadsheet, and single rows, are in doubt whatever they add up to, unless each is square.
pub(super) fn may_go_on(
    scanner: &mut Scanner<impl Read>,
    grid: &Grid,
    is_table: bool,
) -> Result<bool> {
    let (mut below, mut index) = (0, 0);
    while (is_table || grid.rows < grid.cols) && below <= grid.cols && index <= 4 * grid.cols {
        match scanner.peek(index as usize)? {
            Some((Kind::Row, line)) if width(line) == grid.cols => below += 1,
            next => {
                let is_blank =
                    next.is_some_and(|(kind, line)| kind == Kind::Blank && line.number > 0);
                let are_square = below == grid.cols && grid.rows == grid.cols;
                if below > 0 && (grid.rows + below == grid.cols || is_table || grid.rows == 1) {
                    return Ok(!are_square);
                } else if !is_blank {
                    return Ok(false);
                }
            }
        }
        index += 1;
    }
    Ok(below > 0 && (is_table || grid.rows == 1))
}

/// Whether the rows have labels. A digit at the end of just one row is a cell, and may be a queen.
fn has_labels(scanner: &mut Scanner<impl Read>, first: &Line) -> Result<bool> {
    let Some(label) = GridRow::of(&first.text, true).label else { return Ok(false) };
    let skipped =
        scanner.peek(0)?.is_some_and(|(kind, _)| matches!(kind, Kind::Rule | Kind::Blank));
    let next =
        scanner.peek(skipped.into())?.and_then(|(_, next)| GridRow::of(&next.text, true).label);
    Ok(next.is_some_and(|next| next != label))
}

/// Whether a line of cells above a grid is no row of it. A line of `_` above a framed row is its
/// roof. A line of `#` belongs to a comment if it touches one or is a lone `#`, unless a row of
/// its own width follows.
pub(super) fn is_banner(
    scanner: &mut Scanner<impl Read>,
    line: &Line,
    after_comment: bool,
    may_be_last: bool,
) -> Result<bool> {
    let text = line.text.trim_matches(is_separator);
    if text.chars().all(|c| c == '_' || c == ' ') {
        return Ok(scanner.peek(0)?.is_some_and(|(kind, next)| {
            kind == Kind::Row && GridRow::of(&next.text, true).is_framed
        }));
    } else if line.origin != Origin::Whole || text.bytes().any(|byte| byte != b'#') {
        return Ok(false);
    }
    let (mut skipped, is_hash) = (0, |(_, next): (Kind, &Line)| next.text.trim() == "#");
    while skipped < 8 && text == "#" && scanner.peek(skipped)?.is_some_and(is_hash) {
        skipped += 1;
    }
    Ok(match scanner.peek(skipped)? {
        Some((Kind::Comment, _)) => true,
        Some((Kind::Row, next)) if width(next) == text.len() as u64 => false,
        Some((kind, next)) => {
            after_comment || (text == "#" && !kind.is_skipped() && next.size().is_none())
        }
        None => after_comment && may_be_last,
    })
}

/// How many cells a line has, as a row.
fn width(line: &Line) -> u64 {
    let mut cols = 0;
    let counted = GridRow::of(&line.text, true).cells(line, |_, _| {
        cols += 1;
        Ok(())
    });
    counted.map_or(0, |()| cols)
}

/// A lone `#` below a wider grid, or a much longer line of `*`, `#` or `_` below a whole one.
fn is_divider(line: &Line, cols: u64, is_full: bool) -> bool {
    let text = line.text.trim_matches(is_separator);
    let is_run = || ['*', '#', '_'].into_iter().any(|sign| text.chars().all(|c| c == sign));
    (text == "#" && cols > 1) || (is_full && text.len() as u64 > cols + 1 && is_run())
}

/// A grid with what its rows must have in common.
#[derive(Default)]
struct Drawing {
    grid: Grid,
    size: Option<Size>,
    has_labels: bool,
    /// Of the last row: its [margin](row::margin), and the place of its last cell.
    margin: usize,
    end: usize,
    /// Whether the rows end in different places.
    is_uneven: bool,
}

impl Drawing {
    /// Whether a line beside the grid is a row of it, though it looks like a title, a rule or numbers.
    ///
    /// An empty row of `-` or `0` has only signs of the grid. A row in signs that we do not know,
    /// such as `#OOO` or `B B B .`, has fewer different ones than a title of its width would.
    fn resembles(&self, line: &Line, kind: Kind, is_full: bool) -> bool {
        let is_word = |word: &str| word.chars().nth(1).is_some();
        let is_shaped = words(&line.text).nth(1).is_none() || !words(&line.text).any(is_word);
        let body = GridRow::of(&line.text, self.has_labels).body;
        let signs = || body.chars().filter(|&c| !is_separator(c) && !row::is_bar(c));
        if !is_shaped || line.origin != Origin::Whole || signs().count() as u64 != self.grid.cols {
            return false;
        }
        let mut unknown = Vec::from_iter(signs().filter(|&c| Mark::of(c).is_none()));
        unknown.sort_unstable();
        unknown.dedup();
        match kind {
            _ if signs().all(|c| self.grid.signs.iter().any(|sign| sign.glyph == c)) => !is_full,
            Kind::Words | Kind::Comment if !body.contains(char::is_numeric) => {
                unknown.len() == 1
                    || (!is_full && 2 * unknown.len() as u64 <= self.grid.cols.min(6))
            }
            _ => false,
        }
    }

    fn push(&mut self, line: &Line) -> Result<()> {
        let (row, grid) = (GridRow::of(&line.text, self.has_labels), &mut self.grid);
        let is_first = grid.rows == 0;
        let width = self.size.map(|(sides, _)| sides.1).or((!is_first).then_some(grid.cols));
        // `edge` is where a ragged row goes wrong: at its first cell too many, or after its last.
        let (mut cols, mut edge) = (0, 0);
        row.refuse_remark(line)?;
        row.cells(line, |offset, glyph| {
            cols += 1;
            if width.is_none_or(|width| cols <= width) {
                edge = (offset + glyph.len_utf8()).min(line.text.len());
            } else if width == Some(cols - 1) {
                edge = offset;
            }
            grid.push(glyph, |error| line.locate(offset, error))
        })?;
        let margin = if row.is_framed { 0 } else { row::margin(line)? };
        if let Some(width) = width.filter(|&width| width != cols) {
            let board = self.size.map(|((rows, cols), _)| format!("a {rows}x{cols} board"));
            let source = board.unwrap_or("the first row".into());
            let cause = format!("this row has {cols} cells, but {source} has {width}");
            return Err(line.locate(edge, Error::input(cause)));
        } else if !is_first && margin != self.margin {
            return Err(line.error(EMPTY_CELLS));
        }
        let end = line.text[..edge].chars().count();
        self.is_uneven |= !is_first && end != self.end;
        (grid.rows, grid.cols, self.margin, self.end) = (grid.rows + 1, cols, margin, end);
        Ok(())
    }
}
