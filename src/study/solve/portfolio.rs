//! Runs the searches and the matching bound in turn, on a board whose free squares are listed.
//!
//! Work goes in rounds. In a round each search gets a set effort, and the first in a fixed
//! order to find a placement wins. Effort is counted and not timed, and threads only share out a
//! round's searches, so the placement depends on the seed alone.

use fastrand::Rng;

use super::backtrack::Backtrack;
use super::incidence::Incidence;
use super::matching::Matching;
use super::outcome::{Effort, Outcome};
use super::repair::Repair;
use crate::engine::Control;
use crate::job::{Cost, Stopped, spread};
use crate::problem::Rules;

/// A search's effort in one round doubles up to this.
const FULL_TURN: Effort = 1 << 21;

/// After this much the searches multiply. The parts of a search share no weights, so it must
/// have learnt them by then.
pub(super) const BEFORE_SPLITTING: Effort = 1 << 26;

/// Each complete search has a flag and a place on its trail for every square.
const MAX_BACKTRACKS: usize = 24;
const MAX_BACKTRACK_SQUARES: usize = 1 << 22;

/// Local search gets a quarter of the effort.
const BACKTRACKS_PER_REPAIR: usize = 3;

pub(in crate::study) struct Portfolio {
    incidence: Incidence,
    k: usize,
    /// Together they cover what is left of the tree.
    backtracks: Vec<Backtrack>,
    repairs: Vec<Repair>,
    matching: Matching,
    turn: Effort,
    spent: Effort,
    control: Control,
    /// Settled at the first split, since most boards take less time than counting the cores.
    threads: Option<usize>,
    rng: Rng,
}

enum Player<'a> {
    Backtrack(&'a mut Backtrack),
    Repair(&'a mut Repair),
    Matching(&'a mut Matching),
}

impl Portfolio {
    /// For `k` queens, above 0.
    pub fn new(incidence: Incidence, k: usize, seed: u64, control: Control) -> Self {
        let (mut rng, squares) = (Rng::with_seed(seed), incidence.squares.len() as Effort);
        Self {
            k,
            backtracks: vec![Backtrack::new(&incidence, k, rng.u64(..))],
            repairs: Vec::new(),
            matching: Matching::new(&incidence, k),
            turn: (5000 + 40 * squares).min(FULL_TURN),
            spent: 0,
            control,
            threads: None,
            incidence,
            rng,
        }
    }

    /// The most memory that it takes for this many squares, on a board of so many rows plus columns.
    pub fn cost(squares: u64, sides: u64, rules: &Rules) -> Cost {
        let backtracks = most_backtracks(squares as usize) as u64;
        let families = rules.families().max(4) as u64;
        let lines = (families * squares).min((families - 1) * sides);
        let shared_bytes = (32 + 4 * families + 5 * backtracks) * squares
            + (64 + 24 * backtracks) * lines
            + 4 * sides;
        Cost { shared_bytes, ..Cost::default() }
    }

    /// Plays one round, which takes a tenth of a second or so at most.
    pub fn round(&mut self) -> Option<Outcome> {
        self.recruit();
        let threads = self.threads();
        let (incidence, turn, is_whole) = (&self.incidence, self.turn, self.backtracks.len() == 1);
        let short_turn = turn * self.backtracks.len().min(BACKTRACKS_PER_REPAIR) as Effort
            / BACKTRACKS_PER_REPAIR as Effort;
        let mut turns: Vec<_> = (self
            .backtracks
            .iter_mut()
            .map(|part| (Player::Backtrack(part), turn, None)))
        .chain(self.repairs.iter_mut().map(|repair| (Player::Repair(repair), short_turn, None)))
        .chain([(Player::Matching(&mut self.matching), turn, None)])
        .collect();
        self.spent += turns.iter().map(|(_, given, _)| given).sum::<Effort>();
        let _ = spread(threads.min(turns.len()), turns.iter_mut(), |(player, effort, outcome)| {
            *outcome = match player {
                // One part of a split search proves nothing alone.
                Player::Backtrack(part) => {
                    part.advance(incidence, effort).filter(|_| is_whole || !part.is_exhausted())
                }
                Player::Repair(repair) => repair.advance(incidence, effort),
                Player::Matching(matching) => matching.advance(incidence, effort),
            };
            // Turns are begun in order, so an outcome cuts off only those that it would beat.
            if outcome.is_some() { Err(Stopped) } else { Ok(()) }
        });
        self.spent -= turns.iter().map(|(_, left, _)| left).sum::<Effort>();
        self.turn = (2 * turn).min(FULL_TURN);
        let outcome = turns.into_iter().find_map(|(_, _, outcome)| outcome);
        self.backtracks.retain(|part| !part.is_exhausted());
        outcome.or(self.backtracks.is_empty().then_some(Outcome::Impossible))
    }

    /// The effort of all rounds so far.
    pub fn spent(&self) -> Effort {
        self.spent
    }

    /// A guess at the share of the complete search that is done.
    pub fn searched(&self) -> f64 {
        1.0 - self.backtracks.iter().map(Backtrack::share_left).sum::<f64>()
    }

    fn threads(&mut self) -> usize {
        if self.spent < BEFORE_SPLITTING {
            return 1;
        }
        let long = Cost { seconds: f64::INFINITY, ..Cost::default() };
        let allowed = || self.control.threads("solving", long, usize::MAX).unwrap_or(1);
        *self.threads.get_or_insert_with(allowed)
    }

    /// Splits the searches with the most left to do, and adds local searches to keep pace.
    fn recruit(&mut self) {
        if self.spent >= BEFORE_SPLITTING {
            self.backtracks.sort_by(|a, b| b.share_left().total_cmp(&a.share_left()));
            let room = most_backtracks(self.incidence.squares.len()) - self.backtracks.len();
            let halves =
                self.backtracks.iter_mut().filter_map(|whole| whole.split(&self.incidence));
            let halves: Vec<_> = halves.take(room).collect();
            self.backtracks.extend(halves);
        }
        let wanted = self.backtracks.len().div_ceil(BACKTRACKS_PER_REPAIR);
        self.repairs.truncate(wanted);
        for _ in self.repairs.len()..wanted {
            self.repairs.extend(Repair::new(&self.incidence, self.k, [], self.rng.u64(..)));
        }
    }
}

fn most_backtracks(squares: usize) -> usize {
    (MAX_BACKTRACK_SQUARES / squares.max(1)).clamp(1, MAX_BACKTRACKS)
}
