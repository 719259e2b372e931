//! From the rows of one placement to its position. A number that has no use is an error.

use std::io::Read;

use rustc_hash::FxHashSet;

use super::cursor::{Cursor, Reading};
use super::form::{Form, Layout};
use super::table::{Row, Shape, Table};
use super::told::Numbers;
use crate::check::Goal;
use crate::error::Result;
use crate::problem::Square;
use crate::read::notation::row::Mark;
use crate::read::position::{BLANK_INSIDE, Grid, Position, SquareList};

/// How many lines of a block are searched for signs that it is wrapped.
const MAX_WRAPPED: usize = 64;
const WRAPPED: &str = "these lines may be one placement, wrapped: if so, put its size above them";

impl Reading {
    /// The next position, or `None` where the table ends.
    pub fn read(&mut self, table: &mut Table<impl Read>, goal: &Goal) -> Result<Option<Position>> {
        let layout = self.form.layout;
        let mut cursor = Cursor { reading: self, table, goal, line: 0, size: None };
        if !cursor.start()? {
            return Ok(None);
        }
        let position = match layout {
            Layout::Matrix | Layout::FlatMatrix => Position::Grid(matrix(&mut cursor)?),
            Layout::Pairs | Layout::FlatPairs => pairs(&mut cursor)?.finish()?,
            Layout::Columns | Layout::Wrapped | Layout::Digits => columns(&mut cursor)?.finish()?,
        };
        (self.count, self.is_in_block) = (self.count + 1, true);
        Ok(Some(position))
    }
}

/// Whether so many queens make a line of side x side cells a whole matrix, and no row of one.
pub fn is_crowded(queens: u64, side: u64) -> bool {
    queens >= 3 && queens + 1 >= side
}

fn matrix(cursor: &mut Cursor<impl Read>) -> Result<Grid> {
    let Form { layout, told, is_labelled, .. } = cursor.reading.form;
    let glyphs = match told {
        Some(Numbers::Free) => ['#', '.'],
        Some(Numbers::Blocked) => ['.', '#'],
        _ => ['.', 'Q'],
    };
    let mut grid = Grid { line: cursor.line, ..Grid::default() };
    matrix_row(cursor, &mut grid, glyphs)?;
    let (len, side) = (grid.cols, grid.cols.isqrt());
    let queens = grid.count(Mark::Queen);
    let may_fold = cursor.size.is_none() && side > 2 && side * side == len;
    if layout == Layout::FlatMatrix {
        let is_folded = may_fold && (queens > 1 || cursor.reading.count > 0);
        let size =
            cursor.size.filter(|&(rows, cols)| rows > 1 && rows.checked_mul(cols) == Some(len));
        let Some((rows, cols)) = size.or(is_folded.then_some((side, side))) else {
            return cursor.fault(format!("these {len} cells are no whole matrix"));
        };
        return cursor.admit(rows.min(cols)).map(|()| Grid { rows, cols, ..grid });
    }
    let (rows, cols) = cursor.size.unwrap_or((len, len));
    cursor.admit(rows.min(cols))?;
    if len != cols || len < 3 * u64::from(is_labelled) || (may_fold && is_crowded(queens, side)) {
        return cursor.fault(format!("these {len} cells are no row of a {rows}x{cols} matrix"));
    }
    // With neither a size nor n queens to go by, a matrix goes on to the end of its block.
    let is_open = cursor.size.is_none() && !cursor.goal.fills(len);
    while is_open || grid.rows < rows {
        let is_blank = !(is_open && grid.rows == cols) && cursor.is_at_blank()?;
        let is_size = |row: Row| row.lone().is_some() && row.len(true) != cols;
        if is_open && is_blank && cursor.peek(1)?.is_some_and(|row| row.len(true) == cols) {
            return cursor.fault(BLANK_INSIDE);
        } else if is_open && grid.rows == cols && cursor.peek(0)?.is_some_and(is_size) {
            break;
        }
        cursor.reading.at += usize::from(is_blank && !is_open);
        if !matrix_row(cursor, &mut grid, glyphs)? {
            break;
        }
    }
    if grid.rows < if is_open { 1 + u64::from(may_fold && queens > 1) } else { rows } {
        return cursor.fault(format!("this matrix has {} rows of {rows}", grid.rows));
    }
    Ok(grid)
}

/// Adds the next row to the grid, if there is one. `glyphs` stand for 0 and 1.
fn matrix_row(cursor: &mut Cursor<impl Read>, grid: &mut Grid, glyphs: [char; 2]) -> Result<bool> {
    let Some(row) = cursor.take()? else { return Ok(false) };
    for cell in row.numbers(true) {
        let bit = cell.filter(|&bit| bit < 2).ok_or_else(|| row.error("a matrix has only 0 and 1"));
        grid.push(glyphs[bit? as usize], |error| error)?;
    }
    let (len, cols) = (row.len(true), grid.cols);
    if grid.rows > 0 && len != cols {
        return Err(row.error(format!("this row has {len} cells, but the first row has {cols}")));
    }
    (grid.rows, grid.cols) = (grid.rows + 1, len);
    Ok(true)
}

fn pairs(cursor: &mut Cursor<impl Read>) -> Result<SquareList> {
    let (Form { layout, base, is_labelled, told, .. }, size) = (cursor.reading.form, cursor.size);
    let mut listed = SquareList { size, ..SquareList::at(cursor.line) };
    let (mut rows, mut side) =
        (FxHashSet::default(), size.map_or(0, |(rows, cols)| rows.min(cols)));
    let is_flat = layout == Layout::FlatPairs;
    while let Some(row) = cursor.take()? {
        let (len, mut numbers) = (row.len(false), row.numbers(false));
        if len % 2 == 1 || is_flat == (len == 2) {
            return Err(row.error(format!("a pair is two numbers, but this line has {len}")));
        }
        for _ in 0..len / 2 {
            let mut index = || numbers.next().flatten()?.checked_sub(base);
            let square = index().zip(index());
            let (down, across) =
                square.ok_or_else(|| row.error(format!("these pairs count from {base}")))?;
            listed.push(Square::new(down, across));
            listed.is_whole()?;
            rows.insert(down);
            side = side.max(if size.is_none() { down.max(across).saturating_add(1) } else { 0 });
        }
        drop(numbers);
        cursor.admit(side)?;
        if is_flat || !has_more_pairs(cursor, side, listed.queens.len(), &rows)? {
            break;
        }
    }
    let count = listed.queens.len() as u64;
    let is_solution = || count == side && side >= 4 && listed.is_distinct();
    // Any two numbers are a pair on some board, so it takes more than half of a solution.
    let is_vouched =
        size.is_some() || told.is_some() || cursor.reading.is_shown || 2 * count > side;
    if count <= 2 * u64::from(is_labelled) || !is_vouched || (is_flat && !is_solution()) {
        return cursor.fault("these are not the pairs of a placement");
    }
    Ok(listed)
}

/// Whether more pairs belong to the `count` so far, which are on `rows` of a board of this `side`.
///
/// A block is one placement, with two exceptions for solutions. One that is whole ends where as
/// many pairs follow on the same rows. One that is not goes on past a blank line, if the pairs
/// below are all on other rows.
fn has_more_pairs(
    cursor: &mut Cursor<impl Read>,
    side: u64,
    count: usize,
    rows: &FxHashSet<u64>,
) -> Result<bool> {
    let Form { base, is_labelled, told, .. } = cursor.reading.form;
    let is_on_used_row = |row: Row| {
        let (row, _) = if is_labelled { row.split_label()?.1 } else { row }.pair()?;
        Some(rows.contains(&row.wrapping_sub(base)))
    };
    // The first pairs of a large solution may be a whole one of up to three queens.
    let n = if cursor.size.is_some() { side } else { side.max(4) } as usize;
    let (wants_n, mut ahead) = (cursor.goal.fills(side), 0);
    let Some(next) = cursor.peek(0)?.filter(|row| row.lone().is_none()) else { return Ok(false) };
    if next.shape != Shape::Blank {
        let is_whole = wants_n && count == n && rows.len() == n;
        while is_whole && ahead < n && cursor.peek(ahead)?.and_then(is_on_used_row) == Some(true) {
            ahead += 1;
        }
        return Ok(!is_whole || ahead < n);
    }
    let may_go_on = wants_n && count < n && cursor.is_at_blank()?;
    while may_go_on && cursor.peek(ahead + 1)?.and_then(is_on_used_row) == Some(false) {
        ahead += 1;
    }
    let goes_on = ahead > 0 && cursor.peek(ahead + 1)?.and_then(is_on_used_row).is_none();
    // Two blocks of two lines may as well be wrapped columns.
    if goes_on && (count, ahead) == (2, 2) && cursor.size.is_none() && told.is_none() {
        return cursor.fault(WRAPPED);
    }
    cursor.reading.at += usize::from(goes_on);
    Ok(goes_on)
}

/// Refuses a block of lines with a column that fits only if they are one placement. Its first line
/// would otherwise get a verdict: `2 4 1 3` above `8 6 6 5` is no solution.
fn refuse_wrapped(cursor: &mut Cursor<impl Read>) -> Result<()> {
    let Reading { at, count, is_in_block, form, .. } = *cursor.reading;
    let (mut total, mut widest) = (0, None);
    for index in (at..at + MAX_WRAPPED).take_while(|_| !is_in_block && !form.is_labelled) {
        let is_part = |row: &Row| index == at || row.shape == Shape::Plain;
        let Some(row) = cursor.table.arrived(index).filter(is_part) else { break };
        let (len, highest) = (row.len(false), row.numbers(false).flatten().max().unwrap_or(0));
        total += len;
        let is_total = row.lone() == Some(count + (index - at) as u64);
        widest = widest.or((highest > len && !is_total).then_some(highest));
        if index > at && widest.is_some_and(|highest| highest <= total) {
            cursor.reading.at = index;
            return cursor.fault(WRAPPED);
        }
    }
    Ok(())
}

fn columns(cursor: &mut Cursor<impl Read>) -> Result<SquareList> {
    let (Form { layout, base, told, .. }, size) = (cursor.reading.form, cursor.size);
    let (is_digits, is_wrapped) = (layout == Layout::Digits, layout == Layout::Wrapped);
    if layout == Layout::Columns && size.is_none() {
        refuse_wrapped(cursor)?;
    }
    let (mut listed, mut rows) = (SquareList::at(cursor.line), 0);
    // For wrapped lines: the columns so far, the side that they need, and whether each is alone.
    let (mut used, mut side, mut are_alone) = (FxHashSet::default(), 3, false);
    while let Some(row) = cursor.take()? {
        let len = row.text.len() as u64;
        let is_run =
            || !row.text.contains(' ') && (told.is_some() || (2..=10 - base).contains(&len));
        if is_digits && !is_run() && (told.is_none() || len >= 2 * row.len(false)) {
            return Err(row.error("expected one run of digits, with one for each row"));
        }
        are_alone |= is_wrapped && rows == 0 && row.len(false) == 1;
        listed.queens.reserve(row.text.len().min(64));
        for number in row.numbers(is_digits) {
            let col = number.and_then(|number| number.checked_sub(base));
            // Lines of two numbers, with a 0 among them, are rather pairs from 0.
            let may_be_pairs = || col.is_none() && rows == 0 && row.pair().is_some();
            if is_wrapped && (size.is_none() && !used.insert(col) || may_be_pairs()) {
                return Err(row.error(WRAPPED));
            } else if let Some(col) = col {
                side = side.max(col.saturating_add(1));
                listed.push(Square::new(rows, col));
            } else if told == Some(Numbers::Digits) {
                return Err(row.error("--as digits counts from 1, and --as digits0 from 0"));
            } else if number.is_none() && base == 1 {
                return Err(row.error("\"-1\" is no column where they count from 1"));
            }
            rows += 1;
        }
        let Reading { at, size: own, .. } = *cursor.reading;
        let is_new =
            |row: Row| row.numbers(false).flatten().all(|it| !used.contains(&it.checked_sub(base)));
        let goes_on = match if is_wrapped { size } else { own } {
            Some(size) => rows < size.0 && !is_digits,
            None => is_wrapped && (rows < side || cursor.table.arrived(at).is_some_and(is_new)),
        };
        // A lone number is a size above longer lines, and a lone 0 below them ends the file.
        let is_like = |row: Row| if are_alone { row.len(false) == 1 } else { row.text != "0" };
        let is_part = |row: Row| row.shape == Shape::Plain && (!is_wrapped || is_like(row));
        if !goes_on || !cursor.peek(0)?.is_some_and(is_part) {
            break;
        }
    }
    let (Reading { height, count, at, .. }, (wanted, cols)) =
        (*cursor.reading, size.unwrap_or((rows, rows)));
    // One line is not wrapped, and two lines of two may as well be pairs.
    let mut is_in_doubt = || match height {
        1 => count == 0 || size.is_none() && cursor.table.arrived(at).is_some(),
        _ => size.is_none() && (height, rows) == (2, 4),
    };
    if is_wrapped && is_in_doubt() {
        return cursor.fault(WRAPPED);
    } else if rows != wanted || rows == 0 {
        let cause = format!("these numbers give {rows} rows, but the board is {wanted}x{cols}");
        return cursor.fault(cause);
    }
    cursor.admit(rows.min(cols)).map(|()| SquareList { size: Some((rows, cols)), ..listed })
}
