//! Forsyth-Edwards Notation: `1Q2/3Q/Q3/2Q1 w - - 0 1`. The ranks come from the top, and a number
//! is a run of free squares. What follows the ranks says nothing about the queens.

use crate::error::Result;
use crate::problem::Square;
use crate::read::lines::Line;
use crate::read::position::{MAX_QUEENS, Position, SquareList};
use crate::read::words::Word;

pub fn fits(line: &Line) -> bool {
    line.text.contains('/') && line.words().any(is_ranks)
}

/// A date has no queen, and only the empty board has the same number in every rank.
fn is_ranks(word: Word) -> bool {
    let (text, ranks) = (word.text, word.text.split('/'));
    let is_empty_board = || {
        let side = ranks.clone().count();
        side > 2 && ranks.clone().all(|rank| rank.parse() == Ok(side))
    };
    let is_drawn = text.chars().all(|c| c.is_ascii_digit() || "/.KQRBNPkqrbnp".contains(c));
    is_drawn && text.contains('/') && (text.contains(['Q', 'q']) || is_empty_board())
}

pub fn read(line: &Line) -> Result<Position> {
    let (mut listed, mut words) =
        (SquareList::at(line), line.words().filter(|&word| is_ranks(word)));
    if line.text.matches(['Q', 'q']).nth(MAX_QUEENS).is_some() {
        return Err(listed.too_many_queens());
    }
    let (mut rows, mut width) = (0, None);
    for rank in words.next().into_iter().flat_map(|word| word.text.split('/')) {
        let cols = read_rank(line, rank, |col| listed.queens.push(Square::new(rows, col)))?;
        let width = *width.get_or_insert(cols);
        if cols != width {
            return Err(line
                .word(rank)
                .error(format_args!("this rank has {cols} squares, but the first has {width}")));
        }
        rows += 1;
    }
    if let Some(second) = words.next() {
        return Err(second.error("a line holds one FEN, and this is a second"));
    }
    listed.size = Some((rows, width.unwrap_or(0)));
    listed.finish()
}

/// Gives the column of each queen to `place`, and returns the number of squares.
fn read_rank(line: &Line, mut rank: &str, mut place: impl FnMut(u64)) -> Result<u64> {
    let mut cols = 0_u64;
    while !rank.is_empty() {
        let digits = rank.bytes().take_while(u8::is_ascii_digit).count();
        let word = line.word(&rank[..digits.max(1)]);
        if word.is("q") {
            place(cols);
        } else if digits == 0 && !word.is(".") {
            return Err(word.error(format_args!("{word} is a piece other than a queen")));
        }
        // A sum that saturates is far over the limit of a side.
        cols = cols.saturating_add(if digits > 0 { word.number()? } else { 1 });
        rank = &rank[word.text.len()..];
    }
    Ok(cols)
}
