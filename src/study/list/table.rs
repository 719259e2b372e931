//! What any piece attacks, with her whole orbit, looked up on a box of up to 64 x 64.
//!
//! The straight diagonals of the box have a bit each, so that a shift lines them up with a row. A
//! diagonal of a torus is several of those.

use super::orbit::Orbits;
use super::ranks::Ranks;
use crate::problem::{Family, Region, Square};

pub(super) const MAX_SIDE: u64 = 64;

/// A bit for each line that holds a queen.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub(super) struct HeldLines {
    pub ranks: u64,
    columns: u64,
    rising: u128,
    falling: u128,
}

impl HeldLines {
    #[inline(always)]
    pub fn toggled(self, other: Self) -> Self {
        Self {
            ranks: self.ranks ^ other.ranks,
            columns: self.columns ^ other.columns,
            rising: self.rising ^ other.rising,
            falling: self.falling ^ other.falling,
        }
    }

    /// The squares of an empty row that lie on them.
    #[inline(always)]
    pub fn word(self, row: u64) -> u64 {
        let row = row % MAX_SIDE;
        self.columns | (self.rising >> row | self.falling >> (MAX_SIDE - 1 - row)) as u64
    }
}

#[derive(Default)]
pub(super) struct AttackTable {
    /// By [`index`], the lines of a square's orbit.
    lines: Vec<HeldLines>,
    pub held: HeldLines,
    /// By `index`, where the orbit leaps to in lower rows. Empty for a piece that does not leap.
    leaps: Vec<Vec<Square>>,
    /// By `index`, how many leaps end on a square; and for each row, the squares where any does.
    leapers: Vec<u8>,
    leapt_to: Vec<u64>,
}

#[inline(always)]
fn index(square: Square) -> usize {
    (square.row() * MAX_SIDE + square.col()) as usize
}

impl AttackTable {
    pub fn new(region: &Region, orbits: Orbits, ranks: &Ranks) -> Self {
        let (rules, rows, cols) = (region.rules(), region.rows(), region.cols());
        let squares = || (0..rows).flat_map(|row| (0..cols).map(move |col| Square::new(row, col)));
        // For each family and line, its bits.
        let mut bits = vec![[0_u128; 4]; (rows + cols) as usize];
        (0..).zip(ranks.rows()).for_each(|(rank, row)| bits[row as usize][0] = 1 << rank);
        for square in squares() {
            let (row, col, lines) = (square.row(), square.col(), rules.lines(square));
            for &family in region.variant().families() {
                bits[lines[family as usize] as usize][family as usize] |= match family {
                    Family::Row => 0,
                    Family::Column => 1 << col,
                    Family::Rising => 1 << (row + col),
                    Family::Falling => 1 << (MAX_SIDE - 1 - row + col),
                };
            }
        }
        let len = (rows * MAX_SIDE) as usize;
        let has_leaps = !region.variant().leaps().is_empty();
        let mut table = Self {
            lines: vec![HeldLines::default(); len],
            held: HeldLines::default(),
            leaps: vec![Vec::new(); if has_leaps { len } else { 0 }],
            leapers: vec![0; len],
            leapt_to: vec![0; rows as usize],
        };
        for square in squares() {
            let [ranks, columns, rising, falling] = std::array::from_fn(|family| {
                let lines = orbits.of(square).map(|queen| rules.lines(queen)[family]);
                lines.fold(0, |all, line| all | bits[line as usize][family])
            });
            let (ranks, columns) = (ranks as u64, columns as u64);
            table.lines[index(square)] = HeldLines { ranks, columns, rising, falling };
            if has_leaps {
                let ends = orbits.of(square).flat_map(|queen| rules.leaps(queen));
                table.leaps[index(square)].extend(ends.filter(|end| end.row() > square.row()));
            }
        }
        table
    }

    #[inline(always)]
    pub fn lines(&self, leader: Square) -> HeldLines {
        self.lines[index(leader)]
    }

    /// Adds a leader on a safe square, or takes her off again.
    #[inline(always)]
    pub fn toggle(&mut self, leader: Square) {
        let lines = self.lines(leader);
        self.held = self.held.toggled(lines);
        let Some(ends) = self.leaps.get(index(leader)) else { return };
        let change = if self.held.ranks & lines.ranks == 0 { -1 } else { 1 };
        for &end in ends {
            let (leapers, word) =
                (&mut self.leapers[index(end)], &mut self.leapt_to[end.row() as usize]);
            *leapers = leapers.wrapping_add_signed(change);
            *word = *word & !(1 << end.col()) | u64::from(*leapers > 0) << end.col();
        }
    }

    /// The attacked squares of a row that has no queen, and lies below every leader.
    #[inline(always)]
    pub fn word(&self, row: u64) -> u64 {
        self.held.word(row) | self.leapt_to[row as usize]
    }

    /// A bit for each rank that has no queen.
    #[inline(always)]
    pub fn empty_ranks(&self) -> u64 {
        !self.held.ranks
    }
}
