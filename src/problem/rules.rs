//! Who attacks whom. This file alone says so.
//!
//! The board is ruled with four *families* of parallel lines, and two queens attack each other
//! exactly if they share a line. Attacks pass over blocked squares. A variant of the game changes
//! [`Rules`]: a torus would number lines modulo the sides, and a semi-queen would lack a family.
//! A method whose arithmetic builds on these lines, as shifting masks does, is tested against them.

use rustc_hash::FxHashMap;

use super::Square;

/// The lines of one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    Row,
    Column,
    /// The diagonals that rise to the right, as a1 to h8 does.
    Rising,
    Falling,
}

impl Family {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Rising, Self::Falling];

    /// The linear form that is constant along each of the family's lines.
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

/// The lines of one board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    cols: u64,
}

impl Rules {
    /// For a board with this many columns, and no side above 10^18.
    pub const fn new(cols: u64) -> Self {
        Self { cols }
    }

    /// The square's line in each [`Family`], as a number below the rows plus the columns.
    #[inline(always)]
    pub fn lines(self, square: Square) -> [u64; 4] {
        let mut lines = Family::ALL.map(|f| f.form(square.row() as i64, square.col() as i64));
        lines[Family::Falling as usize] += self.cols as i64;
        lines.map(|line| line as u64)
    }

    /// The first queen that an earlier one attacks, after the earliest such attacker. Linear time.
    pub fn first_attack(
        self,
        queens: impl IntoIterator<Item = Square>,
    ) -> Option<(Square, Square)> {
        // A bit for each line that holds a queen, in words of 64 lines that exist only once used.
        // That is far smaller than `Attacks`, and the attacker is looked for just once.
        let (mut held, mut earlier) = (FxHashMap::<u64, u64>::default(), Vec::new());
        for queen in queens {
            let mut is_attacked = false;
            for (family, line) in (0..).zip(self.lines(queen)) {
                let word = held.entry(line / 64 * 4 + family).or_default();
                is_attacked |= *word >> (line % 64) & 1 == 1;
                *word |= 1 << (line % 64);
            }
            if is_attacked {
                let shares_line = |&other: &Square| {
                    self.lines(other).into_iter().zip(self.lines(queen)).any(|(a, b)| a == b)
                };
                return Some((earlier.into_iter().filter(shares_line).min()?, queen));
            }
            earlier.push(queen);
        }
        None
    }
}

/// The squares that some queens attack, on a board of any size.
#[derive(Clone, Debug)]
pub(crate) struct Attacks {
    rules: Rules,
    /// For each family, the queen on each line that has one.
    holders: [FxHashMap<u64, Square>; 4],
}

impl Attacks {
    pub fn new(rules: Rules) -> Self {
        Self { rules, holders: Default::default() }
    }

    pub fn add(&mut self, queen: Square) {
        for (holders, line) in self.holders.iter_mut().zip(self.rules.lines(queen)) {
            holders.insert(line, queen);
        }
    }

    /// Takes off a queen who shares no line with another.
    pub fn remove(&mut self, queen: Square) {
        for (holders, line) in self.holders.iter_mut().zip(self.rules.lines(queen)) {
            holders.remove(&line);
        }
    }

    /// The first queen, in reading order, who attacks the square or stands on it.
    pub fn attacker(&self, square: Square) -> Option<Square> {
        let lines = self.holders.iter().zip(self.rules.lines(square));
        lines.filter_map(|(holders, line)| holders.get(&line).copied()).min()
    }

    /// Whether a queen stands on this line.
    pub fn holds(&self, family: Family, line: u64) -> bool {
        self.holders[family as usize].contains_key(&line)
    }

    /// How many of the family's lines hold a queen.
    pub fn lines_held(&self, family: Family) -> u64 {
        self.holders[family as usize].len() as u64
    }
}
