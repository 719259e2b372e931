//! Squares by name: `a2 b4`, `Qa2, Qb4`, or `r1c2 r2c4` as in this program's messages.

use super::row::Mark;
use crate::error::{Error, Result};
use crate::problem::{Board, Square};
use crate::read::lines::Line;
use crate::read::position::{Position, SquareList};
use crate::read::words::is_digits;

enum Name {
    /// The row is the rank, from 0 at the bottom.
    Chess(Square),
    FromTop(Square),
}

fn name(word: &str) -> Option<Name> {
    let mut signs = word.chars();
    let first = signs.next()?;
    let rest = signs.as_str();
    if first.is_ascii_alphabetic() && is_digits(rest) {
        let rank = rest.parse::<u64>().ok().filter(|rank| (1..=Board::MAX_SIDE).contains(rank))?;
        let file = u64::from(first.to_ascii_lowercase()) - u64::from('a');
        Some(Name::Chess(Square::new(rank - 1, file)))
    } else if Mark::of(first) == Some(Mark::Queen)
        && !rest.starts_with(|c| Mark::of(c) == Some(Mark::Queen))
    {
        name(rest)
    } else {
        word.starts_with(['r', 'R'])
            .then(|| word.to_ascii_lowercase().parse().ok().map(Name::FromTop))?
    }
}

pub fn is_name(word: &str) -> bool {
    name(word).is_some()
}

pub fn fits(line: &Line) -> bool {
    2 * line.words().filter(|word| is_name(word.text)).count() > line.words().count()
}

/// The squares so far. Ranks count from the bottom, so they become rows only at the end.
#[derive(Default)]
pub struct Named {
    listed: SquareList,
    ranked: Vec<Square>,
}

impl Named {
    pub fn at(line: &Line) -> Self {
        Self { listed: SquareList { is_block: true, ..SquareList::at(line) }, ranked: Vec::new() }
    }

    pub fn add(&mut self, line: &Line) -> Result<()> {
        line.words().try_for_each(|word| {
            let unknown = || word.error(format_args!("{word} is not a square such as b4 or r5c2"));
            match name(word.text).ok_or_else(unknown)? {
                Name::Chess(square) => self.ranked.push(square),
                Name::FromTop(square) => self.listed.queens.push(square),
            }
            Ok(())
        })
    }

    /// Without a size, the board is the smallest square that holds them, from `least` up. With no
    /// `least`, that only serves to count the ranks, and the size stays unknown.
    pub fn finish(self, size: Option<(u64, u64)>, least: Option<u64>) -> Result<Position> {
        let Self { mut listed, mut ranked } = self;
        let reach = |square: &Square| square.row().max(square.col()) + 1;
        let side = ranked.iter().map(reach).fold(listed.span().max(least.unwrap_or(0)), u64::max);
        let (rows, cols) = size.unwrap_or((side, side));
        listed.size = size.or(least.map(|_| (rows, cols)));
        for square in &mut ranked {
            let off = || format!("rank {} is off the {rows}x{cols} board", square.row() + 1);
            let row = rows
                .checked_sub(square.row() + 1)
                .ok_or_else(|| listed.locate(Error::input(off())))?;
            *square = Square::new(row, square.col());
        }
        ranked.append(&mut listed.queens);
        listed.queens = ranked;
        listed.finish()
    }
}
