//! A board of any size, cut down to a corner that has a placement if the board has one.
//!
//! Each other queen attacks at most three squares of a queen's column. So with k queens and b
//! blocked squares, any queen can slide along her column into the first 3k + b rows, and then
//! along her row into as many columns. Nothing is stored for a square, only for a line.
//!
//! An amazon attacks five squares of a column, so she takes 5k + b. On a torus with g diagonals, all
//! this holds within any g rows. Where g is too small, a queen slides g rows at a time, which keeps
//! her diagonals, and the corner is g times as large.

use std::ops::ControlFlow;

use fastrand::Rng;
use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::Effort;
use super::incidence::{COL, Incidence, ROW};
use super::repair::Moves;
use crate::job::{Stop, Stopped};
use crate::methods::search::Spot;
use crate::problem::{Board, Family, Rules, Square, Variant};

/// Its lines are numbered in 32 bits, and there are three for each row and column.
pub(super) const MAX_SIDE: u64 = 1 << 29;

/// On a long line, a move looks at this many crossings with empty lines, and then at other free
/// squares until it has seen `SAMPLE`.
const PROBES: usize = 128;
const SAMPLE: usize = 32;

pub(super) struct Crop<'a> {
    board: &'a Board,
    rules: Rules,
    /// The number of each family's first line.
    starts: [u32; 4],
    /// The lines of the placed queens.
    held: LineBits,
    /// The other rows and columns.
    open: [Vec<u32>; 2],
    /// The squares that the placed queens leap to.
    leapt_to: FxHashSet<Square>,
}

/// The rows and the columns of the corner, for `k` queens with the placed ones.
pub(super) fn sides(board: &Board, k: u64) -> [u64; 2] {
    let enough = enough(board, k).saturating_mul(wrap(board, k).unwrap_or(1));
    [board.rows(), board.cols()].map(|side| side.min(enough))
}

/// So many squares of a column have one that is free and safe from the other queens.
fn enough(board: &Board, k: u64) -> u64 {
    let attacked = if board.variant().leaps().is_empty() { 3 } else { 5 };
    k.saturating_mul(attacked).saturating_add(board.blocked().len() as u64)
}

/// The diagonals of a torus, if they are so few that one may cross the corner twice.
fn wrap(board: &Board, k: u64) -> Option<u64> {
    diagonals(board).filter(|&diagonals| diagonals / 2 < enough(board, k))
}

fn diagonals(board: &Board) -> Option<u64> {
    board.is_torus().then(|| board.rows().gcd(&board.cols()))
}

impl<'a> Crop<'a> {
    /// Neither of the [`sides`] may be above [`MAX_SIDE`].
    pub fn new(board: &'a Board, k: u64) -> Self {
        let [rows, cols] = sides(board, k).map(|side| side as u32);
        let lengths = [rows, cols, rows + cols, rows + cols];
        let starts = [0, rows, rows + cols, 2 * (rows + cols)];
        // Where nothing wraps, the corner of a torus is a board with edges.
        let flat = Variant { is_torus: false, ..board.variant() };
        let rules = match wrap(board, k) {
            Some(_) => board.rules(),
            None => Rules::new(flat, rows.into(), cols.into()),
        };
        let (on_board, diagonals) = (board.rules(), diagonals(board));
        let lines_of = |queen| {
            let Some(diagonals) = diagonals else { return rules.lines(queen) };
            // The two number each family alike, but for where they start.
            let corner = Square::new(0, 0);
            let (own, from, to) =
                (on_board.lines(queen), on_board.lines(corner), rules.lines(corner));
            let shifted =
                |family: usize| (own[family] + diagonals - from[family] + to[family]) % diagonals;
            [
                own[ROW],
                own[COL],
                shifted(Family::Rising as usize),
                shifted(Family::Falling as usize),
            ]
        };
        let mut held = LineBits::new(3 * (rows + cols));
        for lines in board.placed().map(lines_of) {
            // A queen outside the corner may still have lines that cross it.
            for family in (0..4).filter(|&family| lines[family] < lengths[family].into()) {
                held.insert(starts[family] + lines[family] as u32);
            }
        }
        let open = [0..rows, rows..rows + cols]
            .map(|lines| lines.filter(|&line| !held.contains(line)).collect());
        let leapt_to = board.placed().flat_map(|queen| on_board.leaps(queen)).collect();
        Self { board, rules, starts, held, open, leapt_to }
    }

    /// How many rows or columns have no placed queen.
    pub fn open_lines(&self, family: usize) -> usize {
        self.open[family].len()
    }

    /// Up to `k` queens to begin with: each row takes the first of the shuffled columns that is
    /// safe. On a plain board that leaves a few dozen rows empty, however large it is.
    pub fn scatter(&self, k: usize, rng: &mut Rng, stop: &Stop) -> Result<Vec<Spot>, Stopped> {
        let (mut cols, mut held, mut queens) =
            (self.open[COL].clone(), self.held.clone(), Vec::new());
        for last in 1..cols.len() {
            cols.swap(last, rng.u32(..=last as u32) as usize);
        }
        for &row in &self.open[ROW] {
            stop.check()?;
            if queens.len() == k {
                break;
            }
            let unused = &mut cols[queens.len()..];
            let mut probes = unused.iter().take(PROBES).enumerate();
            // Only the last two rows are a leap away, and on a torus the first two.
            let is_safe = |&spot: &Spot| {
                self.leaps(spot).all(|end| {
                    let mut near = queens.iter().rev().take(2).chain(queens.iter().take(2));
                    near.all(|queen: &Spot| queen[..2] != end)
                })
            };
            if let Some((nth, queen)) = probes.find_map(|(nth, &col)| {
                Some((nth, self.crossing(row, col, &held).filter(is_safe)?))
            }) {
                unused.swap(0, nth);
                queen[2..].iter().for_each(|&diagonal| held.insert(diagonal));
                queens.push(queen);
            }
        }
        Ok(queens)
    }

    /// The free squares of some open rows, or some open columns.
    pub fn incidence(&self, family: usize, lines: impl Iterator<Item = u32>) -> Incidence {
        let squares = lines.flat_map(|line| {
            self.open[ROW + COL - family]
                .iter()
                .filter_map(move |&other| self.crossing(line, other, &self.held))
        });
        Incidence::new(self.rules, squares.map(|spot| self.on_board(spot)))
    }

    /// The square where an open row and an open column cross, in either order, unless it is
    /// blocked, a placed queen leaps to it, or a diagonal of it is `held`.
    #[inline(always)]
    fn crossing(&self, line: u32, other: u32, held: &LineBits) -> Option<Spot> {
        let square = self.on_board([line.min(other), line.max(other), 0, 0]);
        let lines = self.rules.lines(square);
        let spot: Spot = std::array::from_fn(|family| self.starts[family] + lines[family] as u32);
        let is_attacked = held.contains(spot[2]) | held.contains(spot[3]);
        let is_closed = || self.board.is_blocked(square) || self.leapt_to.contains(&square);
        (!is_attacked && !is_closed()).then_some(spot)
    }

    /// What looking at one square costs.
    pub fn square_effort(&self) -> Effort {
        if self.board.blocked().len() > 0 { 30 } else { 8 }
    }
}

impl Moves for Crop<'_> {
    fn lines(&self) -> usize {
        self.held.lines()
    }

    fn open(&self, family: usize) -> Vec<u32> {
        self.open[family].clone()
    }

    fn on_board(&self, spot: Spot) -> Square {
        Square::new(spot[ROW].into(), (spot[COL] - self.starts[COL]).into())
    }

    fn variant(&self) -> Variant {
        self.board.variant()
    }

    fn leaps(&self, spot: Spot) -> impl Iterator<Item = [u32; 2]> {
        let [_, rows, sides, _] = self.starts.map(u64::from);
        let ends =
            self.rules.leaps(self.on_board(spot)).map(move |end| [end.row(), rows + end.col()]);
        ends.filter(move |&[row, col]| row < rows && col < sides)
            .map(|end| end.map(|line| line as u32))
    }

    fn offer(
        &self,
        line: u32,
        empty: &[u32],
        rng: &mut Rng,
        visit: impl FnMut(Spot) -> ControlFlow<()>,
    ) -> Effort {
        let all = &self.open[if line < self.starts[COL] { COL } else { ROW }];
        let [empty, all] = [empty, all].map(|lines| {
            let (front, back) = lines.split_at(rng.u32(..lines.len() as u32) as usize);
            back.iter().chain(front)
        });
        let looks = std::cell::Cell::new(0);
        let free = |&other: &u32| {
            looks.set(looks.get() + 1);
            self.crossing(line, other, &self.held)
        };
        let probes = empty.take(PROBES).filter_map(free);
        let _ = probes.chain(all.filter_map(free).take(SAMPLE)).try_for_each(visit);
        looks.get() * self.square_effort()
    }
}

/// A bit for each line, so that the diagonals of a million rows stay in the cache.
#[derive(Clone)]
struct LineBits(Vec<u64>);

impl LineBits {
    fn new(lines: u32) -> Self {
        Self(vec![0; lines.div_ceil(64) as usize])
    }

    fn lines(&self) -> usize {
        64 * self.0.len()
    }

    fn insert(&mut self, line: u32) {
        self.0[line as usize / 64] |= 1 << (line % 64);
    }

    fn contains(&self, line: u32) -> bool {
        self.0[line as usize / 64] >> (line % 64) & 1 == 1
    }
}
