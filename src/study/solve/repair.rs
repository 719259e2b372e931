//! Local search: it finds a placement on a roomy board in about linear time, and proves nothing.
//!
//! The queens on the board never attack each other, but are too few. A move takes an empty row or
//! column, puts a queen on its cheapest square, and takes off the queens who attack her. Most
//! moves take off none, or one; the empty lines then wander until two of them cross on a safe square.
//!
//! A line gains weight each time that it has to be filled again, and a queen costs the weights of
//! her row and column. So the lines that are hard to fill keep their queens, and the easy ones move.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::incidence::{COL, Incidence, ROW};
use super::outcome::{Effort, Outcome};
use crate::problem::{Rules, Spot, Square};

/// The weights are halved after this many moves for each row and column, so that old ones fade.
const MOVES_PER_HALVING: u64 = 16;

/// With e empty lines, one move in e² may take off several queens, and e counts up to this. The
/// last queen often needs such a shake, but with many to come it only undoes the others' work.
const MAX_CAUTION: u32 = 10;

/// A board as the local search sees it. Lines are numbered in one sequence, rows and columns first.
pub(super) trait Moves {
    fn lines(&self) -> usize;

    /// The rows or the columns that may take a queen, in ascending order.
    fn open(&self, family: usize) -> Vec<u32>;

    fn on_board(&self, spot: Spot) -> Square;

    fn rules(&self) -> &Rules;

    /// A square's lines beyond its first four.
    fn further(&self, spot: Spot) -> impl Iterator<Item = u32>;

    /// The row and the column of each square a leap away that might hold a queen.
    fn leaps(&self, spot: Spot) -> impl Iterator<Item = [u32; 2]>;

    /// Shows `visit` free squares of a row or column until it breaks, and returns the effort. If
    /// they are very many it shows a sample, beginning where the line crosses the `empty` ones.
    fn offer(
        &self,
        line: u32,
        empty: &[u32],
        rng: &mut Rng,
        visit: impl FnMut(Spot) -> ControlFlow<()>,
    ) -> Effort;
}

impl Moves for Incidence {
    fn lines(&self) -> usize {
        self.lines()
    }

    fn open(&self, family: usize) -> Vec<u32> {
        self.family(family).map(|line| line as u32).collect()
    }

    fn on_board(&self, spot: Spot) -> Square {
        self.on_board(spot)
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn further(&self, spot: Spot) -> impl Iterator<Item = u32> {
        self.further(spot)
    }

    fn leaps(&self, spot: Spot) -> impl Iterator<Item = [u32; 2]> {
        self.leaps(spot)
    }

    fn offer(
        &self,
        line: u32,
        _: &[u32],
        rng: &mut Rng,
        mut visit: impl FnMut(Spot) -> ControlFlow<()>,
    ) -> Effort {
        let squares = self.on(line as usize);
        let (front, back) = squares.split_at(rng.u32(..squares.len() as u32) as usize);
        let _ =
            back.iter().chain(front).try_for_each(|&square| visit(self.squares[square as usize]));
        6 * squares.len() as Effort
    }
}

pub(super) struct Repair {
    missing: usize,
    /// For each line.
    holders: Vec<Holder>,
    /// For each row with a queen, her square.
    queens: Vec<Spot>,
    /// For each row and column.
    weights: Vec<u32>,
    /// The empty rows and the empty columns, and where each line is in its list.
    empty: [Vec<u32>; 2],
    places: Vec<u32>,
    moves: u64,
    rng: Rng,
}

/// The queen on a line.
#[derive(Clone, Copy, Default, PartialEq)]
struct Holder {
    /// What it costs to take her off. It is 0 if there is none.
    cost: u32,
    row: u32,
}

/// What it costs to take off the queens who attack a square.
#[derive(Clone, Copy)]
struct Price {
    cost: i64,
    /// Whether they are one queen at most.
    is_of_one: bool,
}

impl Price {
    /// In the classic game two squares share one line at most, so no queen comes twice.
    #[inline(always)]
    fn of_distinct(attackers: [Holder; 4]) -> Self {
        let costs = attackers.map(|holder| i64::from(holder.cost));
        let cost = costs.iter().sum();
        Self { cost, is_of_one: costs.contains(&cost) }
    }

    #[inline(always)]
    fn of(attackers: &[Holder]) -> Self {
        let (mut cost, mut dearest) = (0, 0);
        for (nth, holder) in attackers.iter().enumerate() {
            cost += i64::from(holder.cost) * i64::from(!attackers[..nth].contains(holder));
            dearest = dearest.max(holder.cost);
        }
        Self { cost, is_of_one: cost == i64::from(dearest) }
    }
}

/// The queens who attack a square along a further line, or by a leap.
fn other_attackers(
    board: &impl Moves,
    spot: Spot,
    holders: &[Holder],
    queens: &[Spot],
) -> impl Iterator<Item = Holder> {
    let leapers = board.leaps(spot).filter_map(|[row, col]| {
        let holder = holders[row as usize];
        (holder.cost > 0 && queens[row as usize][COL] == col).then_some(holder)
    });
    board.further(spot).map(|line| holders[line as usize]).filter(|on| on.cost > 0).chain(leapers)
}

impl Repair {
    /// For `k` queens, above 0, of whom some are given to `start` with. `None` if the open rows or
    /// columns are fewer than `k`.
    pub fn new(
        board: &impl Moves,
        k: usize,
        start: impl IntoIterator<Item = Spot>,
        seed: u64,
    ) -> Option<Self> {
        let open = [board.open(ROW), board.open(COL)];
        if open.iter().any(|lines| lines.len() < k) {
            return None;
        }
        let [rows, sides] = open.each_ref().map(|lines| lines[lines.len() - 1] as usize + 1);
        let mut repair = Self {
            missing: k,
            holders: vec![Holder::default(); board.lines()],
            queens: vec![[0; 4]; rows],
            weights: vec![1; sides],
            empty: open,
            places: vec![0; sides],
            moves: 0,
            rng: Rng::with_seed(seed),
        };
        for queen in start {
            repair.hold(board, queen);
            repair.missing -= 1;
        }
        for lines in &mut repair.empty {
            lines.retain(|&line| repair.holders[line as usize].cost == 0);
            (0..).zip(&*lines).for_each(|(place, &line)| repair.places[line as usize] = place);
        }
        Some(repair)
    }

    pub fn advance(&mut self, board: &impl Moves, effort: &mut Effort) -> Option<Outcome> {
        while self.missing > 0 {
            if *effort <= 0 {
                return None;
            }
            let family = self.rng.u32(..2) as usize;
            let empty = &self.empty[family];
            let line = empty[self.rng.u32(..empty.len() as u32) as usize];
            self.add_weight(board, line);
            *effort -= 60
                + match board.rules().is_classic() {
                    true => self.fill::<true>(board, family, line),
                    false => 2 * self.fill::<false>(board, family, line),
                };
        }
        let held = self.queens.iter().zip(&self.holders).filter(|(_, holder)| holder.cost > 0);
        Some(Outcome::Found(held.map(|(&queen, _)| board.on_board(queen)).collect()))
    }

    /// How often a row or column was found empty, of late.
    pub fn weight(&self, line: u32) -> u32 {
        self.weights[line as usize]
    }

    fn add_weight(&mut self, board: &impl Moves, line: u32) {
        self.weights[line as usize] = self.weight(line).saturating_add(1);
        self.moves += 1;
        if self.moves.is_multiple_of(MOVES_PER_HALVING * self.weights.len() as u64) {
            self.weights.iter_mut().for_each(|weight| *weight = weight.div_ceil(2));
            for row in 0..self.queens.len() {
                if self.holders[row].cost > 0 {
                    self.hold(board, self.queens[row]);
                }
            }
        }
    }

    /// Marks a queen's lines, at the price that her row and column now have.
    fn hold(&mut self, board: &impl Moves, queen: Spot) {
        let cost = self.weight(queen[ROW]).saturating_add(self.weight(queen[COL]));
        let lines = queen.into_iter().chain(board.further(queen));
        lines.for_each(|line| self.holders[line as usize] = Holder { cost, row: queen[ROW] });
        self.queens[queen[ROW] as usize] = queen;
    }

    /// Puts a queen on an empty row or column, if it has a square to suit. Returns the effort.
    fn fill<const CLASSIC: bool>(
        &mut self,
        board: &impl Moves,
        family: usize,
        line: u32,
    ) -> Effort {
        let crossing = ROW + COL - family;
        let empty = self.empty[ROW].len().min(self.empty[COL].len()) as u32;
        let mut odds = empty.min(MAX_CAUTION).pow(2);
        // Regions and wrapped diagonals fill up with the rows, so a lost queen is far harder to win back.
        if !CLASSIC && !board.rules().is_flat() {
            odds = odds.saturating_mul(1 + (self.queens.len() as u32 / 16).saturating_pow(2));
        }
        let may_lose = self.rng.u32(..odds) == 0;
        let (holders, mut best, mut all) = (&self.holders, (i64::MAX, None), Vec::new());
        let effort = board.offer(line, &self.empty[crossing], &mut self.rng, |spot| {
            let attackers = spot.map(|line| holders[line as usize]);
            let gain = || i64::from(self.weights[spot[crossing] as usize]);
            let beats =
                |price: Price| price.cost - gain() < best.0 && (may_lose || price.is_of_one);
            let mut price =
                if CLASSIC { Price::of_distinct(attackers) } else { Price::of(&attackers) };
            // Other attackers only add to the price, so most squares need no look for them.
            if !CLASSIC && (price.cost == 0 || beats(price)) {
                all.clear();
                all.extend(attackers);
                all.extend(other_attackers(board, spot, holders, &self.queens));
                price = Price::of(&all);
            }
            if price.cost == 0 {
                best = (0, Some(spot));
                return ControlFlow::Break(());
            }
            if beats(price) {
                best = (price.cost - gain(), Some(spot));
            }
            ControlFlow::Continue(())
        });
        if let (_, Some(queen)) = best {
            let others: Vec<_> = other_attackers(board, queen, holders, &self.queens).collect();
            for line in queen.into_iter().chain(others.iter().map(|other| other.row)) {
                if let Holder { cost: 1.., row } = self.holders[line as usize] {
                    self.take_off(board, self.queens[row as usize]);
                }
            }
            self.put(board, queen);
        }
        effort
    }

    fn put(&mut self, board: &impl Moves, queen: Spot) {
        self.hold(board, queen);
        for (empty, line) in self.empty.iter_mut().zip(queen) {
            let place = self.places[line as usize];
            self.places[empty[empty.len() - 1] as usize] = place;
            empty.swap_remove(place as usize);
        }
        self.missing -= 1;
    }

    fn take_off(&mut self, board: &impl Moves, queen: Spot) {
        let lines = queen.into_iter().chain(board.further(queen));
        lines.for_each(|line| self.holders[line as usize].cost = 0);
        for (empty, line) in self.empty.iter_mut().zip(queen) {
            self.places[line as usize] = empty.len() as u32;
            empty.push(line);
        }
        self.missing += 1;
    }
}
