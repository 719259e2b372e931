//! Free squares and their lines, listed both ways. A placement is k squares that share no line,
//! and are no leap apart.

use std::ops::Range;

use crate::methods::search::Spot;
use crate::problem::{Rules, Square, Variant};

/// Where a [`Spot`] has its row, and its column.
pub(super) const ROW: usize = 0;
pub(super) const COL: usize = 1;

/// Only lines with a free square are kept. They are numbered in one sequence, family after
/// family and in the board's order, so that one array can hold something for every line.
pub(in crate::study) struct Incidence {
    pub rules: Rules,
    /// Each square's four lines.
    pub squares: Vec<Spot>,
    /// Each line's number on the board.
    pub positions: Vec<u32>,
    family_starts: [usize; 5],
    /// The squares of every line, end to end.
    members: Vec<u32>,
    line_starts: Vec<u32>,
}

impl Incidence {
    /// From fewer than 2^30 squares, on a board whose sides are below 2^31.
    pub fn new(rules: Rules, squares: impl Iterator<Item = Square>) -> Self {
        let mut squares: Vec<Spot> =
            squares.map(|square| rules.lines(square).map(|line| line as u32)).collect();
        let (mut positions, mut line_starts, mut family_starts) = (Vec::new(), vec![0], [0; 5]);
        let mut members = vec![0; 4 * squares.len()];
        for family in 0..4 {
            // A counting sort by line. `table` holds each line's length, and then its new number.
            let last = squares.iter().map(|spot| spot[family]).max().unwrap_or(0);
            let mut table = vec![0; last as usize + 1];
            squares.iter().for_each(|spot| table[spot[family] as usize] += 1);
            for (position, entry) in (0..).zip(&mut table).filter(|(_, entry)| **entry > 0) {
                line_starts.push(line_starts[positions.len()] + *entry);
                *entry = positions.len() as u32;
                positions.push(position);
            }
            let mut next = line_starts.clone();
            for (square, spot) in (0..).zip(&mut squares) {
                spot[family] = table[spot[family] as usize];
                let next = &mut next[spot[family] as usize];
                members[*next as usize] = square;
                *next += 1;
            }
            family_starts[family + 1] = positions.len();
        }
        Self { rules, squares, positions, family_starts, members, line_starts }
    }

    pub fn lines(&self) -> usize {
        self.positions.len()
    }

    pub fn family(&self, family: usize) -> Range<usize> {
        self.family_starts[family]..self.family_starts[family + 1]
    }

    /// The squares of a line.
    pub fn on(&self, line: usize) -> &[u32] {
        &self.members[self.line_starts[line] as usize..self.line_starts[line + 1] as usize]
    }

    pub fn on_board(&self, spot: Spot) -> Square {
        let position = |family: usize| self.positions[spot[family] as usize].into();
        Square::new(position(ROW), position(COL))
    }

    pub fn variant(&self) -> Variant {
        self.rules.variant()
    }

    /// The row and the column of each square a leap away, if both are kept. It need not be free.
    pub fn leaps(&self, spot: Spot) -> impl Iterator<Item = [u32; 2]> {
        let line = |family, position: u64| {
            let lines = self.family(family);
            let nth = self.positions[lines.clone()].binary_search(&(position as u32)).ok()?;
            Some((lines.start + nth) as u32)
        };
        let ends = self.rules.leaps(self.on_board(spot));
        ends.filter_map(move |end| Some([line(ROW, end.row())?, line(COL, end.col())?]))
    }

    /// The free square where a row and a column cross.
    pub fn crossing(&self, [row, col]: [u32; 2]) -> Option<u32> {
        self.on(row as usize).iter().copied().find(|&at| self.squares[at as usize][COL] == col)
    }
}
