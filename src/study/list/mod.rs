//! Lists placements, one at a time. `docs/methods/solving.md` has the ideas.

mod classes;
mod driver;
mod endings;
mod lookahead;
mod masks;
mod maximal;
mod open;
mod orbit;
mod ranks;
mod viable;
mod walk;

use std::borrow::Cow;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use classes::Classes;
use driver::{Driver, Gauge};
use maximal::Batches;
use orbit::Orbits;

use crate::api::Counter;
use crate::engine::Progress;
use crate::error::{Error, Result};
use crate::job::reduce;
use crate::problem::{Board, Placement, Problem, Queens, Square};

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
/// - [`Input`](crate::ErrorKind::Input) for a quarter turn of a cylinder or an oblong.
/// - [`OutOfReach`](crate::ErrorKind::OutOfReach) for more than 2<sup>22</sup> queens; for more than
///   2<sup>22</sup> squares on the open lines, if there are blocked squares, placed queens or a
///   [turn](Problem::symmetric); or for the classes on a plain torus above 128 x 128.
/// - Those of [`Counter::resolve`], and for [maximal](Problem::maximal) placements,
///   [`OutOfReach`](crate::ErrorKind::OutOfReach) above 4096 free squares.
pub fn list(problem: &Problem) -> Result<Placements> {
    Counter::new().plan_listing(problem)
}

/// The iterator that [`list`] returns.
#[must_use = "placements are found only as they are asked for"]
pub struct Placements {
    placed: Vec<Square>,
    /// Whether the placed queens alone are a placement, and it is still to come.
    placed_alone: bool,
    classes: Classes,
    /// On the board, if the placements must be symmetric.
    orbits: Option<Orbits>,
    /// Where the walk's top left square lies on the board.
    origin: Square,
    driver: Option<Driver>,
    /// In the driver's place, where only maximal placements are wanted.
    batches: Option<Batches>,
    gauge: Gauge,
    /// The placement that was found last.
    queens: Vec<Square>,
}

impl Placements {
    /// The problem is [resolved](Counter::resolve).
    pub(in crate::study) fn new(problem: &Problem, counter: &Counter) -> Result<Self> {
        problem.check_conditions()?;
        if problem.needs_cover() && reduce(problem)?.1.needs_cover {
            return Self::maximal(problem, counter);
        }
        let queens = problem.k().map_or(Queens::All, Queens::Exactly);
        let problem = &problem.with_queens(queens).not_only_maximal();
        let (mut task, mut placed, mut placed_alone) = (None, Vec::new(), false);
        let fits = |board: &Cow<Board>| *problem.ks().start() <= board.rules().most_queens();
        if let Some(board) = orbit::symmetric_board(problem)?.filter(fits) {
            let frame;
            placed.extend(board.placed());
            (task, frame) = match board {
                Cow::Borrowed(_) => reduce(problem)?,
                Cow::Owned(board) => reduce(&Problem::new(board, problem.queens()))?,
            };
            placed_alone = task.as_ref().map_or(frame.alone, |task| task.ks.contains(&0));
        }
        if task.as_ref().is_some_and(|task| *task.ks.end() > MAX_QUEENS) {
            let message = format!("a listing is limited to {MAX_QUEENS} queens");
            return Err(Error::out_of_reach(message));
        }
        let (board, corner) = (problem.board(), Square::new(0, 0));
        Ok(Self {
            placed,
            placed_alone,
            classes: if task.is_some() { Classes::of(problem)? } else { Classes::default() },
            orbits: problem.turn().map(|turn| Orbits::new(Some(turn), board.rows(), board.cols())),
            origin: task.as_ref().map_or(corner, |task| task.area.on_board(corner)),
            driver: task.map(|task| Driver::new(problem, task, counter)).transpose()?,
            batches: None,
            gauge: Gauge::new(counter.control),
            queens: Vec::new(),
        })
    }

    fn maximal(problem: &Problem, counter: &Counter) -> Result<Self> {
        let ((task, frame), corner) = (reduce(problem)?, Square::new(0, 0));
        Ok(Self {
            placed: problem.closed_board()?.iter().flat_map(|board| board.placed()).collect(),
            placed_alone: frame.alone,
            classes: if task.is_some() { Classes::of(problem)? } else { Classes::default() },
            orbits: None,
            origin: task.as_ref().map_or(corner, |task| task.area.on_board(corner)),
            driver: None,
            batches: task.map(|task| Batches::new(&task, problem.turn(), counter)).transpose()?,
            gauge: Gauge::new(counter.control),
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
        self.gauge.begin(&mut watch)?;
        if std::mem::take(&mut self.placed_alone) {
            return Ok(Some(&self.placed));
        }
        let (top, left) = (self.origin.row(), self.origin.col());
        let on_board = |queen: &Square| Square::new(top + queen.row(), left + queen.col());
        while let Some(batches) = &mut self.batches
            && let Some(added) = batches.next(&mut self.gauge, &mut watch)?
        {
            self.queens = added.iter().map(on_board).chain(self.placed.iter().copied()).collect();
            self.queens.sort_unstable();
            if self.classes.is_first(&self.queens) {
                return Ok(Some(&self.queens));
            }
        }
        while let Some(driver) = &mut self.driver {
            if !driver.advance(&mut self.gauge, &mut watch)? {
                self.driver = None;
                break;
            }
            let added = driver.walk.queens().iter().map(on_board);
            match self.orbits {
                Some(orbits) => orbits.unfold(added, &self.placed, &mut self.queens),
                None => {
                    self.queens.clear();
                    self.queens.extend(added);
                }
            }
            if self.classes.is_first(&self.queens) {
                if !self.placed.is_empty() && self.orbits.is_none() {
                    self.queens.extend(&self.placed);
                    self.queens.sort();
                }
                return Ok(Some(&self.queens));
            }
            if self.classes.begins_none(on_board(&driver.walk.queens()[0])) {
                driver.walk.skip(1);
            }
        }
        Ok(None)
    }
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
