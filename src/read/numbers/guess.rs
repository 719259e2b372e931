//! Numbers in brackets or between commas, where a block has only one good reading.
//!
//! Numbers that stand apart by spaces are never guessed at: they are columns, and are answered
//! line by line. A guess has to wait for the end of the block.

use std::io::Read;

use super::Numbers;
use super::blocks::{cells, flat_side, pair};
use crate::error::Result;
use crate::read::lines::{Line, Origin};
use crate::read::notation::Kind;
use crate::read::scanner::Scanner;

/// The most lines that are held for a guess.
const MAX_LINES: usize = 1 << 14;

/// Whether the block that starts with this line may be something other than columns.
pub fn is_open(line: &Line) -> bool {
    line.origin != Origin::Whole
        || line.text.contains([',', ';'])
        || line.text.contains(char::is_alphabetic) && is_bits(line)
}

/// Whether a line is like `0,1 1,3`. It is columns all the same, as any line of numbers is.
pub fn looks_like_pairs(line: &Line) -> bool {
    let is_pair = |word: &str| word.trim_end_matches([',', ';']).split(',').count() == 2;
    let mut words = line.text.split_whitespace();
    words.clone().nth(1).is_some() && words.all(is_pair)
}

fn is_bits(line: &Line) -> bool {
    cells(line).all(|cell| cell.bit().is_some())
}

/// [`Numbers::Matrix`] for a square block of 0 and 1, and [`Numbers::Pairs`] for tuples, or for n
/// pairs that span an n x n board.
pub fn block(scanner: &mut Scanner<impl Read>, first: &Line) -> Result<Option<Numbers>> {
    if first.origin == Origin::Tuple && pair(first).is_some() {
        return Ok(Some(Numbers::Pairs));
    }
    let width = cells(first).count();
    let is_row = |line: &Line| is_bits(line) && cells(line).count() == width;
    let is_bit_row = width > 1 && is_row(first);
    let height = if is_bit_row { lines_like(scanner, first, width + 1, is_row)? } else { None };
    if height == Some(width) || (height == Some(1) && flat_side(first).is_some()) {
        return Ok(Some(Numbers::Matrix));
    }
    let (mut least, mut most) = (1, 0);
    let mut is_pair = |line: &Line| {
        let Some([Ok(row), Ok(col)]) = pair(line).map(|pair| pair.map(|word| word.number())) else {
            return false;
        };
        (least, most) = (row.min(col).min(least), row.max(col).max(most));
        true
    };
    let count = if is_pair(first) { lines_like(scanner, first, MAX_LINES, is_pair)? } else { None };
    Ok(count.filter(|&count| count > 2 && count as u64 - 1 == most - least).map(|_| Numbers::Pairs))
}

/// The length of the block, if it has under `limit` lines and all are `alike`. A block that is laid
/// out as `list --format json` does it, sorted and without spaces, is columns.
fn lines_like(
    scanner: &mut Scanner<impl Read>,
    first: &Line,
    limit: usize,
    mut alike: impl FnMut(&Line) -> bool,
) -> Result<Option<usize>> {
    let (mut last, mut is_listed) = (first.text.clone(), first.origin == Origin::Part);
    for count in 1..limit {
        let Some((Kind::Numbers, line)) = scanner.peek(count - 1)? else {
            return Ok(Some(count).filter(|_| count == 1 || !is_listed));
        };
        if !alike(line) {
            // The size line of the next block may follow directly.
            return Ok(Some(count).filter(|_| line.size().is_some() && line.words().count() == 1));
        }
        is_listed &= line.number == first.number + count as u64
            && line.indent == 1
            && line.text > last
            && !line.text.contains(' ');
        last.clone_from(&line.text);
    }
    Ok(None)
}
