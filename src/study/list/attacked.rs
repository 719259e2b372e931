//! Which of 64 squares in a row are attacked by the queens above them.

use num_integer::Integer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::orbit::Orbits;
use crate::problem::{Region, Rules, Square};

/// For the classic game on at most 64 columns: a bit for each square of one row, for each direction
/// of attack.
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

/// For any size and any piece: a bit for each column and diagonal, in words that are kept only
/// while not 0.
pub(super) struct Bitmaps {
    rules: Rules,
    orbits: Orbits,
    /// On a torus, the diagonals of each family. Their bits repeat for a word beyond those.
    period: Option<u64>,
    /// For each family but the rows.
    words: Vec<FxHashMap<u64, u64>>,
    /// The rows that hold a queen, if there are orbits or leaps.
    rows: Option<FxHashSet<u64>>,
    /// By a word's first square, a bit for each leap that ends in it.
    leapt_to: FxHashMap<Square, Vec<u64>>,
}

impl Bitmaps {
    pub fn new(region: &Region, orbits: Orbits) -> Self {
        let variant = region.variant();
        Self {
            rules: region.rules(),
            orbits,
            period: variant.is_torus.then(|| region.rows().gcd(&region.cols())),
            words: vec![FxHashMap::default(); variant.families().len() - 1],
            rows: (orbits.size() > 1 || !variant.leaps().is_empty()).then(FxHashSet::default),
            leapt_to: FxHashMap::default(),
        }
    }

    /// Adds a leader on a safe square, or takes her off again.
    pub fn toggle(&mut self, leader: Square) {
        if self.rows.is_none() {
            return self.toggle_lines(leader);
        }
        for queen in self.orbits.of(leader) {
            self.toggle_lines(queen);
            let rows = self.rows.get_or_insert_default();
            let is_added = !rows.remove(&queen.row()) && rows.insert(queen.row());
            for end in self.rules.leaps(queen) {
                let (first, bit) = (Square::new(end.row(), end.col() & !63), 1 << (end.col() % 64));
                let bits = self.leapt_to.entry(first).or_default();
                match bits.iter().position(|&other| other == bit && !is_added) {
                    None => bits.push(bit),
                    Some(_) if bits.len() == 1 => drop(self.leapt_to.remove(&first)),
                    Some(nth) => drop(bits.swap_remove(nth)),
                }
            }
        }
    }

    fn toggle_lines(&mut self, queen: Square) {
        let bits = self.bits(queen);
        for (family, words) in self.words.iter_mut().enumerate() {
            let mut next = Some(bits[family]);
            while let Some(bit) = next {
                let word = words.entry(bit / 64).or_default();
                *word ^= 1 << (bit % 64);
                if *word == 0 {
                    words.remove(&(bit / 64));
                }
                next = self.period.filter(|_| family > 0 && bit < 64).map(|period| bit + period);
            }
        }
    }

    /// Whether a leader's orbit has a queen in this row.
    pub fn holds(&self, row: u64) -> bool {
        self.rows.as_ref().is_some_and(|rows| rows.contains(&row))
    }

    /// The attacked squares among `first` and the 63 to its right, below every leader.
    pub fn word(&self, first: Square) -> u64 {
        if self.holds(first.row()) {
            return u64::MAX;
        }
        let leapt_to =
            self.leapt_to.get(&first).into_iter().flatten().fold(0, |all, bit| all | bit);
        self.bits(first).into_iter().zip(&self.words).fold(leapt_to, |attacked, (bit, words)| {
            let word = |number| u128::from(words.get(&number).copied().unwrap_or(0));
            attacked | ((word(bit / 64 + 1) << 64 | word(bit / 64)) >> (bit % 64)) as u64
        })
    }

    /// Falling diagonals are numbered backwards, so that every bit goes up by one with the column.
    fn bits(&self, square: Square) -> [u64; 3] {
        let [_, column, rising, falling] = self.rules.lines(square);
        [column, rising, self.period.map_or(!falling, |period| period - 1 - falling)]
    }
}
