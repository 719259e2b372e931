//! The placements on an area, in the order of a listing.
//!
//! An empty row sorts before any queen. So a placement comes before those that add queens below
//! it, and each next queen is tried on the lowest row first, from the left. Squares are taken 64
//! at a time, as the bits of a word.

use super::endings::Endings;
use super::masks::Masks;
use super::open::{self, OpenSquares};
use super::orbit::Orbits;
use super::ranks::Ranks;
use super::viable::{self, Viable};
use crate::error::{Error, Result};
use crate::job::Task;
use crate::problem::{Area, Occupancy, Square, Turn};

/// What tells the safe squares: the cursors' [`Masks`], a table of [`OpenSquares`] or an
/// [`Occupancy`]. The first that serves is the quickest.
type Mode = u8;
const MASKS: Mode = 0;
const TABLE: Mode = 1;
const OCCUPANCY: Mode = 2;

/// Where the walk has got to with one queen. She stands in the `nth` word, of 64 columns, of a
/// [rank](Ranks). When all below her is done, she moves on to the next `untried` square there.
#[derive(Clone, Copy)]
struct Cursor {
    rank: u64,
    nth: u64,
    /// That word's safe squares to the right of her.
    untried: u64,
    /// With [`MASKS`], what she and the queens above her attack.
    masks: Masks,
}

/// Why [`Walk::advance`] returned.
#[derive(PartialEq)]
pub(super) enum Halt {
    Found,
    OutOfSteps,
    End,
}

/// Visits each placement of one queen or more.
pub(super) struct Walk {
    ranks: Ranks,
    cols: u64,
    fewest: usize,
    most: usize,
    /// Under a quarter turn, a leader's orbit fills a second rank below her own.
    ranks_a_queen: usize,
    /// A cursor for each queen so far, from the top, but for those of an ending.
    path: Vec<Cursor>,
    queens: Vec<Square>,
    /// The rank and the word where the search for the next queen goes on, if it does.
    resume: Option<(u64, u64)>,
    mode: Mode,
    orbits: Orbits,
    open: OpenSquares,
    viable: Viable,
    occupancy: Occupancy<'static>,
    endings: Endings,
}

impl Walk {
    /// The task's k must fit a `usize`. A `turn` must map its area onto itself, and the walk's
    /// queens are then the leaders of [orbits](super::orbit).
    pub fn new(Task { area, ks }: &Task, turn: Option<Turn>) -> Result<Self> {
        let (rows, cols) = (area.rows(), area.cols());
        let orbits = Orbits::new(turn, rows, cols);
        let [fewest, most] = [ks.start(), ks.end()].map(|&k| (k as usize).div_ceil(orbits.size()));
        let ranks = match turn {
            None => Ranks::of(area),
            Some(_) => Ranks::of_leaders(area, orbits).ok_or_else(|| {
                let limit = Area::MAX_SQUARES;
                Error::out_of_reach(format!("a symmetric listing is limited to {limit} squares"))
            })?,
        };
        let mode = match rows.max(cols) {
            _ if cols <= 64 && turn.is_none() && area.rules().is_classic() => MASKS,
            ..=open::MAX_SIDE => TABLE,
            _ => OCCUPANCY,
        };
        let lowest = if mode == MASKS && fewest == most { ranks.len() } else { 0 };
        let lowest = (0..lowest).filter_map(|rank| ranks.word(rank, 0));
        let lowest = lowest.map(|(first, free)| (first.row(), free));
        let mut walk = Self {
            cols,
            fewest,
            most,
            ranks_a_queen: orbits.size().div_ceil(2),
            path: Vec::new(),
            queens: Vec::new(),
            resume: None,
            mode,
            orbits,
            open: if mode == TABLE {
                OpenSquares::new(area, orbits, &ranks)
            } else {
                OpenSquares::default()
            },
            viable: Viable::default(),
            occupancy: Occupancy::new(area.rules(), most).into_owned(),
            endings: Endings::new(lowest, cols - most as u64),
            ranks,
        };
        walk.resume = Some((walk.lowest_rank(0), 0));
        Ok(walk)
    }

    /// The queens so far, from the top, as squares of the area's box.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// Goes on to the next placement, if `steps` last. A step takes about [`STEP_EFFORT`].
    pub fn advance(&mut self, steps: &mut i64) -> Halt {
        match self.mode {
            MASKS => self.run::<MASKS>(steps),
            TABLE => self.run::<TABLE>(steps),
            _ => self.run::<OCCUPANCY>(steps),
        }
    }

    /// Passes over every placement to come that begins with the first `depth` queens. Those of
    /// an ending cannot be among them, but the very first queen never is.
    pub fn skip(&mut self, depth: usize) {
        for leader in self.queens.drain(depth..).filter(|_| self.mode == OCCUPANCY) {
            self.orbits.of(leader).for_each(|queen| self.occupancy.remove(queen));
        }
        self.path.truncate(depth);
        self.endings.clear();
        self.resume = None;
    }

    /// A guess at the share of the placements that lie behind it.
    pub fn passed(&self) -> f64 {
        let (mut passed, mut share, mut ceiling) = (0.0, 1.0, self.ranks.len());
        for (depth, cursor) in self.path.iter().enumerate().take(8) {
            // The share of the placements whose next queen is below a rank grows as a power of it.
            let (lowest, to_come) = (self.lowest_rank(depth), (self.most - depth).min(16) as i32);
            let below =
                |rank: u64| ((rank - lowest) as f64 / (ceiling - lowest) as f64).powi(to_come);
            let each = (below(cursor.rank + 1) - below(cursor.rank)) / self.cols as f64;
            passed += share * (below(cursor.rank) + each * self.queens[depth].col() as f64);
            (share, ceiling) = (share * each, cursor.rank);
        }
        passed
    }

    /// A queen must leave a rank below her for each that is still to be filled.
    #[inline(always)]
    fn lowest_rank(&self, depth: usize) -> u64 {
        (self.fewest.saturating_sub(depth) * self.ranks_a_queen).saturating_sub(1) as u64
    }

    /// As `lowest_rank` for the next queen, where ranks that are known to be closed do not count.
    #[inline(always)]
    fn first_rank<const MODE: Mode>(&self) -> u64 {
        let below = self.lowest_rank(self.path.len());
        match MODE {
            TABLE => {
                let open = self.open.ranks(self.path.len());
                (0..below).fold(open, |rest, _| rest & rest.wrapping_sub(1)).trailing_zeros().into()
            }
            _ if MODE == MASKS || self.ranks_a_queen == 1 => below,
            _ => {
                let mut empty =
                    (0..).zip(self.ranks.rows()).filter(|&(_, row)| !self.occupancy.holds_row(row));
                empty.nth(below as usize).map_or(self.ranks.len(), |(rank, _)| rank)
            }
        }
    }

    /// With the table, the open squares of a rank, less those that are known to lead nowhere.
    #[inline(always)]
    fn worth_trying(&mut self, rank: usize) -> u64 {
        let (depth, to_come) = (self.path.len(), self.fewest.saturating_sub(self.path.len()));
        let open = &self.open.masks(depth)[..=rank];
        if self.ranks_a_queen == 1 || !(2..=viable::MAX_LEADERS).contains(&to_come) {
            return open[rank];
        }
        let ranks = (self.open.ranks(depth) << (63 - rank)).count_ones() as usize;
        let is_tight = open[rank] != 0 && ranks == to_come * self.ranks_a_queen;
        if is_tight { self.viable.leaders(open, &self.open.table, &self.ranks) } else { open[rank] }
    }

    /// The rank and the word to try after these.
    #[inline(always)]
    fn after<const MODE: Mode>(&self, rank: u64, nth: u64) -> Option<(u64, u64)> {
        Some(match MODE {
            MASKS => (rank + 1, 0),
            TABLE => (
                rank + 1
                    + u64::from((self.open.ranks(self.path.len()) >> rank >> 1).trailing_zeros()),
                0,
            ),
            _ => (rank, nth + 1),
        })
    }

    fn run<const MODE: Mode>(&mut self, steps: &mut i64) -> Halt {
        loop {
            self.queens.truncate(self.path.len());
            if *steps <= 0 {
                return Halt::OutOfSteps;
            }
            *steps -= if MODE == OCCUPANCY { 8 } else { 3 };
            if MODE == MASKS
                && let Some(ending) = self.endings.take()
            {
                self.queens.extend(ending);
                return Halt::Found;
            }
            let (ceiling, above, row) = match self.path.last().zip(self.queens.last()) {
                Some((above, queen)) => (above.rank, above.masks, queen.row()),
                None => (self.ranks.len(), Masks::default(), 0),
            };
            if let Some((rank, nth)) = self.resume.filter(|&(rank, _)| rank < ceiling) {
                // Look for a word with a safe square for one more queen.
                let Some((first, free)) = self.ranks.word(rank, nth) else {
                    self.resume = Some((rank + 1, 0));
                    continue;
                };
                let masks = if MODE == MASKS { above.down(first.row() - row) } else { above };
                let untried = match MODE {
                    MASKS => free & !masks.word(),
                    TABLE => free & self.worth_trying(rank as usize),
                    _ => self.occupancy.spared(first, free),
                };
                if untried == 0 {
                    self.resume = self.after::<MODE>(rank, nth);
                    continue;
                }
                self.path.push(Cursor { rank, nth, untried, masks });
                self.queens.push(first);
            } else {
                // There is none, so the last queen moves on.
                let Some(&Cursor { rank, nth, untried, .. }) = self.path.last() else {
                    return Halt::End;
                };
                self.set_last::<MODE>(false);
                if untried == 0 {
                    self.path.pop();
                    self.resume = self.after::<MODE>(rank, nth);
                    continue;
                }
            }
            *steps -= self.move_last::<MODE>() as i64;
            if self.path.len() >= self.fewest {
                return Halt::Found;
            }
        }
    }

    /// Puts the last queen on the next square of her word. Returns the steps spent on endings.
    #[inline(always)]
    fn move_last<const MODE: Mode>(&mut self) -> usize {
        let depth = self.path.len();
        let (last, queen) = (&mut self.path[depth - 1], &mut self.queens[depth - 1]);
        let col = (queen.col() & !63) + u64::from(last.untried.trailing_zeros());
        last.untried &= last.untried - 1;
        *queen = Square::new(queen.row(), col);
        self.set_last::<MODE>(true);
        let (Cursor { rank, masks, .. }, to_come) = (self.path[depth - 1], self.most - depth);
        if MODE == MASKS && self.endings.takes(to_come) && rank == to_come as u64 {
            self.resume = None;
            return self.endings.find(masks, self.queens[depth - 1].row(), to_come);
        }
        self.resume = (to_come > 0).then(|| (self.first_rank::<MODE>(), 0));
        0
    }

    /// Puts the last queen on her square, or takes her off.
    #[inline(always)]
    fn set_last<const MODE: Mode>(&mut self, is_on: bool) {
        let (last, leader) = (self.path.len() - 1, self.queens[self.path.len() - 1]);
        match MODE {
            MASKS => self.path[last].masks.toggle(leader.col()),
            TABLE if is_on => {
                self.open.put(last, self.path[last].rank as usize, leader.col() as usize)
            }
            TABLE => {}
            _ if is_on => self.orbits.of(leader).for_each(|queen| self.occupancy.add(queen)),
            _ => self.orbits.of(leader).for_each(|queen| self.occupancy.remove(queen)),
        }
    }
}

/// The effort of one step, in the solver's unit.
pub(super) const STEP_EFFORT: i64 = 3;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::tests::variants;

    /// The table is tested against the oracle, which is too slow for boards that need the occupancy.
    #[test]
    fn the_occupancy_finds_what_the_table_finds() {
        let cases = [
            (6, 9, 3, None),
            (7, 7, 3, None),
            (8, 12, 4, Some(Turn::Half)),
            (12, 12, 8, Some(Turn::Quarter)),
            (20, 20, 20, Some(Turn::Quarter)),
        ];
        for (board, k, turn) in cases.into_iter().flat_map(|(rows, cols, k, turn)| {
            let boards = variants(crate::Board::new(rows, cols).unwrap());
            let keeps = move |board: &crate::Board| {
                turn.is_none_or(|t: Turn| board.rules().has(t.symmetry()))
            };
            // The weaker pieces have too many placements.
            let is_quick = move |board: &crate::Board| k <= 4 || board.rules().diagonals() == 2;
            boards.filter(keeps).filter(is_quick).map(move |board| (board, k, turn))
        }) {
            let task = Task { area: Area::whole(board.rules().clone()), ks: k..=k };
            let all = |mode: Option<Mode>| {
                let (mut walk, mut steps) = (Walk::new(&task, turn).unwrap(), i64::MAX);
                walk.mode = mode.unwrap_or(walk.mode);
                let next =
                    || (walk.advance(&mut steps) == Halt::Found).then(|| walk.queens().to_vec());
                std::iter::from_fn(next).collect::<Vec<_>>()
            };
            assert_eq!(all(Some(OCCUPANCY)), all(None), "{board}");
        }
    }
}
