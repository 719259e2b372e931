//! The order of attack: local search on the whole board, then everything on its listed squares.
//!
//! Listing a large board's squares costs far more than solving a roomy one. So the effort doubles
//! from stage to stage, and each stage lists only as many rows as it can pay for: those that the
//! local search found hardest to fill. The other rows hold one queen each at most. If the listed
//! ones cannot hold the rest, there is no placement, however large the board. So too for columns.

use std::cmp::Reverse;

use fastrand::Rng;

use super::crop::{Corner, Crop};
use super::incidence::{COL, ROW};
use super::outcome::{Effort, Outcome};
use super::portfolio::Portfolio;
use super::repair::{Moves, Repair};
use super::slopes;
use super::zero::ZeroCount;
use crate::api::Counter;
use crate::engine::{Runner, Show};
use crate::error::Result;
use crate::job::Cost;
use crate::problem::{Board, Problem};

/// The first stage's effort for each queen: enough for a roomy board.
const EFFORT_A_QUEEN: Effort = 1000;

/// The effort between two looks at the stop.
const SLICE: Effort = 1 << 24;

/// The most crossings of an open row and an open column that are sifted for one list.
const MAX_CROSSINGS: usize = 1 << 25;

pub(super) struct Stages<'a> {
    pub problem: &'a Problem,
    pub counter: &'a Counter,
    /// With the placed queens.
    pub k: u64,
    pub seed: u64,
    pub runner: &'a Runner<'a>,
    pub show: Show<'a>,
}

impl Stages<'_> {
    /// Finds `k` queens to add, above 0, or proves that they do not fit.
    pub fn decide(&self, k: usize) -> Result<Outcome> {
        let board = self.problem.board();
        if let Some(queens) = slopes::find(board, k, &mut Rng::with_seed(self.seed)) {
            return Ok(Outcome::Found(queens));
        }
        let crop = Crop::new(board, self.k);
        if crop.open_lines(ROW).min(crop.open_lines(COL)) < k {
            return Ok(Outcome::Impossible);
        }
        let mut rng = Rng::with_seed(self.seed);
        let start = crop.scatter(k, &mut rng, self.runner.stop)?;
        // Marking millions of queens takes seconds.
        let start = start.into_iter().take_while(|_| self.runner.stop.check().is_ok());
        let mut repair = Repair::new(&crop, k, start, rng.u64(..)).expect("there are k open lines");
        let mut effort = EFFORT_A_QUEEN * k as Effort;
        loop {
            for _ in 0..=effort / SLICE {
                self.runner.check()?;
                if let Some(found) = repair.advance(&crop, &mut effort.min(SLICE)) {
                    return Ok(found);
                }
            }
            let crossings = (effort / crop.square_effort()).min(MAX_CROSSINGS as Effort) as usize;
            for family in [ROW, COL] {
                let (mut lines, length) = (crop.open(family), crop.open_lines(ROW + COL - family));
                let left_out = lines.len().saturating_sub(crossings / length);
                if left_out >= k {
                    continue;
                }
                lines.sort_by_key(|&line| Reverse(repair.weight(line)));
                lines.truncate(lines.len() - left_out);
                let squares = lines.len() * length;
                check_limits(board, self.k, Some(squares as u64), self.counter)?;
                let incidence = crop.incidence(family, lines.into_iter());
                let portfolio =
                    Portfolio::new(incidence, k - left_out, rng.u64(..), self.counter.control);
                if left_out == 0 {
                    return self.finish(portfolio, squares);
                }
                if self.refutes(portfolio, effort / 4)? {
                    return Ok(Outcome::Impossible);
                }
            }
            effort = effort.saturating_mul(2);
        }
    }

    /// Whether a part of the board is shown, within `effort`, not to hold its queens.
    fn refutes(&self, mut part: Portfolio, effort: Effort) -> Result<bool> {
        while part.spent() < effort {
            self.runner.check()?;
            if let Some(outcome) = part.round() {
                return Ok(matches!(outcome, Outcome::Impossible));
            }
        }
        Ok(false)
    }

    /// Searches the whole board for as long as it takes.
    fn finish(&self, mut whole: Portfolio, squares: usize) -> Result<Outcome> {
        let mut count = ZeroCount::new(self.problem, self.counter, squares as u128);
        loop {
            self.runner.check()?;
            if let Some(outcome) = whole.round() {
                return Ok(outcome);
            }
            if count.is_proved(whole.spent(), |plan| plan.run_until(self.runner.stop, &drop)) {
                return Ok(Outcome::Impossible);
            }
            (self.show)(whole.searched());
        }
    }
}

/// Fails unless there is room for the lines that `k` queens need, and for so many listed squares.
pub(super) fn check_limits(
    board: &Board,
    k: u64,
    listed: Option<u64>,
    counter: &Counter,
) -> Result<()> {
    let corner = Corner::of(board, k);
    let (sides, lines) = (corner.sides.iter().sum(), corner.lines().sum::<u128>() as u64);
    let cost = listed.map(|squares| Portfolio::cost(squares, sides, board.rules()));
    let mut cost: Cost = cost.unwrap_or_default();
    cost.shared_bytes += 32 * sides + 8 * lines + 24 * k;
    counter.control.threads("solving", cost, 1).map(drop)
}
