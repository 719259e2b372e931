//! The order of attack: local search on the whole board, then everything on its listed squares.
//!
//! Listing a large board's squares costs far more than solving a roomy one. So the effort doubles
//! from stage to stage, and each stage lists only as many rows as it can pay for: those that the
//! local search found hardest to fill. The other rows hold one queen each at most. If the listed
//! ones cannot hold the rest, there is no placement, however large the board. So too for columns.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use fastrand::Rng;

use super::crop::Crop;
use super::incidence::{COL, ROW};
use super::repair::{Moves, Repair};
use super::{Effort, Portfolio, Solver, Verdict, ZeroCount, slopes};
use crate::engine::stopped;
use crate::error::Result;
use crate::job::{Meter, Stop};

/// The first stage's effort for each queen: enough for a roomy board.
const EFFORT_A_QUEEN: Effort = 1000;

/// The effort between two looks at the stop.
const SLICE: Effort = 1 << 24;

/// The most crossings of an open row and an open column that are sifted for one list.
const MAX_CROSSINGS: usize = 1 << 25;

pub(super) struct Stages<'a> {
    pub solver: &'a Solver,
    pub stop: &'a Stop,
    pub meter: &'a Meter,
}

impl Stages<'_> {
    /// Finds `k` queens to add, above 0, or proves that they do not fit.
    pub fn decide(&self, k: usize) -> Result<Verdict> {
        let board = self.solver.problem.board();
        if let Some(queens) = slopes::find(board, k, &mut Rng::with_seed(self.solver.seed)) {
            return Ok(Verdict::Found(queens));
        }
        let crop = Crop::new(board, self.solver.k);
        if crop.open_lines(ROW).min(crop.open_lines(COL)) < k {
            return Ok(Verdict::Impossible);
        }
        let mut rng = Rng::with_seed(self.solver.seed);
        let start = crop.scatter(k, &mut rng, self.stop).map_err(|_| stopped())?;
        // Marking millions of queens takes seconds.
        let start = start.into_iter().take_while(|_| self.stop.check().is_ok());
        let mut repair = Repair::new(&crop, k, start, rng.u64(..)).expect("there are k open lines");
        let mut effort = EFFORT_A_QUEEN * k as Effort;
        loop {
            for _ in 0..=effort / SLICE {
                self.check_stop()?;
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
                self.solver.check_limits(Some(squares as u64))?;
                let incidence = crop.incidence(family, lines.into_iter());
                let portfolio = Portfolio::new(
                    incidence,
                    k - left_out,
                    rng.u64(..),
                    self.solver.counter.limits,
                );
                if left_out == 0 {
                    return self.finish(portfolio, squares);
                }
                if self.refutes(portfolio, effort / 4)? {
                    return Ok(Verdict::Impossible);
                }
            }
            effort = effort.saturating_mul(2);
        }
    }

    fn check_stop(&self) -> Result<()> {
        self.stop.check().map_err(|_| stopped())
    }

    /// Whether a part of the board is shown, within `effort`, not to hold its queens.
    fn refutes(&self, mut part: Portfolio, effort: Effort) -> Result<bool> {
        while part.spent() < effort {
            self.check_stop()?;
            if let Some(verdict) = part.round() {
                return Ok(matches!(verdict, Verdict::Impossible));
            }
        }
        Ok(false)
    }

    /// Searches the whole board for as long as it takes.
    fn finish(&self, mut whole: Portfolio, squares: usize) -> Result<Verdict> {
        let mut count = ZeroCount::new(&self.solver.problem, &self.solver.counter, squares as u128);
        let watch = || self.stop.check().map_or(ControlFlow::Break(()), ControlFlow::Continue);
        loop {
            self.check_stop()?;
            if let Some(verdict) = whole.round() {
                return Ok(verdict);
            }
            if count.is_proved(whole.spent(), watch) {
                return Ok(Verdict::Impossible);
            }
            self.meter.set(whole.searched().max(self.meter.get()));
        }
    }
}
