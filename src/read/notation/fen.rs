//! Forsyth-Edwards Notation: `1Q2/3Q/Q3/2Q1 w - - 0 1`. The ranks come from the top, and a number
//! is a run of free squares. What follows the ranks says nothing about the queens.

use crate::error::Result;
use crate::problem::Square;
use crate::read::lines::Line;
use crate::read::position::SquareList;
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

pub fn read(line: &Line) -> Result<SquareList> {
    let mut fens = line.words().filter(|&word| is_ranks(word));
    let (mut listed, mut rows, mut width) = (SquareList::at(line.number), 0, None);
    for rank in fens.next().into_iter().flat_map(|fen| fen.text.split('/')) {
        let (mut rest, mut cols) = (rank, 0_u64);
        while !rest.is_empty() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let word = line.word(&rest[..digits.max(1)]);
            if word.is("q") {
                listed.push(Square::new(rows, cols));
            } else if digits == 0 && !word.is(".") {
                return Err(word.error(format!("{word} is a piece other than a queen")));
            }
            // A sum that saturates is far over the limit of a side.
            cols = cols.saturating_add(if digits > 0 { word.number()? } else { 1 });
            rest = &rest[word.text.len()..];
        }
        if let Some(width) = width.replace(cols).filter(|&width| width != cols) {
            let cause = format!("this rank has {cols} squares, but the first has {width}");
            return Err(line.word(rank).error(cause));
        }
        rows += 1;
    }
    match fens.next() {
        Some(second) => Err(second.error("a line holds one FEN, and this is a second")),
        None => Ok(SquareList { size: Some((rows, width.unwrap_or(0))), ..listed }),
    }
}
