//! Random placements, heat maps and estimates. `docs/methods/sampling.md` explains the methods.

mod anneal;
mod chain;
mod clashes;
mod estimate;
mod heatmap;
mod pilot;
mod random;
mod rejection;
mod rooks;
mod sample;

pub use estimate::{Estimator, Figure};
pub use heatmap::{ApproximateHeatMap, ApproximateHeatMapper, HeatMap, HeatMapper, Share};
pub use sample::Sampler;

use super::refuse_turn;
use crate::api::Counter;
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::problem::{Problem, Queens};

/// `what` is made of placements, all of them, and is not defined for their symmetry classes.
fn refuse_symmetry(problem: &Problem, what: &str) -> Result<()> {
    if problem.is_unique() {
        return Err(Error::input(format!("{what} is of placements, not of symmetry classes")));
    } else if problem.is_maximal() {
        let message = format!("{what} cannot keep to maximal placements; a count or a listing can");
        return Err(Error::input(message));
    } else if let word @ (Queens::Max | Queens::Min) = problem.queens() {
        return Err(Error::input(format!("{what} needs K as a number, not as {word}")));
    }
    refuse_turn(problem, what)
}

/// Whether the solver proves that. One that is refused or stopped proves nothing.
fn has_no_placement(problem: &Problem, counter: &Counter, runner: &Runner) -> bool {
    let solver = counter.plan_solution(problem);
    matches!(solver.and_then(|solver| solver.solve(runner, &drop)), Ok(None))
}

/// What the methods' tests share.
#[cfg(test)]
mod tests {
    use crate::problem::{Board, Problem, Queens, Square};
    use crate::study::tests::VARIANTS;

    /// Endless boards, half of them square, most with holes and some with a placed queen.
    pub fn boards(max_side: u64) -> impl Iterator<Item = Board> {
        let mut rng = fastrand::Rng::with_seed(1);
        std::iter::repeat_with(move || {
            let rows = rng.u64(4..=max_side);
            let cols = if rng.bool() { rows } else { rng.u64(2..=max_side) };
            let mut board = Board::new(rows, cols).unwrap();
            let (queens, holes) = (rng.u64(0..3) / 2, rng.u64(0..rows * cols / 4));
            for index in 0..queens + holes {
                let mark = if index < queens { Board::place } else { Board::block };
                // A hole under the queen is refused, and left out.
                let _ = mark(&mut board, Square::new(rng.u64(..rows), rng.u64(..cols)));
            }
            board
        })
    }

    /// As [`boards`], under other rules.
    pub fn variants(max_side: u64) -> impl Iterator<Item = Board> {
        let variant = |(board, nth)| crate::study::tests::variants(board).nth(nth).unwrap();
        boards(max_side).zip((0..VARIANTS).cycle()).map(variant)
    }

    /// The added queens of each placement, all in ascending order.
    pub fn listed(board: &Board, k: u64) -> Vec<Vec<Square>> {
        let placements = crate::list(&Problem::new(board.clone(), Queens::Exactly(k))).unwrap();
        let mut all: Vec<_> = placements.map(|placement| placement.queens().to_vec()).collect();
        all.iter_mut().for_each(|queens| queens.retain(|&queen| !board.is_placed(queen)));
        all.sort();
        all
    }
}
