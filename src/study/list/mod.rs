//! Lists placements, one at a time. `docs/solving.md` has the ideas.

mod attacked;
mod endings;
mod lookahead;
mod walk;

use std::cmp::Reverse;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use lookahead::Lookahead;
use walk::{Halt, STEP_EFFORT, Walk};

use super::solve::{Effort, ZeroCount};
use crate::api::Counter;
use crate::engine::{Progress, Watch};
use crate::error::{Error, ErrorKind, Result};
use crate::job::reduce;
use crate::problem::{Placement, Problem, Square, Symmetry};

/// The walk takes this many steps at a time. If they find nothing, the look-ahead gets a turn.
const STEPS: i64 = 1 << 12;

const TICK: Duration = Duration::from_millis(100);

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
    walk: Option<Walk>,
    /// How many more it may take before it pauses.
    steps: i64,
    /// Whether it has found nothing since its last pause.
    is_stuck: bool,
    lookahead: Option<Lookahead>,
    /// Until a placement is found, a count that may show that there is none, and the effort so far.
    doubt: Option<(ZeroCount, Effort)>,
    watched: Option<Watched>,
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
        let board = problem.board();
        let mut symmetries = if problem.is_unique() { board.symmetries() } else { Vec::new() };
        symmetries.retain(|&symmetry| symmetry != Symmetry::Identity);
        let mut placements = Self {
            rows: board.rows(),
            cols: board.cols(),
            placed: board.placed().collect(),
            placed_alone: task.as_ref().map_or(frame.alone, |task| task.ks.contains(&0)),
            symmetries,
            origin: Square::new(0, 0),
            walk: task.as_ref().map(Walk::new),
            steps: STEPS,
            is_stuck: true,
            lookahead: None,
            doubt: None,
            watched: None,
            queens: Vec::new(),
        };
        let Some(task) = task else { return Ok(placements) };
        placements.origin = task.region.on_board(Square::new(0, 0));
        // Where every k is listed, there are no dead ends.
        if task.ks.start() == task.ks.end() {
            let squares = task.region.size();
            placements.lookahead =
                Lookahead::new(task.region, *task.ks.end() as usize, counter.limits);
            placements.doubt = Some((ZeroCount::new(problem, counter, squares), 0));
        }
        Ok(placements)
    }

    /// As [`next`](Iterator::next), but it can be stopped, even while it finds nothing. It lends
    /// the queens, in reading order, which saves an allocation for each placement.
    ///
    /// `watch` is called on this thread: in the first call, and then about ten times a second.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use std::time::{Duration, Instant};
    /// use queencount::{Board, ErrorKind, Problem, Queens};
    ///
    /// let mut placements = queencount::list(&Problem::new(Board::new(99, 99)?, Queens::Exactly(99)))?;
    /// let end = Instant::now() + Duration::from_millis(50);
    /// let watch = |_| if Instant::now() < end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    /// assert_eq!(placements.next_with(watch).unwrap_err().kind(), ErrorKind::Incomplete);
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Incomplete`](ErrorKind::Incomplete) if `watch` broke. A later call goes on from there.
    pub fn next_with(
        &mut self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<&[Square]>> {
        Ok(self.advance(&mut watch)?.then_some(&self.queens))
    }

    /// Puts the next placement in `queens`, if there is one.
    fn advance(&mut self, watch: Watch) -> Result<bool> {
        if self.watched.is_none() {
            self.watched.insert(Watched::new()).show(0.0, watch)?;
        }
        if std::mem::take(&mut self.placed_alone) {
            self.queens.clone_from(&self.placed);
            return Ok(true);
        }
        while let Some(walk) = &mut self.walk {
            match walk.advance(&mut self.steps) {
                Halt::End => self.walk = None,
                Halt::OutOfSteps => self.pause(watch)?,
                Halt::Found if self.take() => return Ok(true),
                Halt::Found => {}
            }
        }
        Ok(false)
    }

    /// Copies the walk's placement to `queens`. False if it is not the least of its class.
    fn take(&mut self) -> bool {
        let Some(walk) = &mut self.walk else { return false };
        (self.is_stuck, self.doubt) = (false, None);
        // The caller may be slow to print a large board, so the clock is read sooner.
        self.steps -= (self.rows.saturating_mul(self.cols) / 256).min(STEPS as u64) as i64;
        let (top, left) = (self.origin.row(), self.origin.col());
        self.queens.clear();
        self.queens.extend(
            walk.queens().iter().map(|queen| Square::new(top + queen.row(), left + queen.col())),
        );
        for &symmetry in &self.symmetries {
            let image = |queen| symmetry.apply(queen, self.rows, self.cols);
            if has_earlier_image(&self.queens, image) {
                if symmetry == Symmetry::FlipCols && image(self.queens[0]) < self.queens[0] {
                    // The first queen alone decides that, whatever follows her.
                    walk.skip(1);
                }
                return false;
            }
        }
        if !self.placed.is_empty() {
            self.queens.extend(&self.placed);
            self.queens.sort();
        }
        true
    }

    /// Shows the progress, and gives the look-ahead a turn if the walk is stuck.
    fn pause(&mut self, watch: Watch) -> Result<()> {
        let (Some(walk), Some(watched)) = (&mut self.walk, &mut self.watched) else {
            return Ok(());
        };
        watched.show(walk.passed(), watch)?;
        self.steps = STEPS;
        let was_stuck = std::mem::replace(&mut self.is_stuck, true);
        let Some(lookahead) = self.lookahead.as_mut().filter(|_| was_stuck) else {
            return Ok(());
        };
        let effort = lookahead.help(walk);
        // The walk gets half the time, in case it is the quicker of the two.
        self.steps = STEPS.max(effort / (2 * STEP_EFFORT));
        if let Some((count, spent)) = self.doubt.as_mut().filter(|_| lookahead.is_in_doubt()) {
            *spent += effort;
            let mut shown = Ok(());
            let is_zero = count.is_proved(*spent, || {
                shown = watched.show(0.0, watch);
                if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            if is_zero {
                walk.skip(0);
            }
            shown?;
        }
        Ok(())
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

/// When the caller's hook is next due, and the most progress that it was shown.
struct Watched {
    start: Instant,
    due: Duration,
    shown: f64,
}

impl Watched {
    fn new() -> Self {
        Self { start: Instant::now(), due: Duration::ZERO, shown: 0.0 }
    }

    fn show(&mut self, passed: f64, watch: Watch) -> Result<()> {
        let elapsed = self.start.elapsed();
        if elapsed >= self.due {
            (self.due, self.shown) = (elapsed + TICK, self.shown.max(passed));
            if watch(Progress::evenly(self.shown, elapsed)).is_break() {
                return Err(Error::new(
                    ErrorKind::Incomplete,
                    "the listing was stopped before its end",
                ));
            }
        }
        Ok(())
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
