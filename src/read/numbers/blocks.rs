//! The notations in which a position takes several lines of numbers.

use std::io::Read;

use super::{Numbers, signs};
use crate::error::Result;
use crate::problem::Square;
use crate::read::grid::GridBuilder;
use crate::read::lines::Line;
use crate::read::notation::Kind;
use crate::read::notation::row::Mark;
use crate::read::position::{Grid, Size, SquareList};
use crate::read::scanner::Scanner;
use crate::read::words::{Word, is_digits};

/// The cells of a row of a matrix, which may touch.
pub fn cells(line: &Line) -> impl Iterator<Item = Word<'_>> {
    let is_run = line.words().nth(1).is_none() && line.words().all(|word| is_digits(word.text));
    let whole = line.words().filter(move |_| !is_run);
    whole.chain(line.words().filter(move |_| is_run).flat_map(|word| signs(line, word)))
}

pub fn pair(line: &Line) -> Option<[Word<'_>; 2]> {
    let mut words = line.words();
    Some([words.next()?, words.next()?]).filter(|_| words.next().is_none())
}

fn pair_or_error(line: &Line) -> Result<[Word<'_>; 2]> {
    let found = || format!("a pair is two numbers, but this line has {}", line.words().count());
    pair(line).ok_or_else(|| line.error(0, found()))
}

/// The next line of a block. Comments do not end it, nor do blank lines if it `is_short`.
fn next_line(scanner: &mut Scanner<impl Read>, is_short: bool) -> Result<Option<Line>> {
    let is_passed = |kind, _: &Line| kind == Kind::Comment || (kind == Kind::Blank && is_short);
    while scanner.read_if(is_passed)?.is_some() {}
    Ok(scanner.read_if(|kind, _| kind == Kind::Numbers)?.map(|(_, line)| line))
}

/// Whether a line above a matrix is its size. `10` is a row only if the next row is as narrow.
pub fn heads_matrix(scanner: &mut Scanner<impl Read>, line: &Line) -> Result<bool> {
    if line.size().is_none() {
        return Ok(false);
    }
    let is_wider = |(kind, next): (Kind, &Line)| {
        kind == Kind::Numbers && cells(next).count() > cells(line).count()
    };
    Ok(cells(line).any(|cell| cell.bit().is_none()) || scanner.peek(0)?.is_some_and(is_wider))
}

pub fn matrix(scanner: &mut Scanner<impl Read>, first: Line, size: Option<&Size>) -> Result<Grid> {
    let folded_side = flat_side(&first);
    let (mut rows, mut next) = (GridBuilder::new(size), Some(first));
    while let Some(line) = next {
        if let Some(gap) = line.gap() {
            return Err(gap.error("this cell is empty: write 0 for a free square"));
        }
        for cell in cells(&line) {
            let bit =
                cell.bit().ok_or_else(|| cell.error(format_args!("{cell} is neither 0 nor 1")))?;
            rows.push(cell.offset, if bit { Mark::Queen } else { Mark::Free });
        }
        rows.end_row(&line)?;
        next = match size {
            Some(size) if rows.grid.rows >= size.rows => None,
            _ => next_line(scanner, size.is_some())?,
        };
        // Below a whole square, the size of the next matrix may follow directly.
        let Grid { rows: height, cols, .. } = rows.grid;
        let is_size = |line: &mut Line| line.size().is_some() && cells(line).count() as u64 != cols;
        if height == cols
            && cols > 2
            && let Some(line) = next.take_if(is_size)
        {
            scanner.put_back(Kind::Numbers, line);
        }
    }
    let mut grid = rows.finish()?;
    if let Some(side) = folded_side.filter(|_| grid.rows == 1) {
        (grid.rows, grid.cols) = (side, side);
    }
    Ok(grid)
}

/// n, if the line is a whole n x n matrix, as in MiniZinc's `array2d`. With two queens it would be
/// of no use as one row, or as columns.
pub fn flat_side(line: &Line) -> Option<u64> {
    let (len, queens) = cells(line).try_fold((0_u64, 0), |(len, queens), cell| {
        Some((len + 1, queens + u64::from(cell.bit()?)))
    })?;
    Some(len.isqrt()).filter(|&side| side > 2 && side * side == len && queens > 1)
}

/// Queens, up to the end of the block or the next size line. Unless `told`, they count from 1 if
/// none of them has a 0.
pub fn pairs(
    scanner: &mut Scanner<impl Read>,
    first: Line,
    size: Option<&Size>,
    told: Option<Numbers>,
) -> Result<SquareList> {
    let mut listed =
        SquareList { size: size.map(Size::sides), is_block: true, ..SquareList::at(&first) };
    let (numbers, mut next) = (told.unwrap_or(Numbers::Pairs0), Some(first));
    while let Some(line) = next {
        if !listed.queens.is_empty() && line.words().nth(1).is_none() && line.size().is_some() {
            scanner.put_back(Kind::Numbers, line);
            break;
        }
        listed.queens.push(square(&line, numbers, listed.size.filter(|_| told.is_some()))?);
        next =
            next_line(scanner, size.is_some_and(|size| (listed.queens.len() as u64) < size.rows))?;
    }
    if told.is_none() {
        listed.count_from_one_unless_zero();
    }
    Ok(listed)
}

/// The judges' form of a board: `n m`, and then its m holes. `None` at `0 0`, which ends a batch.
pub fn holes(
    scanner: &mut Scanner<impl Read>,
    head: &Line,
    numbers: Numbers,
) -> Result<Option<SquareList>> {
    let no_head = || head.error(0, "expected the side and the number of holes, as in \"8 3\"");
    let [n, m] = pair(head).ok_or_else(no_head)?;
    let (side, promised) = (n.by(n)?.rows(), m.number()?);
    let mut listed = SquareList { size: Some((side, side)), ..SquareList::at(head) };
    for found in 0..promised {
        let short = || m.error(format_args!("{promised} holes are announced, but {found} follow"));
        listed.blocked.push(square(
            &next_line(scanner, true)?.ok_or_else(short)?,
            numbers,
            listed.size,
        )?);
    }
    Ok(Some(listed).filter(|_| side > 0))
}

fn square(line: &Line, numbers: Numbers, size: Option<(u64, u64)>) -> Result<Square> {
    let [row, col] = pair_or_error(line)?;
    let square = Square::new(numbers.index(row)?, numbers.index(col)?);
    match size.filter(|&(rows, cols)| square.row() >= rows || square.col() >= cols) {
        Some((rows, cols)) => Err(row.error(format_args!(
            "{square} is off the {rows}x{cols} board (--as {numbers} counts from {})",
            numbers.first()
        ))),
        None => Ok(square),
    }
}
