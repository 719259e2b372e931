//! Free squares and their lines, listed both ways. A placement is k squares that share no line,
//! and are no leap apart.

use std::ops::Range;

use crate::problem::{Rules, Spot, Square};

/// Where a [`Spot`] has its row, and its column.
pub(super) const ROW: usize = 0;
pub(super) const COL: usize = 1;

/// Only lines with a free square are kept. They are numbered in one sequence, family after
/// family and in the board's order, so that one array can hold something for every line.
pub(in crate::study) struct Incidence {
    pub rules: Rules,
    /// Each square's first four lines.
    pub squares: Vec<Spot>,
    /// Each line's number on the board.
    pub positions: Vec<u32>,
    family_starts: Vec<usize>,
    /// The squares of every line, end to end.
    members: Vec<u32>,
    line_starts: Vec<u32>,
}

impl Incidence {
    /// From fewer than 2^26 squares, whose lines have numbers below 2^32 in their families.
    pub fn new(rules: &Rules, squares: impl Iterator<Item = Square>) -> Self {
        let mut squares: Vec<Spot> = squares.map(|square| rules.spot(square)).collect();
        let (mut positions, mut line_starts, mut family_starts) = (Vec::new(), vec![0], vec![0]);
        let mut members = vec![0; rules.families().max(4) * squares.len()];
        for family in 0..rules.families().max(4) {
            let position = |spot: &Spot, positions: &[u32]| match spot.get(family) {
                Some(&position) => position as usize,
                None => rules.line_in(family, on_board(*spot, positions)) as usize,
            };
            // A counting sort by line. `table` holds each line's length, and then its new number.
            let last = squares.iter().map(|spot| position(spot, &positions)).max().unwrap_or(0);
            let mut table = vec![0; last + 1];
            squares.iter().for_each(|spot| table[position(spot, &positions)] += 1);
            for (position, entry) in (0..).zip(&mut table).filter(|(_, entry)| **entry > 0) {
                line_starts.push(line_starts[positions.len()] + *entry);
                *entry = positions.len() as u32;
                positions.push(position);
            }
            let mut next = line_starts.clone();
            for (square, spot) in (0..).zip(&mut squares) {
                let line = table[position(spot, &positions)];
                members[next[line as usize] as usize] = square;
                next[line as usize] += 1;
                spot.iter_mut().skip(family).take(1).for_each(|own| *own = line);
            }
            family_starts.push(positions.len());
        }
        Self { rules: rules.clone(), squares, positions, family_starts, members, line_starts }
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
        on_board(spot, &self.positions)
    }

    /// The line with this number on the board, if it is kept.
    fn line(&self, family: usize, position: u128) -> Option<u32> {
        let lines = self.family(family);
        let nth = self.positions[lines.clone()].binary_search(&position.try_into().ok()?).ok()?;
        Some((lines.start + nth) as u32)
    }

    /// A square's lines beyond its first four.
    pub fn further(&self, spot: Spot) -> impl Iterator<Item = u32> {
        let line = move |family| self.line(family, self.rules.line_in(family, self.on_board(spot)));
        (spot.len()..self.rules.families()).filter_map(line)
    }

    /// The row and the column of each square a leap away, if both are kept. It need not be free.
    pub fn leaps(&self, spot: Spot) -> impl Iterator<Item = [u32; 2]> {
        let ends = self.rules.leaps(self.on_board(spot));
        ends.filter_map(|end| {
            Some([self.line(ROW, end.row().into())?, self.line(COL, end.col().into())?])
        })
    }

    /// The free square where a row and a column cross.
    pub fn crossing(&self, [row, col]: [u32; 2]) -> Option<u32> {
        self.on(row as usize).iter().copied().find(|&at| self.squares[at as usize][COL] == col)
    }
}

fn on_board(spot: Spot, positions: &[u32]) -> Square {
    Square::new(positions[spot[ROW] as usize].into(), positions[spot[COL] as usize].into())
}
