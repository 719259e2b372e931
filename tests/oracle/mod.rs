//! A naive count that shares no code with the library, and is short enough to check by eye.

#![allow(dead_code, reason = "each test file uses a part")]

pub mod boards;

use std::collections::BTreeSet;

/// A row and a column, from 0.
pub type Cell = (u64, u64);

/// For each row from the top, its queen's column from 1, or 0 for none.
pub type Line = Vec<u64>;

/// A [symmetry](Grid::map), and then a shift down and across.
type Motion = (u8, Cell);

pub const HALF_TURN: u8 = 3;
pub const QUARTER_TURN: u8 = 5;

#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub rows: u64,
    pub cols: u64,
    pub blocked: BTreeSet<Cell>,
    pub placed: BTreeSet<Cell>,
    pub is_torus: bool,
    pub is_cylinder: bool,
    pub piece: Kind,
    /// The piece's further parts, each by the two lengths of its leap.
    pub leapers: Vec<(i64, i64)>,
    pub riders: Vec<(i64, i64)>,
    /// Each cell's region, row by row, or nothing.
    pub regions: Vec<Vec<u64>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Queen,
    SemiQueen,
    Amazon,
    Rook,
}

impl Grid {
    pub fn plain(rows: u64, cols: u64) -> Self {
        Self { rows, cols, ..Self::default() }
    }

    /// The number of placements for each k from 0 to the shorter side.
    pub fn counts(&self) -> Vec<u128> {
        let mut counts = self.zeros();
        self.extend(&mut Vec::new(), &mut |line| counts[queens(line)] += 1);
        counts
    }

    /// The number of symmetry classes for each k from 0 to the shorter side.
    pub fn class_counts(&self) -> Vec<u128> {
        self.tally(&self.classes())
    }

    /// How many of these placements there are, for each k from 0 to the shorter side.
    pub fn tally(&self, lines: &[Line]) -> Vec<u128> {
        let mut counts = self.zeros();
        lines.iter().for_each(|line| counts[queens(line)] += 1);
        counts
    }

    /// Every placement of any number of queens, in ascending order.
    pub fn placements(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        self.extend(&mut Vec::new(), &mut |line| lines.push(line.clone()));
        lines.sort();
        lines
    }

    /// The least placement of each symmetry class, in ascending order.
    pub fn classes(&self) -> Vec<Line> {
        self.select(None, true)
    }

    /// The placements that a turn maps onto themselves, if one is given, in ascending order. With
    /// `unique`, only the least of each class.
    pub fn select(&self, turn: Option<u8>, unique: bool) -> Vec<Line> {
        let image = |line: &Line, motion| {
            let cells = (0..).zip(line).filter(|&(_, &col)| col > 0);
            cells.map(move |(row, col)| self.moved(motion, (row, col - 1))).collect::<Vec<_>>()
        };
        let is_fixed = |line: &Line, turn| {
            image(line, (turn, (0, 0))).iter().all(|&(row, col)| line[row as usize] == col + 1)
        };
        let is_shift =
            |&cell: &Cell| self.is_torus || self.is_cylinder && cell.0 == 0 || cell == (0, 0);
        let shifts: Vec<_> = self.cells().filter(is_shift).collect();
        let motions =
            (0..8).flat_map(|symmetry| shifts.iter().map(move |&shift| (symmetry, shift)));
        let motions: Vec<_> = motions.filter(|&motion| unique && self.has(motion, turn)).collect();
        let mut lines = self.placements();
        lines.retain(|line| turn.is_none_or(|turn| is_fixed(line, turn)));
        lines
            .retain(|line| motions.iter().all(|&m| *line <= self.line(image(line, m).into_iter())));
        lines
    }

    /// Whether a piece on one cell attacks another cell, of a later row.
    pub fn attacks(&self, (row, col): Cell, (r, c): Cell) -> bool {
        let (down, across) = ((r - row) as i64, c as i64 - col as i64);
        let (rows, cols) = (self.rows as i64, self.cols as i64);
        let lands = |d: i64, a: i64| match self.is_torus {
            true => (d - down) % rows == 0 && (a - across) % cols == 0,
            false if self.is_cylinder => d == down && (a - across) % cols == 0,
            false => (d, a) == (down, across),
        };
        // On a torus a diagonal comes back to the later row on each lap.
        let laps = if self.is_torus { cols } else { 1 };
        let slides =
            |slope: i64| (0..laps).map(|lap| down + lap * rows).any(|d| lands(d, slope * d));
        let leaps = |d: i64, a: i64| lands(d, a) || lands(d, -a) || lands(-d, a) || lands(-d, -a);
        let jumps = |(short, long): (i64, i64)| leaps(short, long) || leaps(long, short);
        let rides =
            |(short, long)| (1..rows * laps).any(|times| jumps((times * short, times * long)));
        across == 0
            || self.piece != Kind::Rook && slides(-1)
            || matches!(self.piece, Kind::Queen | Kind::Amazon) && slides(1)
            || self.piece == Kind::Amazon && jumps((1, 2))
            || self.leapers.iter().copied().any(jumps)
            || self.riders.iter().copied().any(rides)
            || self.share_region((row, col), (r, c))
    }

    fn share_region(&self, one: Cell, other: Cell) -> bool {
        let region = |(row, col): Cell| self.regions[row as usize][col as usize];
        !self.regions.is_empty() && region(one) == region(other)
    }

    /// Whether no piece on these cells, which come from the top, attacks another.
    pub fn is_peaceful(&self, cells: impl Iterator<Item = Cell>) -> bool {
        let cells: Vec<_> = cells.collect();
        let spares = |one: Cell, other: Cell| one.0 < other.0 && !self.attacks(one, other);
        (0..cells.len()).all(|i| cells[..i].iter().all(|&above| spares(above, cells[i])))
    }

    /// The line for queens on these cells.
    pub fn line(&self, cells: impl Iterator<Item = Cell>) -> Line {
        let mut line = vec![0; self.rows as usize];
        cells.for_each(|(row, col)| line[row as usize] = col + 1);
        line
    }

    /// Symmetries are numbered 0 to 7: bit 0 flips the rows, bit 1 the columns, bit 2 swaps them.
    pub fn map(&self, symmetry: u8, (row, col): Cell) -> Cell {
        let row = if symmetry & 1 == 0 { row } else { self.rows - 1 - row };
        let col = if symmetry & 2 == 0 { col } else { self.cols - 1 - col };
        if symmetry & 4 == 0 { (row, col) } else { (col, row) }
    }

    fn moved(&self, (symmetry, (down, across)): Motion, cell: Cell) -> Cell {
        let (row, col) = self.map(symmetry, cell);
        ((row + down) % self.rows, (col + across) % self.cols)
    }

    /// Whether a motion keeps the shape, the moves, the regions, the marked cells, and the turn.
    fn has(&self, motion: Motion, turn: Option<u8>) -> bool {
        let keeps =
            |cells: &BTreeSet<Cell>| cells.iter().all(|&c| cells.contains(&self.moved(motion, c)));
        // Flipping just one axis would turn a semi-queen's diagonal into the other.
        let keeps_moves = self.piece != Kind::SemiQueen || [0, 3].contains(&(motion.0 & 3));
        // A cell and its image under the turn must be moved to another such pair.
        let keeps_turn = |turn| {
            let pair = |cell| [cell, self.map(turn, cell)].map(|cell| self.moved(motion, cell));
            self.cells().map(pair).all(|[a, b]| self.map(turn, a) == b)
                || self.cells().map(pair).all(|[a, b]| self.map(turn, b) == a)
        };
        let keeps_pair = |(a, b)| {
            self.share_region(a, b)
                == self.share_region(self.moved(motion, a), self.moved(motion, b))
        };
        let mut pairs = self.cells().flat_map(|a| self.cells().map(move |b| (a, b)));
        keeps_moves
            && (motion.0 < 4 || self.rows == self.cols && !self.is_cylinder)
            && (self.regions.is_empty() || pairs.all(keeps_pair))
            && keeps(&self.blocked)
            && keeps(&self.placed)
            && turn.is_none_or(keeps_turn)
    }

    fn zeros(&self) -> Vec<u128> {
        vec![0; self.rows.min(self.cols) as usize + 1]
    }

    /// Tries every entry for the next row of `line`, and shows `found` each finished line.
    fn extend(&self, line: &mut Line, found: &mut dyn FnMut(&Line)) {
        let row = line.len() as u64;
        if row == self.rows {
            return found(line);
        }
        for entry in 0..=self.cols {
            let obeys = self.placed.iter().all(|&(r, c)| r != row || entry == c + 1);
            let attacks =
                |(r, &e): (u64, &u64)| e > 0 && self.attacks((r, e - 1), (row, entry - 1));
            let safe = || !(0..).zip(line.iter()).any(attacks);
            if obeys && (entry == 0 || safe() && !self.blocked.contains(&(row, entry - 1))) {
                line.push(entry);
                self.extend(line, found);
                line.pop();
            }
        }
    }
}

/// The number of queens in a line.
pub fn queens(line: &Line) -> usize {
    line.iter().filter(|&&col| col > 0).count()
}
