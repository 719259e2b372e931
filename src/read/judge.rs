//! From a position to its verdict.

use std::sync::Arc;

use super::lines::{line_error, on_line};
use super::notation::row::{Cell, Mark};
use super::position::{Grid, Position, Sign, SquareList};
use crate::api::Counter;
use crate::check::{Goal, Verdict};
use crate::error::{Error, Result};
use crate::problem::{Placement, Problem};

const NO_SIZE: &str = "the verdict depends on the board's size, which these squares do not show: \
    give it, as in --size 8 or --size 5x9";

/// A placement that was read, with the problem that it was held to and its verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// Its queens. Of more than 2,250,000, among whom two attack each other, only the first.
    pub placement: Placement,
    /// Its board has the placement's size, and the blocked squares that a grid shows too.
    pub problem: Arc<Problem>,
    /// What [`Problem::check`] says.
    pub verdict: Verdict,
}

/// Judges the positions of one file.
#[derive(Default)]
pub(super) struct Judge {
    /// What a `*` was said to be.
    star: Option<Cell>,
    /// Whether a grid has had a `Q`, after which no other sign is a queen.
    has_met_queen: bool,
    /// The last problem, which most files keep to.
    last: Option<Arc<Problem>>,
    /// The last whose `max` or `min` was resolved, which may take long.
    resolved: Option<Arc<Problem>>,
}

impl Judge {
    pub fn new(star: Option<Cell>) -> Self {
        Self { star, ..Self::default() }
    }

    pub fn check(&mut self, position: Position, goal: &Goal) -> Result<Checked> {
        let listed = self.listed(position, goal)?;
        let (line, is_whole) = (listed.line, listed.is_whole());
        let checked = self.check_listed(listed, goal).map_err(|error| on_line(line, error))?;
        if !matches!(checked.verdict, Verdict::Attack(..)) {
            is_whole?;
        }
        Ok(checked)
    }

    fn check_listed(&mut self, listed: SquareList, goal: &Goal) -> Result<Checked> {
        let count = listed.queens.len() as u64;
        let size = match listed.size.or(goal.size()) {
            Some(size) => goal.admit(size)?,
            None if goal.needs_no_size(count, listed.span()) => (listed.span(), listed.span()),
            None => return Err(Error::input(NO_SIZE)),
        };
        let queens = goal.queens_for(size, count)?;
        let is_same = |last: &Arc<Problem>| {
            (last.board().rows(), last.board().cols()) == size && last.queens() == queens
        };
        let last = self.last.take().filter(is_same);
        let problem = last.map_or_else(|| goal.problem(size, queens).map(Arc::new), Ok)?;
        let mut problem = self.last.insert(problem).clone();
        if !listed.blocked.is_empty() {
            let mut board = problem.board().clone();
            // Where a queen is to be placed, the verdict says that she is missing.
            let mut holes = listed.blocked.iter().filter(|&&hole| !problem.board().is_placed(hole));
            holes.try_for_each(|&hole| board.block(hole))?;
            problem = Arc::new(goal.on(board, queens));
        }
        let placement = Placement::new(listed.queens);
        if problem.is_unresolved() && placement.attack_on(problem.board())?.is_none() {
            let known = self.resolved.take().filter(|known| known.board() == problem.board());
            let found = known.map_or_else(|| Counter::new().resolve(&problem).map(Arc::new), Ok)?;
            problem = self.resolved.insert(found).clone();
        }
        Ok(Checked { verdict: problem.check(&placement)?, placement, problem })
    }

    /// The queens of any position, and the holes of a grid that is not too large to search.
    pub fn listed(&mut self, position: Position, goal: &Goal) -> Result<SquareList> {
        let grid = match position {
            Position::Listed(listed) => return Ok(listed),
            Position::Grid(grid) => grid,
        };
        let meanings = self.meanings(&grid, goal)?;
        let size = Some((grid.rows, grid.cols));
        let mut listed = SquareList { size, ..SquareList::at(grid.line) };
        grid.squares(&meanings, Cell::Queen).for_each(|queen| listed.push(queen));
        if meanings.contains(&Cell::Free) && grid.cells.len() <= 1 << 22 {
            listed.blocked.extend(grid.squares(&meanings, Cell::Blocked));
        }
        Ok(listed)
    }

    /// `Q` is always a queen. In a file without one, it is the rarer of a grid's two signs, or `*`.
    fn meanings(&mut self, grid: &Grid, goal: &Goal) -> Result<Vec<Cell>> {
        let has_queen = grid.count(Mark::Queen) > 0;
        self.has_met_queen |= has_queen;
        // `list` draws a board that has no queen with just `.` and `#`.
        let is_hole = |sign: &Sign| sign.glyph == '#' && !goal.fills(grid.rows.min(grid.cols));
        let may_be_queen = |sign: &&Sign| match sign.mark {
            Ok(Mark::Dot | Mark::Free) => false,
            Ok(Mark::Star) => self.star.is_none(),
            _ => !self.has_met_queen && !is_hole(sign) && !matches!(sign.glyph, '-' | '0'),
        };
        let candidates = grid.signs.iter().filter(may_be_queen);
        let rarer =
            |sign: &&Sign| grid.signs.len() == 2 && 2 * sign.count <= grid.cells.len() as u64;
        let queen = match self.star {
            _ if has_queen => None,
            Some(Cell::Queen) if grid.count(Mark::Star) > 0 => None,
            _ => candidates.clone().find(rarer).or(candidates.clone().find(|it| it.glyph == '*')),
        };
        let meanings = grid.meanings(queen.map(|sign| sign.glyph), self.star, Cell::Free)?;
        if !meanings.contains(&Cell::Queen) && grid.signs.len() > 1 && candidates.count() > 0 {
            let cause = "it is not clear which sign is the queen: write Q for her";
            return Err(line_error(grid.line, cause));
        }
        Ok(meanings)
    }
}
