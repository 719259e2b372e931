//! The squares that each queen of a walk leaves open, on a box of up to 64 x 64.

use super::orbit::Orbits;
use super::ranks::Ranks;
use crate::problem::{Area, AttackTable, Square};

pub(super) const MAX_SIDE: u64 = 64;

#[derive(Default)]
pub(super) struct OpenSquares {
    /// With a word for each rank, and a bit for each column.
    pub table: AttackTable,
    ranks: usize,
    /// For each number of queens, a mask for each rank. Only those below the last queen are kept up.
    masks: Vec<u64>,
    /// For each number of queens, a bit for each such rank that has an open square.
    open_ranks: Vec<u64>,
}

impl OpenSquares {
    pub fn new(area: &Area, orbits: Orbits, ranks: &Ranks) -> Self {
        let row = |row| (0..area.cols()).map(|col| Square::new(row, col)).collect();
        let words: Vec<Vec<_>> = ranks.rows().map(row).collect();
        let is_usable = |square| area.holds(square) && orbits.is_peaceful(square, area.rules());
        let usable = words.iter().flatten().filter(|&&square| is_usable(square));
        let moves = usable.map(|&square| Vec::from_iter(orbits.of(square)));
        let table = AttackTable::of_orbits(area.rules(), &words, moves);
        let mask =
            |word: &Vec<_>| word.iter().rfold(0, |mask, &s| mask << 1 | u64::from(is_usable(s)));
        let (mut masks, ranks) = (Vec::from_iter(words.iter().map(mask)), words.len());
        let open_ranks = vec![non_zero(&masks); ranks + 1];
        masks.resize(ranks * (ranks + 1), 0);
        Self { table, ranks, masks, open_ranks }
    }

    /// Puts a leader on a rank and a column, after so many `queens` above her.
    #[inline(always)]
    pub fn put(&mut self, queens: usize, rank: usize, col: usize) {
        let (before, after) = self.masks[queens * self.ranks..].split_at_mut(self.ranks);
        let spared = before.iter().zip(self.table.spared((rank, col)));
        after[..rank]
            .iter_mut()
            .zip(spared)
            .for_each(|(after, (open, spared))| *after = open & spared);
        self.open_ranks[queens + 1] = non_zero(&after[..rank]);
    }

    /// The open squares of each rank, after so many `queens`.
    #[inline(always)]
    pub fn masks(&self, queens: usize) -> &[u64] {
        &self.masks[queens * self.ranks..][..self.ranks]
    }

    #[inline(always)]
    pub fn ranks(&self, queens: usize) -> u64 {
        self.open_ranks[queens]
    }
}

/// A bit for each mask that is not 0.
#[inline(always)]
pub(super) fn non_zero(masks: &[u64]) -> u64 {
    masks.iter().rfold(0, |ranks, &mask| ranks << 1 | u64::from(mask != 0))
}
