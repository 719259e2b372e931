//! Gets a walk out of a dead end that would take it long to see.
//!
//! A listing must go from the top row down, where a dead end shows late. The solver may take the
//! tightest line first, and so finds out far sooner, but asking it costs thousands of steps. So it
//! is asked only while the walk finds nothing, and the two then take turns.
//!
//! The question is always whether the walk's first few queens can be completed: one queen more
//! than the last placement that the solver found has in common with them, and at first none.

use super::walk::Walk;
use crate::engine::Limits;
use crate::problem::{Attacks, Region, Square};
use crate::study::solve::{Effort, Incidence, Portfolio, Verdict};

/// A plain region has no traps, and on a larger one the solver would settle nothing in time.
const MAX_PLAIN_SQUARES: u128 = 1 << 15;

/// What it costs to list the squares for a question.
const SQUARE_EFFORT: Effort = 40;

pub(super) struct Lookahead {
    region: Region,
    k: usize,
    limits: Limits,
    /// The last placement that the solver found.
    witness: Option<Vec<Square>>,
    /// Some first queens, and the search for the rest.
    question: Option<(Vec<Square>, Portfolio)>,
}

impl Lookahead {
    /// For placements of exactly `k` queens, above 0. `None` if the region is too large.
    pub fn new(region: Region, k: usize, limits: Limits) -> Option<Self> {
        let is_worth_it = !region.is_plain() || region.size() <= MAX_PLAIN_SQUARES;
        let estimate = || Portfolio::estimate(region.size() as u64, region.rows() + region.cols());
        let fits = is_worth_it
            && region.squares().is_some()
            && limits.check_memory("looking ahead", estimate()).is_ok();
        fits.then_some(Self { region, k, limits, witness: None, question: None })
    }

    /// Whether it has yet to find any placement.
    pub fn is_in_doubt(&self) -> bool {
        self.witness.is_none()
    }

    /// Takes one turn, which may move the walk on. Returns its effort.
    pub fn help(&mut self, walk: &mut Walk) -> Effort {
        let in_common = |witness: &Vec<_>| {
            walk.queens().iter().zip(witness).take_while(|(a, b)| a == b).count()
        };
        let depth = self.witness.as_ref().map_or(0, |witness| in_common(witness) + 1);
        if depth > walk.queens().len() || depth == self.k {
            return 0;
        }
        let (mut queens, mut effort) = (walk.queens()[..depth].to_vec(), 0);
        let mut portfolio = match self.question.take().filter(|(asked, _)| *asked == queens) {
            Some((_, portfolio)) => portfolio,
            None => {
                effort = SQUARE_EFFORT * self.region.size() as Effort;
                Portfolio::new(self.open_below(&queens), self.k - depth, 0, self.limits)
            }
        };
        effort -= portfolio.spent();
        let verdict = portfolio.round();
        effort += portfolio.spent();
        match verdict {
            None => self.question = Some((queens, portfolio)),
            Some(Verdict::Impossible) => walk.skip(depth),
            Some(Verdict::Found(rest)) => {
                queens.extend(rest);
                queens.sort_unstable();
                self.witness = Some(queens);
            }
        }
        effort
    }

    /// The free squares below these queens that none of them attacks.
    fn open_below(&self, queens: &[Square]) -> Incidence {
        let mut attacks = Attacks::new(self.region.rules());
        queens.iter().for_each(|&queen| attacks.add(queen));
        let below = self
            .region
            .squares()
            .into_iter()
            .flatten()
            .skip_while(|square| Some(square) <= queens.last());
        Incidence::new(
            self.region.rules(),
            below.filter(|&square| attacks.attacker(square).is_none()),
        )
    }
}
