//! Where the random methods start: rooks, whose placements are easy to count and to draw.

use crate::engine::Control;
use crate::error::{Error, Result};
use crate::job::{Cost, reduce};
use crate::problem::{Area, Board, Problem, Queens, Square};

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
    /// For `k` queens, placed ones included. `None` if the count is 0 or 1 on sight. It
    /// refuses what one thread would have no memory for, before it takes any.
    pub fn new(board: &Board, k: u64, control: Control) -> Result<Option<Self>> {
        let area = match reduce(&Problem::new(board.clone(), Queens::Exactly(k))) {
            Ok((None, _)) => return Ok(None),
            Ok((Some(task), _)) => Some(task.area),
            // A board that is too large to sift is taken with every line that holds no queen.
            Err(_) => None,
        };
        let queens = k - board.placed().len() as u64;
        if queens > MAX_LISTED {
            let message = format!("a random placement is limited to {MAX_LISTED} queens");
            return Err(Error::out_of_reach(message));
        }
        let is_marked = board.blocked().len() + board.placed().len() > 0;
        let area = area.filter(|area| is_marked && area.size() <= Area::MAX_SQUARES);
        let listed: u64 =
            [board.rows(), board.cols()].iter().filter(|&&side| side <= MAX_LISTED).sum();
        let shared_bytes = 4 * listed + 16 * area.as_ref().map_or(0, |area| area.size() as u64);
        let thread_bytes = thread_bytes(board, queens as usize, listed as usize);
        control.check_memory(
            "a random placement",
            Cost { seconds: 0.0, shared_bytes, thread_bytes },
        )?;

        let free: Option<Vec<_>> = area
            .and_then(|area| Some(area.squares()?.map(|square| area.on_board(square)).collect()));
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
    /// makes a board roomy if the rules are flat. Wrapped diagonals may still be few.
    pub fn may_be_stuck(&self) -> bool {
        self.lines().is_none() && (self.listed().is_some() || !self.board.rules().is_flat())
    }

    /// The board's rows and columns.
    pub fn sides(&self) -> [u64; 2] {
        [self.board.rows(), self.board.cols()]
    }

    /// The lines of all families, if both sides are listed and a table for the lines is in reach.
    pub fn lines(&self) -> Option<usize> {
        lines(&self.board)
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
        thread_bytes(&self.board, self.queens, self.open.iter().flatten().map(Vec::len).sum())
    }

    /// The cost of work on these rooks that takes so many `seconds`.
    pub fn cost(&self, seconds: f64) -> Cost {
        let open: usize = self.open.iter().flatten().map(|lines| size_of_val(&lines[..])).sum();
        let shared_bytes = (open + self.free.as_deref().map_or(0, size_of_val)) as u64;
        Cost { seconds, shared_bytes, thread_bytes: self.thread_bytes() }
    }
}

fn lines(board: &Board) -> Option<usize> {
    let (lines, is_listed) =
        (board.rules().all_lines(), board.rows().max(board.cols()) <= MAX_LISTED);
    (is_listed && lines <= 16 * u128::from(MAX_LISTED)).then_some(lines as usize)
}

/// For so many `listed` rows and columns.
fn thread_bytes(board: &Board, queens: usize, listed: usize) -> u64 {
    let (rules, lines) = (board.rules(), lines(board).unwrap_or(0));
    let a_queen =
        32 + 64 * rules.families() * usize::from(lines == 0) + 40 * usize::from(rules.has_leaps());
    (4 * listed + 5 * lines) as u64 + a_queen as u64 * queens as u64
}

/// The log of n (n - 1) ... (n - k + 1).
pub(super) fn ln_falling(n: usize, k: usize) -> f64 {
    (0..k).map(|i| ((n - i) as f64).ln()).sum()
}
