//! One grid: where it ends, and whether its rows agree.

use std::io::Read;

use super::lines::{Line, Origin};
use super::notation::row::{self, EMPTY_CELLS, GridRow, Mark};
use super::notation::{Kind, is_heading};
use super::position::{Grid, Size};
use super::scanner::Scanner;
use super::words::is_separator;
use crate::error::Result;

const CUT: &str =
    "this comment may stand in a grid or between two: add a blank line or a size line";
const NOT_SQUARE: &str = "this diagram is not square, so its empty rows cannot be told from its \
    frame: write . for a free square";

/// Reads the grid that starts with the row `first`.
///
/// A blank line ends it, unless a size line promises more rows. So do a rule and a heading, which
/// solvers print between their solutions; but a rule below the first row of a framed diagram
/// is a part of the drawing, and so are the single rules after it.
pub(super) fn read(
    scanner: &mut Scanner<impl Read>,
    first: Line,
    size: Option<&Size>,
) -> Result<Grid> {
    let row = GridRow::of(&first.text);
    let mut drawing =
        Drawing { rows: GridBuilder::new(size), filler: row.filler(), ..Drawing::default() };
    let (is_framed, mut rules, mut after_rule, mut comment) = (row.is_framed, 0, false, None);
    // Whether a comment stands between two rows.
    let mut cut = None;
    drawing.push(&first)?;
    while let Some((kind, line)) = scanner.read()? {
        let Grid { rows, cols, .. } = drawing.rows.grid;
        // Without a size line, a grid may be whole once it is square.
        let is_full = rows >= size.map_or(cols, |size| size.rows);
        let is_short = size.is_some() && !is_full;
        // An empty row of `-` or `0` looks like a rule, or like numbers.
        let is_filled =
            !is_full && drawing.filler.is_some() && width(&line, drawing.filler) == Some(cols);
        // An empty arm takes the line as a row, if only to report what is wrong with it.
        match kind {
            _ if is_filled => {}
            Kind::Row if is_divider(&line, cols, is_full) => break,
            Kind::Row => {}
            Kind::Blank | Kind::Rule if is_short && !is_framed => continue,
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
    let Drawing { rows, filler, label, is_uneven, .. } = drawing;
    let grid = rows.finish()?;
    let is_sure = size.is_some() || grid.rows == grid.cols;
    let has_free = [Mark::Dot, Mark::Free, Mark::Star, Mark::Dark, Mark::Blank]
        .into_iter()
        .any(|mark| grid.has(mark));
    let doubt = match cut {
        Some(line) if !is_sure => return Err(line.error(0, CUT)),
        _ if is_uneven && !has_free => "spaces seem to stand for free squares: write . for each",
        _ if label.is_some() && grid.rows == 1 => "a number or a letter is not a cell",
        _ if !is_sure && (filler.is_some() || (grid.has(Mark::Blank) && rules + 1 < grid.rows)) => {
            NOT_SQUARE
        }
        _ => return Ok(grid),
    };
    Err(first.error(0, doubt))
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
        return Ok(scanner
            .peek(0)?
            .is_some_and(|(kind, next)| kind == Kind::Row && GridRow::of(&next.text).is_framed));
    } else if line.origin != Origin::Whole || text.bytes().any(|byte| byte != b'#') {
        return Ok(false);
    }
    let mut skipped = 0;
    while skipped < 8
        && text == "#"
        && scanner.peek(skipped)?.is_some_and(|(_, next)| next.text.trim() == "#")
    {
        skipped += 1;
    }
    Ok(match scanner.peek(skipped)? {
        Some((Kind::Comment, _)) => true,
        Some((Kind::Row, next)) if width(next, None) == Some(text.len() as u64) => false,
        Some((kind, next)) => {
            after_comment || (text == "#" && !kind.is_skipped() && next.size().is_none())
        }
        None => after_comment && may_be_last,
    })
}

/// How many cells a line has, if it is a row.
fn width(line: &Line, filler: Option<char>) -> Option<u64> {
    let mut cols = 0;
    GridRow::of(&line.text).cells(line, filler, |_, _| cols += 1).ok().map(|()| cols)
}

/// A lone `#` below a wider grid, or a much longer line of `*`, `#` or `_` below a whole one.
fn is_divider(line: &Line, cols: u64, is_full: bool) -> bool {
    let text = line.text.trim_matches(is_separator);
    let is_run = || ['*', '#', '_'].into_iter().any(|sign| text.chars().all(|c| c == sign));
    (text == "#" && cols > 1) || (is_full && text.len() as u64 > cols + 1 && is_run())
}

/// Rows of marks that must all be as wide as the first, or as the size line says.
#[derive(Default)]
pub(super) struct GridBuilder<'a> {
    pub grid: Grid,
    size: Option<&'a Size>,
    /// The cells so far in this row.
    cols: u64,
    /// Where the row goes wrong if it is ragged: at its first cell too many, or at its last.
    edge: usize,
}

impl<'a> GridBuilder<'a> {
    pub fn new(size: Option<&'a Size>) -> Self {
        Self { size, ..Self::default() }
    }

    fn width(&self) -> Option<u64> {
        self.size.map(|size| size.cols).or((self.grid.rows > 0).then_some(self.grid.cols))
    }

    /// Adds the cell at a byte offset into its line.
    #[inline]
    pub fn push(&mut self, offset: usize, mark: Mark) {
        self.grid.push(mark);
        if self.width().is_none_or(|width| self.cols <= width) {
            self.edge = offset;
        }
        self.cols += 1;
    }

    pub fn end_row(&mut self, line: &Line) -> Result<()> {
        let cols = std::mem::take(&mut self.cols);
        if let Some(width) = self.width().filter(|&width| width != cols) {
            let last = line.text.get(self.edge..).and_then(|rest| rest.chars().next());
            let edge =
                last.map_or(0, |last| self.edge + if cols < width { last.len_utf8() } else { 0 });
            let source =
                if self.size.is_some() { "the size line gives" } else { "the first row has" };
            return Err(
                line.error(edge, format!("this row has {cols} cells, but {source} {width}"))
            );
        }
        (self.grid.rows, self.grid.cols) = (self.grid.rows + 1, cols);
        Ok(())
    }

    pub fn finish(self) -> Result<Grid> {
        match self.size.filter(|size| size.rows != self.grid.rows) {
            Some(Size { line, rows, .. }) => Err(line.error(
                0,
                format!("the size line gives {rows} rows, but the grid has {}", self.grid.rows),
            )),
            None => Ok(self.grid),
        }
    }
}

/// A grid with what its rows must have in common.
#[derive(Default)]
struct Drawing<'a> {
    rows: GridBuilder<'a>,
    filler: Option<char>,
    /// Of the last row: its label, its [margin](row::margin), and the offset of its last cell.
    label: Option<String>,
    margin: usize,
    end: usize,
    /// Whether the rows end in different places.
    is_uneven: bool,
}

impl Drawing<'_> {
    fn push(&mut self, line: &Line) -> Result<()> {
        let (row, is_first) = (GridRow::of(&line.text), self.rows.grid.rows == 0);
        // A label is a typo unless every row has one of its own.
        let is_typo = row.label.is_some() != self.label.is_some()
            || (row.label.is_some() && row.label == self.label.as_deref());
        if !is_first && is_typo {
            let place = row.label.map_or(0, |label| line.word(label).offset);
            return Err(line.error(
                place,
                "a number or a letter is not a cell, unless each row has its own as a label",
            ));
        }
        row.cells(line, self.filler, |offset, mark| self.rows.push(offset, mark))?;
        let margin = if row.is_framed { 0 } else { row::margin(line)? };
        self.rows.end_row(line)?;
        if !is_first && margin != self.margin {
            return Err(line.error(0, EMPTY_CELLS));
        }
        let end = line.text.get(..self.rows.edge).map_or(0, |text| text.chars().count());
        self.is_uneven |= !is_first && end != self.end;
        (self.label, self.margin, self.end) = (row.label.map(str::to_owned), margin, end);
        Ok(())
    }
}
