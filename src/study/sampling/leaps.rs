//! The pairs of a chain's rooks that are a leap apart. On a small torus a pair may be so in several
//! ways, and counts once for each.

use crate::problem::{Board, Rules, Square};

const EMPTY: u32 = u32::MAX;

pub(super) struct Leaps {
    rules: Rules,
    /// For each row, its piece's column, and the leaps that end on her.
    rows: Vec<(u32, i32)>,
}

impl Leaps {
    /// `None` if the board's piece does not leap.
    pub fn new(board: &Board) -> Option<Self> {
        let new = || Self { rules: board.rules(), rows: vec![(EMPTY, 0); board.rows() as usize] };
        (!board.variant().leaps().is_empty()).then(new)
    }

    /// The pairs that the piece on this square is in.
    #[inline(always)]
    pub fn at(&self, square: Square) -> i64 {
        self.rows[square.row() as usize].1.into()
    }

    /// Puts a piece on an empty row, with a `change` of 1, or takes her off, with -1. Returns the
    /// change in the pairs.
    pub fn change(&mut self, square: Square, change: i32) -> i64 {
        let mut pairs = 0;
        for end in self.rules.leaps(square).filter(|end| end.row() != square.row()) {
            let (col, leaps) = &mut self.rows[end.row() as usize];
            let change = change * i32::from(u64::from(*col) == end.col());
            *leaps += change;
            pairs += change;
        }
        self.rows[square.row() as usize] =
            if change > 0 { (square.col() as u32, pairs) } else { (EMPTY, 0) };
        pairs.into()
    }

    /// Moves some pieces at once, and returns the change in the pairs.
    pub fn shift(&mut self, from: &[Square], to: &[Square]) -> i64 {
        let ended: i64 = from.iter().map(|&square| self.change(square, -1)).sum();
        ended + to.iter().map(|&square| self.change(square, 1)).sum::<i64>()
    }
}
