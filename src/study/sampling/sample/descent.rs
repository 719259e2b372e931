//! Exact samples of any board that can be counted.
//!
//! Draw a rank below the count. Count the placements with a queen on the first free square: if the
//! rank is below that, she stays. Otherwise the square is blocked, and the rank lowered by as many.
//! Going on so turns each rank into a placement of its own.

use std::sync::Mutex;

use fastrand::Rng;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::draw::Draw;
use crate::api::{Counter, Plan};
use crate::engine::Runner;
use crate::error::Result;
use crate::job::lock;
use crate::problem::{Area, Board, Problem, Queens, Square};
use crate::study::sampling::random::below;

/// A bound on the memory for the counts that samples share.
pub(super) const REMEMBERED_BYTES: u64 = 4 << 20;

/// Samples for one number of queens.
pub(super) struct Descent<'a> {
    board: &'a Board,
    k: u64,
    counter: &'a Counter,
    count: BigUint,
    remembered: Mutex<Remembered>,
}

/// The first branches that were counted. Those near the top are the ones that samples share.
#[derive(Default)]
struct Remembered {
    /// By the choices so far: the first free square, and the placements with a queen on it.
    branches: FxHashMap<Vec<bool>, (Square, BigUint)>,
    bytes: u64,
}

impl<'a> Descent<'a> {
    /// The time for one sample, roughly. A count with a queen placed has lost its symmetries, and
    /// many a free square needs a count of its own.
    pub fn seconds(plan: &Plan) -> f64 {
        let squares = Area::of(plan.problem().board()).map(|area| area.size());
        match squares {
            Ok(squares @ ..=Area::MAX_SQUARES) => 10.0 * plan.seconds() + 2e-5 * squares as f64,
            _ => f64::INFINITY,
        }
    }

    /// `count` is that of `k` queens on `board`, and is not 0.
    pub fn new(board: &'a Board, k: u64, counter: &'a Counter, count: BigUint) -> Self {
        Self { board, k, counter, count, remembered: Mutex::default() }
    }

    fn unrank(&self, mut rank: BigUint, runner: &Runner) -> Result<Vec<Square>> {
        let (mut board, mut choices, mut queens) = (self.board.clone(), Vec::new(), Vec::new());
        while (board.placed().len() as u64) < self.k {
            let (square, count) = self.branch(&board, &choices, runner)?;
            choices.push(rank < count);
            if rank < count {
                board.place(square)?;
                queens.push(square);
            } else {
                board.block(square)?;
                rank -= count;
            }
        }
        Ok(queens)
    }

    /// The first free square of the board that `choices` led to, and the count with a queen on it.
    fn branch(
        &self,
        board: &Board,
        choices: &[bool],
        runner: &Runner,
    ) -> Result<(Square, BigUint)> {
        if let Some(branch) = lock(&self.remembered).branches.get(choices) {
            return Ok(branch.clone());
        }
        let area = Area::of(board)?;
        let first = area.squares().and_then(|mut squares| squares.next());
        let square = area.on_board(first.expect("a board with a placement to come has room"));
        let mut board = board.clone();
        board.place(square)?;
        let plan = self.counter.plan(&Problem::new(board, Queens::Exactly(self.k)))?;
        let branch = (square, plan.run_until(runner.stop, &drop)?.total().0);

        let Remembered { branches, bytes } = &mut *lock(&self.remembered);
        if *bytes < REMEMBERED_BYTES {
            *bytes += 160 + choices.len() as u64;
            branches.insert(choices.into(), branch.clone());
        }
        Ok(branch)
    }
}

impl Draw for Descent<'_> {
    fn batch(&self, _: usize, rng: &mut Rng, runner: &Runner) -> Result<Vec<Vec<Square>>> {
        Ok(vec![self.unrank(below(rng, &self.count), runner)?])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::sampling::tests::{boards, listed, variants};

    #[test]
    fn the_ranks_are_the_placements_in_order() {
        let (counter, mut checked) = (Counter::new().threads(1), 0);
        for (board, k) in boards(6)
            .zip((1..=5).cycle())
            .take(30)
            .chain(variants(5).zip([2, 3].into_iter().cycle()).take(15))
        {
            let all = listed(&board, k);
            let descent = Descent::new(&board, k, &counter, all.len().into());
            for (rank, queens) in all.iter().enumerate() {
                let unranked = Runner::unwatched(|runner| descent.unrank(rank.into(), runner));
                assert_eq!(&unranked.unwrap(), queens, "{board:?}");
                checked += 1;
            }
        }
        assert!(checked > 500, "{checked}");
    }
}
