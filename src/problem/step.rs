//! Steps from square to square, of which all moves are made.

use super::{Square, Symmetry};

/// So many rows down, and so many columns to the right.
pub(crate) type Step = [i64; 2];

/// The four directions in which neighbouring squares form a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Direction {
    Row,
    Column,
    /// Up to the right, as from a1 to h8.
    Rising,
    Falling,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Rising, Self::Falling];

    pub fn step(self) -> Step {
        [[0, 1], [1, 0], [1, -1], [1, 1]][self as usize]
    }

    /// The linear form that is constant along each line of this direction.
    #[inline(always)]
    pub const fn form(self, row: i64, col: i64) -> i64 {
        match self {
            Self::Row => row,
            Self::Column => col,
            Self::Rising => row + col,
            Self::Falling => row - col,
        }
    }
}

impl Symmetry {
    /// What a step becomes when the board is turned or mirrored.
    pub(super) fn turn(self, [down, across]: Step) -> Step {
        let unit = |row, col| {
            let [from, to] =
                [Square::new(0, 0), Square::new(row, col)].map(|s| self.apply(s, 2, 2));
            [to.row() as i64 - from.row() as i64, to.col() as i64 - from.col() as i64]
        };
        [0, 1].map(|axis| down * unit(1, 0)[axis] + across * unit(0, 1)[axis])
    }

    /// Whether it takes each of these steps to one of them, or to the reverse of one.
    pub(super) fn keeps(self, mut steps: impl Iterator<Item = Step> + Clone) -> bool {
        let all = steps.clone();
        steps.all(|step| {
            let [down, across] = self.turn(step);
            all.clone().any(|other| other == [down, across] || other == [-down, -across])
        })
    }
}
