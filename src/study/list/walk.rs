//! The placements on a region, in the order of a listing.
//!
//! An empty row sorts before any queen. So a placement comes before those that add queens below
//! it, and each next queen is tried on the lowest row first, from the left.

use crate::job::Task;
use crate::methods::search::Lookahead;
use crate::problem::{Attacks, Region, Square};

/// A free square: the `nth` from the left in the `rank`th row, from the bottom, that has any.
#[derive(Clone, Copy)]
struct Cursor {
    rank: u64,
    nth: u64,
}

/// A region's free squares, by [`Cursor`].
enum Ranks {
    Plain { rows: u64, cols: u64 },
    Listed(Vec<Vec<Square>>),
}

impl Ranks {
    fn of(region: &Region) -> Self {
        let Some(free) = region.free() else {
            return Self::Plain { rows: region.rows(), cols: region.cols() };
        };
        let free: Vec<_> = free.iter().collect();
        Self::Listed(free.chunk_by(|a, b| a.row() == b.row()).rev().map(Vec::from).collect())
    }

    fn len(&self) -> u64 {
        match self {
            Self::Plain { rows, .. } => *rows,
            Self::Listed(ranks) => ranks.len() as u64,
        }
    }

    /// `None` past the end of the rank.
    fn get(&self, Cursor { rank, nth }: Cursor) -> Option<Square> {
        match self {
            Self::Plain { rows, cols } => (nth < *cols).then(|| Square::new(rows - 1 - rank, nth)),
            Self::Listed(ranks) => ranks[rank as usize].get(nth as usize).copied(),
        }
    }
}

/// Yields each placement of one queen or more, as squares of the board.
pub(super) struct Walk {
    ranks: Ranks,
    origin: Square,
    fewest: usize,
    most: usize,
    /// The queens so far, from the top.
    path: Vec<(Cursor, Square)>,
    attacks: Attacks,
    lookahead: Option<Lookahead>,
}

impl Walk {
    /// The task's k must fit a `usize`.
    pub fn new(Task { region, ks }: &Task) -> Self {
        let (fewest, most) = (*ks.start() as usize, *ks.end() as usize);
        Self {
            ranks: Ranks::of(region),
            origin: region.on_board(Square::new(0, 0)),
            fewest,
            most,
            path: Vec::new(),
            attacks: Attacks::new(region.rules()),
            // Where every k is listed, there are no dead ends.
            lookahead: (fewest == most).then(|| Lookahead::new(region, most)).flatten(),
        }
    }

    /// Adds a queen below the others, if the placement may grow and she has a square.
    fn deepen(&mut self) -> bool {
        let queens = self.path.len();
        // One look at the whole board is cheaper than one for each square of the first queen.
        let hopeless = |ahead: &mut Lookahead| !ahead.can_finish();
        if queens == self.most || queens == 0 && self.lookahead.as_mut().is_some_and(hopeless) {
            return false;
        }
        let rank = self.fewest.saturating_sub(queens + 1) as u64;
        self.place_from(Cursor { rank, nth: 0 })
    }

    /// Moves the last queen on. One with nowhere to go is taken off, and the one before moves on.
    fn backtrack(&mut self) -> bool {
        while let Some((cursor, queen)) = self.path.pop() {
            self.attacks.remove(queen);
            if self.place_from(Cursor { nth: cursor.nth + 1, ..cursor }) {
                return true;
            }
        }
        false
    }

    /// Adds a queen on the first good square from `cursor` on, below the other queens.
    fn place_from(&mut self, mut cursor: Cursor) -> bool {
        let ceiling = self.path.last().map_or(self.ranks.len(), |(cursor, _)| cursor.rank);
        while cursor.rank < ceiling {
            match self.ranks.get(cursor) {
                None => cursor = Cursor { rank: cursor.rank + 1, nth: 0 },
                Some(square) if !self.admits(square) => cursor.nth += 1,
                Some(queen) => {
                    self.attacks.add(queen);
                    self.path.push((cursor, queen));
                    return true;
                }
            }
        }
        false
    }

    fn admits(&mut self, square: Square) -> bool {
        if self.attacks.attacker(square).is_some() {
            return false;
        }
        let kept = self.path.len();
        match &mut self.lookahead {
            // Looking ahead for the last queen alone costs as much as listing her.
            Some(lookahead) if kept + 2 < self.most => lookahead.admits(kept, square),
            _ => true,
        }
    }
}

impl Iterator for Walk {
    type Item = Vec<Square>;

    fn next(&mut self) -> Option<Vec<Square>> {
        while self.deepen() || self.backtrack() {
            if self.path.len() >= self.fewest {
                let (top, left) = (self.origin.row(), self.origin.col());
                let on_board = |queen: Square| Square::new(top + queen.row(), left + queen.col());
                return Some(self.path.iter().map(|&(_, queen)| on_board(queen)).collect());
            }
        }
        None
    }
}
