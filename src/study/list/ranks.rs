//! The squares that a walk tries, row by row and 64 at a time.

use super::orbit::Orbits;
use crate::problem::{Area, Square};

/// An area's free squares. Its *ranks* are the rows that have any, numbered from the bottom.
pub(super) enum Ranks {
    Plain {
        rows: u64,
        cols: u64,
    },
    /// For each rank, its words that have a free square, each with the square of its lowest bit.
    Listed(Vec<Vec<(Square, u64)>>),
}

impl Ranks {
    pub fn of(area: &Area) -> Self {
        match area.free() {
            None => Self::Plain { rows: area.rows(), cols: area.cols() },
            Some(free) => Self::listed(free.iter().map(|square| (square, true))),
        }
    }

    /// The upper half of a symmetric area, with bits for the leaders alone. A rank that has none
    /// is kept, since a leader above may fill it. `None` if the squares are too many to list.
    pub fn of_leaders(area: &Area, orbits: Orbits) -> Option<Self> {
        let rules = area.rules();
        let upper = area.squares()?.take_while(|square| 2 * square.row() < area.rows());
        let usable = upper.filter(|&square| orbits.is_peaceful(square, rules));
        Some(Self::listed(usable.map(|square| (square, orbits.of(square).min() == Some(square)))))
    }

    /// From squares in reading order, each with its bit.
    fn listed(squares: impl Iterator<Item = (Square, bool)>) -> Self {
        let mut words: Vec<(Square, u64)> = Vec::new();
        for (square, bit) in squares {
            let first = Square::new(square.row(), square.col() & !63);
            let bit = u64::from(bit) << (square.col() % 64);
            match words.last_mut() {
                Some((last, word)) if *last == first => *word |= bit,
                _ => words.push((first, bit)),
            }
        }
        Self::Listed(words.chunk_by(|a, b| a.0.row() == b.0.row()).rev().map(Vec::from).collect())
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Plain { rows, .. } => *rows,
            Self::Listed(ranks) => ranks.len() as u64,
        }
    }

    /// The row of each rank, from the bottom.
    pub fn rows(&self) -> impl Iterator<Item = u64> {
        (0..self.len()).filter_map(|rank| Some(self.word(rank, 0)?.0.row()))
    }

    /// `None` past the end of the rank.
    #[inline(always)]
    pub fn word(&self, rank: u64, nth: u64) -> Option<(Square, u64)> {
        match self {
            Self::Plain { rows, cols } => {
                let width = cols.saturating_sub(64 * nth).min(64);
                (width > 0)
                    .then(|| (Square::new(rows - 1 - rank, 64 * nth), u64::MAX >> (64 - width)))
            }
            Self::Listed(ranks) => ranks[rank as usize].get(nth as usize).copied(),
        }
    }
}
