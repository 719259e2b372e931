//! Which of 64 squares in a row are attacked by the queens above them.

use rustc_hash::FxHashMap;

use crate::problem::{Family, Rules, Square};

/// For at most 64 columns: a bit for each square of one row, for each direction of attack.
#[derive(Clone, Copy, Default)]
pub(super) struct Masks {
    columns: u64,
    rising: u64,
    falling: u64,
}

impl Masks {
    /// The same queens' masks so many rows further down. Each diagonal moves one column a row.
    #[inline(always)]
    pub fn down(self, rows: u64) -> Self {
        let down = rows.min(64) as u32;
        let (rising, falling) = (self.rising.unbounded_shr(down), self.falling.unbounded_shl(down));
        Self { rising, falling, ..self }
    }

    /// Adds a queen on a safe square of the row, or takes her off again.
    #[inline(always)]
    pub fn toggle(&mut self, col: u64) {
        let bit = 1 << col;
        self.columns ^= bit;
        self.rising ^= bit;
        self.falling ^= bit;
    }

    #[inline(always)]
    pub fn word(self) -> u64 {
        self.columns | self.rising | self.falling
    }
}

/// For any width: a bit for each column and diagonal, in words that are kept only while not 0.
pub(super) struct Bitmaps {
    rules: Rules,
    words: [FxHashMap<u64, u64>; 3],
}

impl Bitmaps {
    pub fn new(rules: Rules) -> Self {
        Self { rules, words: Default::default() }
    }

    /// Adds a queen on a safe square, or takes her off again.
    pub fn toggle(&mut self, queen: Square) {
        for (bit, words) in self.bits(queen).into_iter().zip(&mut self.words) {
            let word = words.entry(bit / 64).or_default();
            *word ^= 1 << (bit % 64);
            if *word == 0 {
                words.remove(&(bit / 64));
            }
        }
    }

    /// The attacked squares among `first` and the 63 to its right.
    pub fn word(&self, first: Square) -> u64 {
        self.bits(first).into_iter().zip(&self.words).fold(0, |attacked, (bit, words)| {
            let word = |number| u128::from(words.get(&number).copied().unwrap_or(0));
            attacked | ((word(bit / 64 + 1) << 64 | word(bit / 64)) >> (bit % 64)) as u64
        })
    }

    /// Falling diagonals are numbered backwards, so that every bit goes up by one with the column.
    fn bits(&self, square: Square) -> [u64; 3] {
        let line = |family: Family| self.rules.lines(square)[family as usize];
        [line(Family::Column), line(Family::Rising), !line(Family::Falling)]
    }
}
