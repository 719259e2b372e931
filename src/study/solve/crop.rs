//! A board of any size, cut down to a corner that has a placement if the board has one.
//!
//! Each other queen attacks at most three squares of a queen's column, or one for each of her other
//! families and leaps. So with k queens and b blocked squares, any queen can slide along her column
//! into the first 3k + b rows, and then along her row into as many columns. Nothing is stored for a
//! square, only for a line.
//!
//! Where steps wrap and there are g diagonals, all this holds within any g rows. If g is too small, a
//! queen slides g rows at a time, which keeps her diagonals, and the corner is g times as large.
//! Regions, and riders that wrap, allow no such slide: there the corner is the whole board.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::incidence::{COL, Incidence, ROW};
use super::outcome::Effort;
use super::repair::Moves;
use crate::job::{Stop, Stopped};
use crate::problem::{Board, Occupancy, Rules, Spot, Square};

/// Its lines are numbered in 32 bits. A queen has three for each row and column.
pub(super) const MAX_LINES: u128 = 3 << 30;

/// On a long line, a move looks at this many crossings with empty lines, and then at other free
/// squares until it has seen `SAMPLE`.
const PROBES: usize = 128;
const SAMPLE: usize = 32;

pub(super) struct Corner {
    pub sides: [u64; 2],
    /// For its squares.
    rules: Rules,
}

impl Corner {
    /// For `k` queens with the placed ones.
    pub fn of(board: &Board, k: u64) -> Self {
        let rules = board.rules();
        let attacked = (rules.families() - 1 + rules.leap_steps().len()) as u64;
        // With so many squares of a column, one is free and safe from the other queens.
        let enough = k.saturating_mul(attacked).saturating_add(board.blocked().len() as u64);
        let reach = rules.leap_steps().iter().flatten().max().map_or(0, |&reach| reach as u64);
        let cut = |side: u64| rules.sides().map(|whole| whole.min(side));
        match rules.period() {
            _ if !rules.is_flat() && rules.directions().is_none() => {
                Self { sides: rules.sides(), rules: rules.clone() }
            }
            // A diagonal may cross the corner twice, or a leap may go round.
            Some(period) if period / 2 < enough.saturating_add(reach) => {
                Self { sides: cut(enough.saturating_mul(period)), rules: rules.clone() }
            }
            _ => Self { sides: cut(enough), rules: rules.flat(cut(enough)) },
        }
    }

    /// The number of lines for each place of a [`Spot`], and then in each further family.
    pub fn lines(&self) -> impl Iterator<Item = u128> {
        let families = self.rules.families();
        (0..families.max(4)).map(move |place| match place.min(families - 1) {
            family @ (ROW | COL) => self.sides[family].into(),
            family => self.rules.lines_in(family),
        })
    }
}

pub(super) struct Crop<'a> {
    board: &'a Board,
    rules: Rules,
    /// The number of each family's first line, and then that of all lines.
    starts: Vec<u32>,
    /// The first four of those.
    spot_starts: Spot,
    placed: Occupancy<'a>,
    has_placed: bool,
    /// The rows and the columns without a placed queen.
    open: [Vec<u32>; 2],
}

impl<'a> Crop<'a> {
    /// The [corner](Corner::of) may have no more than [`MAX_LINES`].
    pub fn new(board: &'a Board, k: u64) -> Self {
        let (corner, mut starts) = (Corner::of(board, k), vec![0]);
        corner.lines().for_each(|lines| starts.push(starts[starts.len() - 1] + lines as u32));
        let placed = Occupancy::of(board.rules(), board.placed(), k as usize);
        let [rows, cols] = corner.sides.map(|side| 0..side as u32);
        let open = [
            rows.filter(|&row| !placed.holds_row(row.into())).collect(),
            cols.filter(|&col| !placed.holds_col(col.into()))
                .map(|col| starts[COL] + col)
                .collect(),
        ];
        let spot_starts = std::array::from_fn(|family| starts[family]);
        Self {
            board,
            rules: corner.rules,
            starts,
            spot_starts,
            placed,
            has_placed: board.placed().len() > 0,
            open,
        }
    }

    /// How many rows or columns have no placed queen.
    pub fn open_lines(&self, family: usize) -> usize {
        self.open[family].len()
    }

    /// Up to `k` queens to begin with: each row takes the first of the shuffled columns that is
    /// safe. On a plain board that leaves a few dozen rows empty, however large it is.
    pub fn scatter(&self, k: usize, rng: &mut Rng, stop: &Stop) -> Result<Vec<Spot>, Stopped> {
        let (mut cols, mut taken, mut queens) =
            (self.open[COL].clone(), self.placed.clone(), Vec::new());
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
            if let Some((nth, queen)) =
                probes.find_map(|(nth, &col)| Some((nth, self.crossing(row, col, Some(&taken))?)))
            {
                unused.swap(0, nth);
                taken.add(self.on_board(queen));
                queens.push(queen);
            }
        }
        Ok(queens)
    }

    /// The free squares of some open rows, or some open columns.
    pub fn incidence(&self, family: usize, lines: impl Iterator<Item = u32>) -> Incidence {
        let squares = lines.flat_map(|line| {
            self.open[ROW + COL - family].iter().filter_map(move |&other| {
                self.crossing(line, other, self.has_placed.then_some(&self.placed))
            })
        });
        Incidence::new(&self.rules, squares.map(|spot| self.on_board(spot)))
    }

    /// The square where an open row and an open column cross, in either order, unless it is
    /// blocked or those who are `taken` attack it.
    #[inline(always)]
    fn crossing(&self, line: u32, other: u32, taken: Option<&Occupancy>) -> Option<Spot> {
        let square = self.on_board([line.min(other), line.max(other), 0, 0]);
        if taken.is_some_and(|taken| taken.attacks(square)) || self.board.is_blocked(square) {
            return None;
        }
        let spot = self.rules.spot(square);
        Some(std::array::from_fn(|family| self.spot_starts[family] + spot[family]))
    }

    /// What looking at one square costs.
    pub fn square_effort(&self) -> Effort {
        if self.board.blocked().len() > 0 { 30 } else { 8 }
    }
}

impl Moves for Crop<'_> {
    fn lines(&self) -> usize {
        self.starts[self.starts.len() - 1] as usize
    }

    fn open(&self, family: usize) -> Vec<u32> {
        self.open[family].clone()
    }

    fn on_board(&self, spot: Spot) -> Square {
        Square::new(spot[ROW].into(), (spot[COL] - self.spot_starts[COL]).into())
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn further(&self, spot: Spot) -> impl Iterator<Item = u32> {
        let line = move |family| self.rules.line_in(family, self.on_board(spot)) as u32;
        (spot.len()..self.rules.families()).map(move |family| self.starts[family] + line(family))
    }

    fn leaps(&self, spot: Spot) -> impl Iterator<Item = [u32; 2]> {
        let [_, rows, sides, _] = self.spot_starts.map(u64::from);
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
        let all = &self.open[if line < self.spot_starts[COL] { COL } else { ROW }];
        let [empty, all] = [empty, all].map(|lines| {
            let (front, back) = lines.split_at(rng.u32(..lines.len() as u32) as usize);
            back.iter().chain(front)
        });
        let looks = std::cell::Cell::new(0);
        let free = |&other: &u32| {
            looks.set(looks.get() + 1);
            self.crossing(line, other, self.has_placed.then_some(&self.placed))
        };
        let probes = empty.take(PROBES).filter_map(free);
        let _ = probes.chain(all.filter_map(free).take(SAMPLE)).try_for_each(visit);
        looks.get() * self.square_effort()
    }
}
