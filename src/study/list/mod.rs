//! Lists placements, one at a time.

mod walk;

use std::cmp::Reverse;
use std::fmt;
use std::iter::{Fuse, FusedIterator};

use walk::Walk;

use crate::error::{Error, Result};
use crate::job::reduce;
use crate::problem::Placement;
use crate::problem::Problem;
use crate::problem::{Square, Symmetry};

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
    let (task, frame) = reduce(problem)?;
    if task.as_ref().is_some_and(|task| *task.ks.end() > MAX_QUEENS) {
        let message = format!("a listing is limited to {MAX_QUEENS} queens");
        return Err(Error::out_of_reach(message));
    }
    let board = problem.board();
    Ok(Placements {
        rows: board.rows(),
        cols: board.cols(),
        placed: board.placed().collect(),
        placed_alone: task.as_ref().map_or(frame.alone, |task| task.ks.contains(&0)),
        walk: task.map(|task| Walk::new(&task).fuse()),
        symmetries: if problem.is_unique() { board.symmetries() } else { Vec::new() },
    })
}

/// The iterator that [`list`] returns.
#[must_use = "placements are found only as they are asked for"]
pub struct Placements {
    rows: u64,
    cols: u64,
    placed: Vec<Square>,
    /// Whether the placed queens alone are a placement, and it is still to come.
    placed_alone: bool,
    walk: Option<Fuse<Walk>>,
    /// A placement is left out if one of these takes it to an earlier one.
    symmetries: Vec<Symmetry>,
}

impl Placements {
    /// The symmetries keep the placed queens, so the added ones decide.
    fn is_least(&self, added: &[Square]) -> bool {
        let order = |queen: &Square| (Reverse(queen.row()), queen.col());
        self.symmetries.iter().all(|symmetry| {
            let mut image: Vec<_> =
                added.iter().map(|&queen| symmetry.apply(queen, self.rows, self.cols)).collect();
            image.sort_unstable();
            added.iter().map(order).le(image.iter().map(order))
        })
    }
}

impl Iterator for Placements {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        if std::mem::take(&mut self.placed_alone) {
            return Some(Placement::new(self.placed.clone()));
        }
        loop {
            let mut queens = self.walk.as_mut()?.next()?;
            if self.is_least(&queens) {
                queens.extend(&self.placed);
                queens.sort();
                return Some(Placement::new(queens));
            }
        }
    }
}

impl FusedIterator for Placements {}

impl fmt::Debug for Placements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").finish_non_exhaustive()
    }
}
