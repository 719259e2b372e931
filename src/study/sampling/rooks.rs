//! Where the random methods start: rooks, whose placements are easy to count and to draw.

use crate::error::{Error, Result};
use crate::job::{Estimate, reduce};
use crate::problem::{Board, Problem, Queens, Square};

/// The longest side whose lines are listed, and the most queens that are drawn.
const MAX_LISTED: u64 = 1 << 22;

/// The queens that are still to be put on a board, seen as rooks on its open rows and columns.
pub(super) struct Rooks {
    pub board: Board,
    /// At least 1, and no more than the open rows or the open columns.
    pub queens: usize,
    /// The open rows, then the open columns. `None` for a side that is too long to list.
    pub open: [Option<Vec<u32>>; 2],
    /// The squares that are neither blocked nor attacked, unless they are all, or too many.
    pub free: Option<Vec<Square>>,
}

impl Rooks {
    /// For `k` queens, placed ones included. `None` if the count is 0 or 1 on sight.
    pub fn new(board: &Board, k: u64) -> Result<Option<Self>> {
        let region = match reduce(&Problem::new(board.clone(), Queens::Exactly(k))) {
            Ok((None, _)) => return Ok(None),
            Ok((Some(task), _)) => Some(task.region),
            // A board that is too large to sift is taken with every line that holds no queen.
            Err(_) => None,
        };
        let queens = k - board.placed().len() as u64;
        if queens > MAX_LISTED {
            let message = format!("a random placement is limited to {MAX_LISTED} queens");
            return Err(Error::out_of_reach(message));
        }
        let is_marked = board.blocked().len() + board.placed().len() > 0;
        let free: Option<Vec<_>> = region.filter(|_| is_marked).and_then(|region| {
            Some(region.squares()?.map(|square| region.on_board(square)).collect())
        });
        let open = |side: u64, line: fn(Square) -> u64| {
            let mut is_open = vec![free.is_none(); (side <= MAX_LISTED).then_some(side)? as usize];
            free.iter().flatten().for_each(|&square| is_open[line(square) as usize] = true);
            board.placed().for_each(|queen| is_open[line(queen) as usize] = false);
            Some((0..side as u32).filter(|&line| is_open[line as usize]).collect())
        };
        let open = [open(board.rows(), Square::row), open(board.cols(), Square::col)];
        Ok(Some(Self { board: board.clone(), queens: queens as usize, open, free }))
    }

    /// The open rows and the open columns, if both are listed.
    pub fn listed(&self) -> Option<[&[u32]; 2]> {
        Some([self.open[0].as_ref()?, self.open[1].as_ref()?])
    }

    /// Whether rejection may never succeed, with no annealing run to tell. A side too long to list
    /// makes any board roomy but a torus, whose diagonals may still be few.
    pub fn may_be_stuck(&self) -> bool {
        self.board.is_torus() && self.listed().is_none()
    }

    /// The board's rows and columns.
    pub fn sides(&self) -> [u64; 2] {
        [self.board.rows(), self.board.cols()]
    }

    /// The length of a table with an entry for each line of a family, if both sides are listed.
    pub fn lines(&self) -> Option<usize> {
        self.listed().map(|_| (self.board.rows() + self.board.cols()) as usize)
    }

    /// The log of the number of ways to give each queen a row and a column, where the queens'
    /// order does not matter. A side that is not listed may give one line to several queens.
    pub fn ln_ways(&self) -> f64 {
        let ways = |(open, side): (&Option<Vec<u32>>, u64)| match open {
            Some(lines) => ln_falling(lines.len(), self.queens),
            None => self.queens as f64 * (side as f64).ln(),
        };
        let ordered: f64 = self.open.iter().zip(self.sides()).map(ways).sum();
        ordered - ln_falling(self.queens, self.queens)
    }

    /// A bound on the bytes that one thread fills before it draws or moves the rooks.
    pub fn thread_bytes(&self) -> u64 {
        let listed: usize = self.open.iter().flatten().map(Vec::len).sum();
        let a_line = if self.board.variant().leaps().is_empty() { 16 } else { 20 };
        (4 * listed + a_line * self.lines().unwrap_or(16 * self.queens) + 32 * self.queens) as u64
    }

    /// The cost of work on these rooks that takes so many `seconds`.
    pub fn cost(&self, seconds: f64) -> Estimate {
        let shared_bytes = self.free.as_deref().map_or(0, size_of_val) as u64;
        Estimate { seconds, shared_bytes, thread_bytes: self.thread_bytes() }
    }
}

/// The log of n (n - 1) ... (n - k + 1).
pub(super) fn ln_falling(n: usize, k: usize) -> f64 {
    (0..k).map(|i| ((n - i) as f64).ln()).sum()
}
