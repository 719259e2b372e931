//! Annealed importance sampling (Neal, 2001): cools random rooks until they are queens.
//!
//! Rooks of [energy](super::chain) E = 0 are queens. Let Z(x) be the sum of x^E over all placements
//! of rooks. Then Z(1) is their number, which is known, and Z(0) is the count that we want.
//!
//! A run starts from uniform rooks at x = 1 and lowers x to 0. Each step from x to x' multiplies
//! its weight by (x'/x)^E, and is followed by Metropolis moves that suit x'. The mean weight is
//! Z(0)/Z(1) exactly, however short the run. Longer runs only make the weights more alike.

use fastrand::Rng;

use super::chain::Chain;
use super::rooks::Rooks;
use crate::engine::Runner;
use crate::error::Result;
use crate::problem::Square;

/// The time to propose one move.
const MOVE_SECONDS: f64 = 4e-9;
/// Outside the classic game, a move takes so many times as long for each family and leap.
const MOVES_AN_ATTACK: f64 = 1.5;
/// A sweep costs as much again as this many moves.
const SWEEP_OVERHEAD: usize = 8;

/// Anneals the rooks of one problem.
#[derive(Clone, Copy)]
pub(super) struct Annealer<'a> {
    rooks: &'a Rooks,
    open: [&'a [u32]; 2],
}

impl<'a> Annealer<'a> {
    /// `None` if the board is too large for its lines to be listed.
    pub fn new(rooks: &'a Rooks) -> Option<Self> {
        Some(Self { rooks, open: rooks.lines().and(rooks.listed())? })
    }

    /// Those that it adds.
    pub fn queens(&self) -> usize {
        self.rooks.queens
    }

    /// The time for one run. A *sweep* proposes one move for each rook.
    pub fn seconds(&self, sweeps: u64) -> f64 {
        let moves = sweeps as f64 * (self.rooks.queens + SWEEP_OVERHEAD) as f64;
        let rules = self.rooks.board.rules();
        let attacks = (rules.families() + rules.leap_steps().len()) as f64;
        let moves = if rules.is_classic() { moves } else { MOVES_AN_ATTACK * attacks * moves };
        (moves + self.rooks.thread_bytes() as f64 / 64.0) * MOVE_SECONDS
    }

    /// The log of one run's weight. `None` for the weight 0, of a run that ends with a clash.
    pub fn cool(&self, sweeps: u64, rng: &mut Rng, runner: &Runner) -> Result<Option<f64>> {
        let (chain, ln_weight) = self.run(sweeps, rng, runner)?;
        Ok((chain.energy == 0).then_some(ln_weight))
    }

    /// As [`Self::cool`], with the queens that the run ends on.
    pub fn weighted(
        &self,
        sweeps: u64,
        rng: &mut Rng,
        runner: &Runner,
    ) -> Result<Option<(Vec<Square>, f64)>> {
        let (chain, ln_weight) = self.run(sweeps, rng, runner)?;
        Ok(chain.queens().map(|queens| (queens, ln_weight)))
    }

    /// The end of a run whose weight is not wanted. If clashes are left, it goes on at x = 0 for
    /// up to as long again, since a large board sheds its last ones slowly.
    pub fn settle(
        &self,
        sweeps: u64,
        rng: &mut Rng,
        runner: &Runner,
    ) -> Result<Option<Vec<Square>>> {
        let mut chain = self.run(sweeps, rng, runner)?.0;
        for sweep in 0..sweeps {
            if chain.energy == 0 {
                break;
            }
            runner.check()?;
            chain.step(sweep, 0.0, rng);
        }
        Ok(chain.queens())
    }

    /// The rooks at the end of a run, and the log of its weight if they have no clash.
    fn run(&self, sweeps: u64, rng: &mut Rng, runner: &Runner) -> Result<(Chain<'a>, f64)> {
        let (mut chain, mut x, mut ln_weight) = (Chain::new(self.rooks, self.open, rng), 1.0, 0.0);
        for sweep in (1..sweeps).rev() {
            runner.check()?;
            let next = schedule(sweep as f64 / sweeps as f64);
            ln_weight += chain.energy as f64 * (next / x).ln();
            x = next;
            chain.step(sweep, x, rng);
        }
        Ok((chain, ln_weight))
    }
}

/// x, when this share of a run is left.
///
/// The weights vary least if x falls slowly where the energy varies much or changes slowly. Its
/// variance goes as x, which calls for even steps of the root of x. And few moves are accepted in
/// the cold, so the steps there are made smaller still.
fn schedule(left: f64) -> f64 {
    let root = left / (4.0 - 3.0 * left);
    root * root
}
