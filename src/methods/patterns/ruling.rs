//! Numbers the lines of one family, so that a value for each line can be kept in a slice.

use crate::problem::Direction;

/// One family's lines on one board, numbered from 0. Along a row the numbers stay the same or go up
/// by one, so the squares of a row meet neighbouring entries.
#[derive(Clone, Copy)]
pub(super) struct Ruling {
    /// What a step down adds to the line's number: -1, 0 or 1.
    pub down: i64,
    /// What a step to the right adds: 0 or 1.
    pub across: i64,
    /// The line through the top left square.
    first: i64,
    sides: [i64; 2],
}

impl Ruling {
    pub fn new(family: Direction, sides: [i64; 2]) -> Self {
        let sign = if family.form(0, 1) < 0 { -1 } else { 1 };
        let (down, across) = (sign * family.form(1, 0), sign * family.form(0, 1));
        Self { down, across, first: if down < 0 { sides[0] - 1 } else { 0 }, sides }
    }

    pub fn len(self) -> usize {
        (self.down.abs() * (self.sides[0] - 1) + self.across * (self.sides[1] - 1) + 1) as usize
    }

    /// The line through a square.
    #[inline(always)]
    pub fn line(self, [row, col]: [i64; 2]) -> usize {
        (self.first + self.down * row + self.across * col) as usize
    }

    /// The line through each square of a row.
    #[inline(always)]
    pub fn along(self, row: i64) -> impl Iterator<Item = usize> {
        (0..self.sides[1]).map(move |col| self.line([row, col]))
    }
}
