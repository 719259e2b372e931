//! The placements on a region, in the order of a listing.
//!
//! An empty row sorts before any queen. So a placement comes before those that add queens below
//! it, and each next queen is tried on the lowest row first, from the left. Squares are taken 64
//! at a time, as the bits of a word.

use super::attacked::{Bitmaps, Masks};
use super::endings::Endings;
use crate::job::Task;
use crate::problem::{Region, Square};

/// A region's free squares. Its *ranks* are the rows that have any, numbered from the bottom.
enum Ranks {
    Plain {
        rows: u64,
        cols: u64,
    },
    /// For each rank, its words that are not 0, each with the square of its lowest bit.
    Listed(Vec<Vec<(Square, u64)>>),
}

impl Ranks {
    fn of(region: &Region) -> Self {
        let Some(free) = region.free() else {
            return Self::Plain { rows: region.rows(), cols: region.cols() };
        };
        let mut words: Vec<(Square, u64)> = Vec::new();
        for square in free.iter() {
            let (first, bit) =
                (Square::new(square.row(), square.col() & !63), 1 << (square.col() % 64));
            match words.last_mut() {
                Some((last, word)) if *last == first => *word |= bit,
                _ => words.push((first, bit)),
            }
        }
        Self::Listed(words.chunk_by(|a, b| a.0.row() == b.0.row()).rev().map(Vec::from).collect())
    }

    fn len(&self) -> u64 {
        match self {
            Self::Plain { rows, .. } => *rows,
            Self::Listed(ranks) => ranks.len() as u64,
        }
    }

    /// `None` past the end of the rank.
    #[inline(always)]
    fn word(&self, rank: u64, nth: u64) -> Option<(Square, u64)> {
        match self {
            Self::Plain { rows, cols } => {
                let width = cols.saturating_sub(64 * nth).min(64);
                (width > 0)
                    .then(|| (Square::new(rows - 1 - rank, 64 * nth), u64::MAX >> (64 - width)))
            }
            Self::Listed(ranks) => ranks[rank as usize].get(nth as usize).copied(),
        }
    }
}

/// The word that one queen stands in, and what she has yet to try.
#[derive(Clone, Copy)]
struct Cursor {
    rank: u64,
    /// Which word of the rank.
    nth: u64,
    /// That word's safe squares to the right of her.
    untried: u64,
    /// On a narrow region, what she and the queens above her attack.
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
    /// A cursor for each queen so far, from the top, but for those of an ending.
    path: Vec<Cursor>,
    queens: Vec<Square>,
    /// The rank and the word where the search for the next queen goes on, if it does.
    resume: Option<(u64, u64)>,
    /// On a wide region, what the queens attack.
    bitmaps: Bitmaps,
    endings: Endings,
}

impl Walk {
    /// The task's k must fit a `usize`.
    pub fn new(Task { region, ks }: &Task) -> Self {
        let (fewest, most) = (*ks.start() as usize, *ks.end() as usize);
        let (ranks, bitmaps) = (Ranks::of(region), Bitmaps::new(region.rules()));
        let (cols, resume) = (region.cols(), Some((fewest.saturating_sub(1) as u64, 0)));
        let lowest = if cols <= 64 && fewest == most { ranks.len() } else { 0 };
        let lowest = (0..lowest).filter_map(|rank| ranks.word(rank, 0));
        let endings =
            Endings::new(lowest.map(|(first, free)| (first.row(), free)), cols - most as u64);
        let (path, queens) = Default::default();
        Self { ranks, cols, fewest, most, path, queens, resume, bitmaps, endings }
    }

    /// The queens so far, from the top, as squares of the region's box.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// Goes on to the next placement, if `steps` last. A step takes about [`STEP_EFFORT`].
    pub fn advance(&mut self, steps: &mut i64) -> Halt {
        if self.is_wide() { self.run::<true>(steps) } else { self.run::<false>(steps) }
    }

    /// Passes over every placement to come that begins with the first `depth` queens. Those of
    /// an ending cannot be among them, but the very first queen never is.
    pub fn skip(&mut self, depth: usize) {
        let is_wide = self.is_wide();
        self.queens.drain(depth..).filter(|_| is_wide).for_each(|queen| self.bitmaps.toggle(queen));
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

    fn is_wide(&self) -> bool {
        self.cols > 64
    }

    /// A queen must leave a rank below her for each that is still to come.
    fn lowest_rank(&self, depth: usize) -> u64 {
        self.fewest.saturating_sub(depth + 1) as u64
    }

    fn run<const WIDE: bool>(&mut self, steps: &mut i64) -> Halt {
        let after = |rank, nth| Some(if WIDE { (rank, nth + 1) } else { (rank + 1, 0) });
        loop {
            self.queens.truncate(self.path.len());
            if *steps <= 0 {
                return Halt::OutOfSteps;
            }
            *steps -= if WIDE { 8 } else { 3 };
            if let Some(ending) = self.endings.take() {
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
                let masks = above.down(first.row() - row);
                let untried = free & !if WIDE { self.bitmaps.word(first) } else { masks.word() };
                if untried == 0 {
                    self.resume = after(rank, nth);
                    continue;
                }
                self.path.push(Cursor { rank, nth, untried, masks });
                self.queens.push(first);
            } else {
                // There is none, so the last queen moves on.
                let Some(&Cursor { rank, nth, untried, .. }) = self.path.last() else {
                    return Halt::End;
                };
                self.toggle_last::<WIDE>();
                if untried == 0 {
                    self.resume = after(rank, nth);
                    self.path.pop();
                    continue;
                }
            }
            *steps -= self.move_last::<WIDE>() as i64;
            if self.path.len() >= self.fewest {
                return Halt::Found;
            }
        }
    }

    /// Puts the last queen on the next square of her word. Returns the steps spent on endings.
    #[inline(always)]
    fn move_last<const WIDE: bool>(&mut self) -> usize {
        let depth = self.path.len();
        let (last, queen) = (&mut self.path[depth - 1], &mut self.queens[depth - 1]);
        let col = (queen.col() & !63) + u64::from(last.untried.trailing_zeros());
        last.untried &= last.untried - 1;
        *queen = Square::new(queen.row(), col);
        self.toggle_last::<WIDE>();
        let (Cursor { rank, masks, .. }, to_come) = (self.path[depth - 1], self.most - depth);
        if self.endings.takes(to_come) && rank == to_come as u64 {
            self.resume = None;
            return self.endings.find(masks, self.queens[depth - 1].row(), to_come);
        }
        self.resume = (to_come > 0).then(|| (self.lowest_rank(depth), 0));
        0
    }

    #[inline(always)]
    fn toggle_last<const WIDE: bool>(&mut self) {
        let last = self.path.len() - 1;
        match WIDE {
            true => self.bitmaps.toggle(self.queens[last]),
            false => self.path[last].masks.toggle(self.queens[last].col()),
        }
    }
}

/// The effort of one step, in the solver's unit.
pub(super) const STEP_EFFORT: i64 = 3;
