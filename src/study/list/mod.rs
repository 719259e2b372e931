//! Lists placements, one at a time. `docs/solving.md` has the ideas.

mod attacked;
mod driver;
mod endings;
mod lookahead;
mod walk;

use std::cmp::Reverse;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use driver::{Driver, Ticker};

use crate::api::Counter;
use crate::engine::Progress;
use crate::error::{Error, Result};
use crate::job::reduce;
use crate::problem::{Placement, Problem, Square, Symmetry};

/// The most queens that a listing adds to a board.
const MAX_QUEENS: u64 = 1 << 22;

/// The placements that `problem` counts, placed queens included.
///
/// Write a placement as each row's column from 1, with 0 for an empty row: they come in ascending
/// order of those tuples. A [`unique`](Problem::unique) problem gives the least of each class.
/// They are found as they are asked for, in memory that does not grow with their number.
///
/// ```
/// use queencount::{Board, Problem, Queens};
///
/// let problem = Problem::new(Board::new(4, 4)?, Queens::Exactly(4));
/// let columns: Vec<Vec<u64>> = queencount::list(&problem)?
///     .map(|placement| placement.queens().iter().map(|queen| queen.col()).collect())
///     .collect();
/// assert_eq!(columns, [[1, 3, 0, 2], [2, 0, 3, 1]]);
/// assert_eq!(queencount::list(&problem.unique())?.count(), 1);
/// # Ok::<(), queencount::Error>(())
/// ```
///
/// # Errors
///
/// [`OutOfReach`](crate::ErrorKind::OutOfReach) for more than 2<sup>22</sup> queens, or if a board
/// with blocked squares or placed queens has more than 2<sup>22</sup> squares on its open lines.
pub fn list(problem: &Problem) -> Result<Placements> {
    Placements::new(problem, &Counter::new())
}

/// The iterator that [`list`] returns.
#[must_use = "placements are found only as they are asked for"]
pub struct Placements {
    rows: u64,
    cols: u64,
    placed: Vec<Square>,
    /// Whether the placed queens alone are a placement, and it is still to come.
    placed_alone: bool,
    /// A placement is left out if one of these takes it to an earlier one.
    symmetries: Vec<Symmetry>,
    /// Where the walk's top left square lies on the board.
    origin: Square,
    driver: Option<Driver>,
    /// From the first call on.
    ticker: Option<Ticker>,
    /// The placement that was found last.
    queens: Vec<Square>,
}

impl Placements {
    /// As [`list`], within the threads and memory of `counter`. The placements are found on one
    /// thread. Others, and any memory to speak of, serve only to get out of dead ends sooner.
    ///
    /// # Errors
    ///
    /// Those of [`list`].
    pub fn new(problem: &Problem, counter: &Counter) -> Result<Self> {
        let (task, frame) = reduce(problem)?;
        if task.as_ref().is_some_and(|task| *task.ks.end() > MAX_QUEENS) {
            let message = format!("a listing is limited to {MAX_QUEENS} queens");
            return Err(Error::out_of_reach(message));
        }
        let (board, corner) = (problem.board(), Square::new(0, 0));
        let mut symmetries = if problem.is_unique() { board.symmetries() } else { Vec::new() };
        symmetries.retain(|&symmetry| symmetry != Symmetry::Identity);
        Ok(Self {
            rows: board.rows(),
            cols: board.cols(),
            placed: board.placed().collect(),
            placed_alone: task.as_ref().map_or(frame.alone, |task| task.ks.contains(&0)),
            symmetries,
            origin: task.as_ref().map_or(corner, |task| task.region.on_board(corner)),
            driver: task.map(|task| Driver::new(problem, task, counter)),
            ticker: None,
            queens: Vec::new(),
        })
    }

    /// As [`next`](Iterator::next), but it can be stopped, even while it finds nothing. It lends
    /// the queens, in reading order, which saves an allocation for each placement.
    ///
    /// `watch` is called on this thread: in the first call, and then about ten times a second.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use queencount::{Board, Problem, Queens};
    ///
    /// let problem = Problem::new(Board::new(6, 6)?, Queens::Exactly(6));
    /// let mut placements = queencount::list(&problem)?;
    /// assert!(placements.next_with(|_| Break(())).is_err());
    /// while let Some(queens) = placements.next_with(|_| Continue(()))? {
    ///     assert_eq!(queens.len(), 6);
    /// }
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Incomplete`](crate::ErrorKind::Incomplete) if `watch` broke. A later call goes on from there.
    pub fn next_with(
        &mut self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<&[Square]>> {
        let is_first_call = self.ticker.is_none();
        let ticker = self.ticker.get_or_insert_with(Ticker::new);
        if is_first_call {
            ticker.show(0.0, &mut watch)?;
        }
        if std::mem::take(&mut self.placed_alone) {
            return Ok(Some(&self.placed));
        }
        while let Some(driver) = &mut self.driver {
            if !driver.advance(ticker, &mut watch)? {
                self.driver = None;
                break;
            }
            let (top, left) = (self.origin.row(), self.origin.col());
            let on_board = |queen: &Square| Square::new(top + queen.row(), left + queen.col());
            self.queens.clear();
            self.queens.extend(driver.walk.queens().iter().map(on_board));
            let image = |symmetry: Symmetry, queen| symmetry.apply(queen, self.rows, self.cols);
            let is_beaten = |&symmetry: &Symmetry| {
                has_earlier_image(&self.queens, |queen| image(symmetry, queen))
            };
            if !self.symmetries.iter().any(is_beaten) {
                if !self.placed.is_empty() {
                    self.queens.extend(&self.placed);
                    self.queens.sort();
                }
                return Ok(Some(&self.queens));
            }
            // A first queen in the right half loses to her mirror image, whatever follows her.
            let (first, mirror) = (self.queens[0], Symmetry::FlipCols);
            if image(mirror, first) < first && self.symmetries.contains(&mirror) {
                driver.walk.skip(1);
            }
        }
        Ok(None)
    }
}

/// Whether a symmetry takes these queens, who are in reading order, to an earlier placement. It
/// keeps the placed queens, so the added ones decide.
fn has_earlier_image(added: &[Square], image: impl Fn(Square) -> Square) -> bool {
    let order = |queen: &Square| (Reverse(queen.row()), queen.col());
    // The first queens nearly always differ, and finding one needs no sorting.
    if let Some(first) =
        added.iter().map(|&queen| image(queen)).min().filter(|&first| first != added[0])
    {
        return order(&first) < order(&added[0]);
    }
    let mut images: Vec<_> = added.iter().map(|&queen| image(queen)).collect();
    images.sort_unstable();
    images.iter().map(order).lt(added.iter().map(order))
}

impl Iterator for Placements {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        let queens = self.next_with(|_| ControlFlow::Continue(())).ok()??;
        Some(Placement::new(queens.to_vec()))
    }
}

impl FusedIterator for Placements {}

impl fmt::Debug for Placements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").finish_non_exhaustive()
    }
}
