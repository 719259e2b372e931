//! The placements on a region, in the order of a listing.
//!
//! An empty row sorts before any queen. So a placement comes before those that add queens below
//! it, and each next queen is tried on the lowest row first, from the left. Squares are taken 64
//! at a time, as the bits of a word.

use super::attacked::{Bitmaps, Masks};
use super::endings::Endings;
use super::orbit::Orbits;
use super::ranks::Ranks;
use super::table::{self, AttackTable};
use super::viable::{self, Viable};
use crate::error::{Error, Result};
use crate::job::Task;
use crate::problem::{Region, Square, Turn};

/// What tells the attacked squares: the cursors' [`Masks`], the [`AttackTable`] or the
/// [`Bitmaps`]. The first that serves is the quickest.
type Mode = u8;
const MASKS: Mode = 0;
const TABLE: Mode = 1;
const BITMAPS: Mode = 2;

/// The word that one queen stands in, and what she has yet to try.
#[derive(Clone, Copy)]
struct Cursor {
    rank: u64,
    /// Which word of the rank.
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
    table: AttackTable,
    viable: Viable,
    bitmaps: Bitmaps,
    endings: Endings,
}

impl Walk {
    /// The task's k must fit a `usize`. A `turn` must map its region onto itself, and the walk's
    /// queens are then the leaders of [orbits](super::orbit).
    pub fn new(Task { region, ks }: &Task, turn: Option<Turn>) -> Result<Self> {
        let (rows, cols) = (region.rows(), region.cols());
        let orbits = Orbits::new(turn, rows, cols);
        let [fewest, most] = [ks.start(), ks.end()].map(|&k| (k as usize).div_ceil(orbits.size()));
        let ranks = match turn {
            None => Ranks::of(region),
            Some(_) => Ranks::of_leaders(region, orbits).ok_or_else(|| {
                let limit = Region::MAX_SQUARES;
                Error::out_of_reach(format!("a symmetric listing is limited to {limit} squares"))
            })?,
        };
        let mode = match rows.max(cols) {
            _ if cols <= 64 && turn.is_none() && region.variant().is_classic() => MASKS,
            ..=table::MAX_SIDE => TABLE,
            _ => BITMAPS,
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
            table: if mode == TABLE {
                AttackTable::new(region, orbits, &ranks)
            } else {
                AttackTable::default()
            },
            viable: Viable::default(),
            bitmaps: Bitmaps::new(region, orbits),
            endings: Endings::new(lowest, cols - most as u64),
            ranks,
        };
        walk.resume = Some((walk.lowest_rank(0), 0));
        Ok(walk)
    }

    /// The queens so far, from the top, as squares of the region's box.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// Goes on to the next placement, if `steps` last. A step takes about [`STEP_EFFORT`].
    pub fn advance(&mut self, steps: &mut i64) -> Halt {
        match self.mode {
            MASKS => self.run::<MASKS>(steps),
            TABLE => self.run::<TABLE>(steps),
            _ => self.run::<BITMAPS>(steps),
        }
    }

    /// Passes over every placement to come that begins with the first `depth` queens. Those of
    /// an ending cannot be among them, but the very first queen never is.
    pub fn skip(&mut self, depth: usize) {
        for queen in self.queens.drain(depth..) {
            match self.mode {
                MASKS => {}
                TABLE => self.table.toggle(queen),
                _ => self.bitmaps.toggle(queen),
            }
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

    /// As `lowest_rank` for the next queen, where the ranks that orbits have filled do not count.
    #[inline(always)]
    fn first_rank<const MODE: Mode>(&self) -> u64 {
        let below = self.lowest_rank(self.path.len());
        match MODE {
            _ if MODE == MASKS || self.ranks_a_queen == 1 => below,
            TABLE => {
                let rest = (0..below).fold(self.table.empty_ranks(), |rest, _| rest & (rest - 1));
                rest.trailing_zeros().into()
            }
            _ => {
                let mut empty =
                    (0..).zip(self.ranks.rows()).filter(|&(_, row)| !self.bitmaps.holds(row));
                empty.nth(below as usize).map_or(self.ranks.len(), |(rank, _)| rank)
            }
        }
    }

    /// With the table, squares of an empty rank where the next queen is known to lead nowhere.
    #[inline(always)]
    fn dead_ends(&mut self, rank: u64) -> u64 {
        let to_come = self.fewest.saturating_sub(self.path.len());
        if self.ranks_a_queen == 1 || !(2..=viable::MAX_LEADERS).contains(&to_come) {
            return 0;
        }
        // The ranks above hers are out of the question.
        let mut held = self.table.held;
        held.ranks |= u64::MAX << rank << 1;
        let is_tight = held.ranks.count_zeros() as usize == to_come * self.ranks_a_queen;
        if is_tight { !self.viable.leaders(held, &self.table, &self.ranks) } else { 0 }
    }

    /// The rank and the word to try after these.
    #[inline(always)]
    fn after<const MODE: Mode>(&self, rank: u64, nth: u64) -> Option<(u64, u64)> {
        Some(match MODE {
            MASKS => (rank + 1, 0),
            TABLE => {
                (rank + 1 + u64::from((self.table.empty_ranks() >> rank >> 1).trailing_zeros()), 0)
            }
            _ => (rank, nth + 1),
        })
    }

    fn run<const MODE: Mode>(&mut self, steps: &mut i64) -> Halt {
        loop {
            self.queens.truncate(self.path.len());
            if *steps <= 0 {
                return Halt::OutOfSteps;
            }
            *steps -= if MODE == BITMAPS { 8 } else { 3 };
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
                let attacked = match MODE {
                    MASKS => masks.word(),
                    TABLE => self.table.word(first.row()) | self.dead_ends(rank),
                    _ => self.bitmaps.word(first),
                };
                let untried = free & !attacked;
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
                self.toggle_last::<MODE>();
                if untried == 0 {
                    self.resume = self.after::<MODE>(rank, nth);
                    self.path.pop();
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
        self.toggle_last::<MODE>();
        let (Cursor { rank, masks, .. }, to_come) = (self.path[depth - 1], self.most - depth);
        if MODE == MASKS && self.endings.takes(to_come) && rank == to_come as u64 {
            self.resume = None;
            return self.endings.find(masks, self.queens[depth - 1].row(), to_come);
        }
        self.resume = (to_come > 0).then(|| (self.first_rank::<MODE>(), 0));
        0
    }

    #[inline(always)]
    fn toggle_last<const MODE: Mode>(&mut self) {
        let last = self.path.len() - 1;
        match MODE {
            MASKS => self.path[last].masks.toggle(self.queens[last].col()),
            TABLE => self.table.toggle(self.queens[last]),
            _ => self.bitmaps.toggle(self.queens[last]),
        }
    }
}

/// The effort of one step, in the solver's unit.
pub(super) const STEP_EFFORT: i64 = 3;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::{Piece, Variant};

    /// The table is tested against the oracle, which is too slow for boards that need bitmaps.
    #[test]
    fn bitmaps_find_what_the_table_finds() {
        let variants =
            Piece::ALL.map(|piece| [false, true].map(|is_torus| Variant { piece, is_torus }));
        let cases = [
            (6, 9, 3, None),
            (7, 7, 3, None),
            (8, 12, 4, Some(Turn::Half)),
            (12, 12, 8, Some(Turn::Quarter)),
            (20, 20, 20, Some(Turn::Quarter)),
        ];
        for (variant, (rows, cols, k, turn)) in
            variants.concat().into_iter().flat_map(|variant| cases.map(|case| (variant, case)))
        {
            let task = Task { region: Region::whole(variant, rows, cols), ks: k..=k };
            let all = |mode: Option<Mode>| {
                let (mut walk, mut steps) = (Walk::new(&task, turn).unwrap(), i64::MAX);
                walk.mode = mode.unwrap_or(walk.mode);
                let next =
                    || (walk.advance(&mut steps) == Halt::Found).then(|| walk.queens().to_vec());
                std::iter::from_fn(next).collect::<Vec<_>>()
            };
            assert_eq!(all(Some(BITMAPS)), all(None), "{variant}, {rows}x{cols}");
        }
    }
}
