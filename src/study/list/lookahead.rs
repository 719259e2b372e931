//! Gets a walk out of a dead end that would take it long to see.
//!
//! A listing must go from the top row down, where a dead end shows late. The solver may take the
//! tightest line first, and so finds out far sooner, but asking it costs thousands of steps. So it
//! is asked only while the walk finds nothing, and the two then take turns.
//!
//! The question is always whether the walk's first few queens can be completed: one queen more
//! than the last placement that the solver found has in common with them, and at first none.

use super::walk::Walk;
use crate::engine::Control;
use crate::problem::{Area, Occupancy, Square};
use crate::study::solve::{Effort, Incidence, Outcome, Portfolio};

/// A plain area has no traps, and on a larger one the solver would settle nothing in time.
const MAX_PLAIN_SQUARES: u128 = 1 << 15;

/// What it costs to list the squares for a question.
const SQUARE_EFFORT: Effort = 40;

pub(super) struct Lookahead {
    area: Area,
    k: usize,
    control: Control,
    /// The last placement that the solver found.
    witness: Option<Vec<Square>>,
    /// Some first queens, and the search for the rest.
    question: Option<(Vec<Square>, Portfolio)>,
}

impl Lookahead {
    /// For placements of exactly `k` queens, above 0. `None` if the area is too large.
    pub fn new(area: Area, k: usize, control: Control) -> Option<Self> {
        let is_worth_it = !area.is_plain() || area.size() <= MAX_PLAIN_SQUARES;
        let cost = || Portfolio::cost(area.size() as u64, area.rows() + area.cols(), area.rules());
        let fits = is_worth_it
            && area.squares().is_some()
            && control.check_memory("looking ahead", cost()).is_ok();
        fits.then_some(Self { area, k, control, witness: None, question: None })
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
                effort = SQUARE_EFFORT * self.area.size() as Effort;
                Portfolio::new(self.open_below(&queens), self.k - depth, 0, self.control)
            }
        };
        effort -= portfolio.spent();
        let outcome = portfolio.round();
        effort += portfolio.spent();
        match outcome {
            None => self.question = Some((queens, portfolio)),
            Some(Outcome::Impossible) => walk.skip(depth),
            Some(Outcome::Found(rest)) => {
                queens.extend(rest);
                queens.sort_unstable();
                self.witness = Some(queens);
            }
        }
        effort
    }

    /// The free squares below these queens that none of them attacks.
    fn open_below(&self, queens: &[Square]) -> Incidence {
        let taken = Occupancy::of(self.area.rules(), queens.iter().copied(), 0);
        let below = self
            .area
            .squares()
            .into_iter()
            .flatten()
            .skip_while(|square| Some(square) <= queens.last());
        Incidence::new(self.area.rules(), below.filter(|&square| !taken.attacks(square)))
    }
}
