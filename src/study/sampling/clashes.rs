//! The pairs of a chain's rooks that attack each other. A pair counts once for each way that it does.

use crate::problem::{Rules, Square};

const EMPTY: u32 = u32::MAX;

pub(super) struct Clashes<'a> {
    rules: &'a Rules,
    /// The rooks on each [line](Rules::lines) but the rows and the columns.
    pub loads: Vec<u32>,
    /// For each row, its rook's column, if they leap.
    cols: Vec<u32>,
}

impl<'a> Clashes<'a> {
    /// For a board whose lines are few enough to list.
    pub fn new(rules: &'a Rules) -> Self {
        let rows = if rules.has_leaps() { rules.sides()[0] as usize } else { 0 };
        Self { rules, loads: vec![0; rules.all_lines() as usize], cols: vec![EMPTY; rows] }
    }

    /// Puts a rook on an empty row and column, with a `change` of 1, or takes her off, with -1.
    /// Returns the change in the pairs.
    pub fn change(&mut self, square: Square, change: i32) -> i64 {
        let mut pairs = 0;
        for line in self.rules.lines(square).skip(2) {
            let load = &mut self.loads[line as usize];
            let before = std::mem::replace(load, load.wrapping_add_signed(change));
            pairs += i64::from(before.min(*load));
        }
        if self.rules.has_leaps() {
            let has_rook = |end: &Square| u64::from(self.cols[end.row() as usize]) == end.col();
            pairs += self.rules.leaps(square).filter(has_rook).count() as i64;
            self.cols[square.row() as usize] = if change > 0 { square.col() as u32 } else { EMPTY };
        }
        pairs * i64::from(change)
    }

    /// Moves some rooks at once, and returns the change in the pairs.
    pub fn shift(&mut self, from: &[Square], to: &[Square]) -> i64 {
        let ended: i64 = from.iter().map(|&square| self.change(square, -1)).sum();
        ended + to.iter().map(|&square| self.change(square, 1)).sum::<i64>()
    }
}
