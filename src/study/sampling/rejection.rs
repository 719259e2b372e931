//! Rejection sampling: draws queens at random, and starts again at the first clash.
//!
//! Each placement comes from the same number of equally likely tries, one for each order of its
//! queens. So the tries that succeed are exactly uniform, and their share estimates the count.

use std::f64::consts::PI;

use fastrand::Rng;

use super::random::{draw, index, stream};
use super::rooks::{Rooks, ln_falling};
use crate::problem::{Occupancy, Square};

/// The time to draw and test one queen.
const STEP_SECONDS: f64 = 8e-9;
/// The steps of one batch: some tenths of a millisecond.
const BATCH_STEPS: usize = 1 << 15;

/// What a batch of tries came to.
#[derive(Default)]
pub(super) struct Batch {
    pub tries: u64,
    /// The queens that were drawn.
    steps: usize,
    /// The queens of each try that succeeded.
    pub found: Vec<Vec<Square>>,
}

/// The tries for one problem.
#[derive(Clone, Copy)]
pub(super) struct Rejection<'a> {
    rooks: &'a Rooks,
    /// Where holes would spoil most tries with rooks, each queen is drawn from these squares.
    squares: Option<&'a [Square]>,
    /// The log of the count divided by the share of tries that succeed.
    pub ln_outcomes: f64,
}

impl<'a> Rejection<'a> {
    pub fn new(rooks: &'a Rooks) -> Self {
        let (k, by_lines) = (rooks.queens, rooks.ln_ways());
        let by_squares = |free: &[Square]| k as f64 * (free.len() as f64).ln() - ln_falling(k, k);
        // The margin keeps a tie from being settled by a platform's rounding.
        let squares = rooks.free.as_deref().filter(|free| by_squares(free) < by_lines - 0.01);
        Self { rooks, squares, ln_outcomes: squares.map_or(by_lines, by_squares) }
    }

    /// Tries for a short while, or until `most` placements are found.
    pub fn batch(&self, most: usize, rng: &mut Rng) -> Batch {
        let (rooks, mut batch) = (self.rooks, Batch::default());
        let (mut decks, mut queens) = (rooks.open.clone(), Vec::new());
        let mut taken = Occupancy::of(rooks.board.rules(), rooks.board.placed(), rooks.queens);
        // Long enough to be worth the tables that were just made.
        let steps = BATCH_STEPS.max(rooks.thread_bytes() as usize / 64);
        while batch.steps < steps && batch.found.len() < most {
            batch.tries += 1;
            while queens.len() < rooks.queens {
                batch.steps += 1;
                let square = self.square(&mut decks, queens.len(), rng);
                let is_hole = || self.squares.is_none() && rooks.board.is_blocked(square);
                if taken.attacks(square) || is_hole() {
                    break;
                }
                taken.add(square);
                queens.push(square);
            }
            if queens.len() == rooks.queens {
                batch.found.push(queens.clone());
            }
            queens.drain(..).for_each(|queen| taken.remove(queen));
        }
        batch
    }

    /// A square for the next queen, after `drawn` others.
    #[inline]
    fn square(&self, decks: &mut [Option<Vec<u32>>; 2], drawn: usize, rng: &mut Rng) -> Square {
        if let Some(squares) = self.squares {
            return squares[index(rng, squares.len())];
        }
        let mut line = |axis: usize| match &mut decks[axis] {
            Some(deck) => draw(rng, deck, drawn).into(),
            None => rng.u64(..self.rooks.sides()[axis]),
        };
        Square::new(line(0), line(1))
    }

    /// One batch, always the same, by which to judge the others.
    pub fn trial(&self) -> Trial {
        let batch = self.batch(Trial::ENOUGH, &mut stream(0, 0));
        let (found, tries) = (batch.found.len(), batch.tries as f64);
        let depth = batch.steps as f64 / tries;
        // If a pair clashes with chance p, then d queens survive with chance exp(-p d^2 / 2), and
        // a try draws sqrt(pi / 2p) queens on average. That gives p, and so the chance for all.
        let ln_tries = match found {
            0 => PI / 4.0 * (self.rooks.queens as f64 / depth).powi(2),
            _ => (tries / found as f64).ln(),
        };
        Trial { found, ln_tries, try_seconds: depth * STEP_SECONDS }
    }
}

/// How rejection does on a problem.
pub(super) struct Trial {
    found: usize,
    /// The log of the tries for one placement. If none was found, it is good for roomy boards only.
    pub ln_tries: f64,
    pub try_seconds: f64,
}

impl Trial {
    const ENOUGH: usize = 4;

    /// Whether placements come so fast that no other method need be asked.
    pub fn is_quick(&self) -> bool {
        self.found == Self::ENOUGH
    }

    /// The time for one placement.
    pub fn seconds(&self) -> f64 {
        self.ln_tries.exp() * self.try_seconds
    }
}
