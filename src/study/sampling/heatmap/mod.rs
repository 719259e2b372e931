//! Heat maps. A square's *heat* is the count with a queen placed on it, and squares that the
//! board's symmetries map onto each other, an *orbit*, need only one such count.

mod few;
mod map;

use std::fmt;
use std::ops::ControlFlow;

pub use map::HeatMap;
use num_bigint::BigUint;

use super::refuse_symmetry;
use super::runner::{Runner, check_wait};
use crate::api::{Counter, Plan};
use crate::count::{Count, Counts};
use crate::engine::Progress;
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Estimate, reduce};
use crate::problem::{Motion, Problem, Region, Square};

/// Counts that take this long are made one by one on all threads, and quicker ones side by side.
const LONG_COUNT_SECONDS: f64 = 1.0;
/// The time that a plan takes to make, for each square of the board.
const PLANNING_SECONDS: f64 = 1e-7;

/// Counts, for each square, the placements that have a queen on it.
///
/// For [`Queens::All`](crate::Queens::All) and [`Total`](crate::Queens::Total), those are the
/// placements of any number of queens.
///
/// ```
/// use queencount::{Board, Counter, HeatMapper, Problem, Queens, Square};
///
/// let problem = Problem::new(Board::new(8, 8)?, Queens::Exactly(8));
/// let map = HeatMapper::new(&problem, &Counter::new())?.run()?;
/// assert_eq!(map.get(Square::new(0, 3)), Some(&18.into()));
/// assert_eq!(map.count(), &92.into());
/// # Ok::<(), queencount::Error>(())
/// ```
pub struct HeatMapper {
    /// For the count of all placements.
    whole: Plan,
    /// As in [`HeatMap`].
    places: Vec<u32>,
    /// One square of each orbit.
    orbits: Vec<Square>,
    way: Way,
    /// For all the orbits.
    seconds: f64,
    threads: usize,
}

/// How an orbit's heat is found.
enum Way {
    /// All squares of a plain torus are alike, and share the queens of all placements evenly.
    Shared,
    /// For a few queens more than are placed. The corner is that of the lines' region.
    SquaresByLine {
        lines: few::SquaresByLine,
        corner: Square,
        queens: u64,
    },
    Counts(Counter),
}

impl HeatMapper {
    /// Plans the heat map of `problem`, with the settings of `counter`.
    ///
    /// # Errors
    ///
    /// - [`Input`](ErrorKind::Input) for a [`unique`](Problem::unique) or
    ///   [`symmetric`](Problem::symmetric) problem.
    /// - [`OutOfReach`](ErrorKind::OutOfReach) for more than 2<sup>22</sup> squares, if a count is
    ///   [out of reach](Counter::plan), or if they would take more than 30 core-days together.
    pub fn new(problem: &Problem, counter: &Counter) -> Result<Self> {
        refuse_symmetry(problem, "a heat map")?;
        let (board, limit) = (problem.board(), Region::MAX_SQUARES);
        let squares = u128::from(board.rows().max(1)) * u128::from(board.cols().max(1));
        if squares > limit {
            return Err(Error::out_of_reach(format!("a heat map is limited to {limit} squares")));
        }
        let whole = counter.plan(problem)?;
        let mut cost = Estimate { shared_bytes: 64 * squares as u64, ..Estimate::default() };
        counter.limits.check_memory("a heat map", cost)?;

        let task = reduce(problem)?.0;
        let region = task.as_ref().map_or(Region::plain(0, 0), |task| task.region.clone());
        let free = || region.squares().expect("the board is within the limit");
        let are_alike = board.is_torus() && board.placed().len() == 0 && region.size() == squares;
        let (places, orbits) = match are_alike {
            true => (vec![HeatMap::FIRST_ORBIT; squares as usize], vec![Square::new(0, 0)]),
            false => orbits(problem, free().map(|square| region.on_board(square))),
        };
        let (queens, mut busy) = (task.map_or(0..=0, |task| task.ks), orbits.len());

        let are_few = queens.start() == queens.end() && *queens.end() <= few::MAX_QUEENS;
        let way = if are_alike {
            Way::Shared
        } else if are_few && few::applies(&region) {
            let (lines, queens) = (few::SquaresByLine::new(&region, free()), *queens.end());
            cost.seconds = orbits.len() as f64 * lines.seconds(queens);
            Way::SquaresByLine { lines, corner: region.on_board(Square::new(0, 0)), queens }
        } else {
            let (alone, mut each) = (counter.clone().threads(1), 0.0);
            for probe in [0, orbits.len() / 2, orbits.len() - 1] {
                let plan = plan_with_queen(problem, orbits[probe], &alone)?;
                each += plan.seconds() / 3.0;
                cost.thread_bytes = cost.thread_bytes.max(plan.memory());
            }
            cost.seconds = orbits.len() as f64 * (each + PLANNING_SECONDS * squares as f64);
            if each > LONG_COUNT_SECONDS {
                busy = 1;
            }
            Way::Counts(if busy == 1 { counter.clone() } else { alone })
        };
        check_wait("the heat map", whole.seconds() + cost.seconds)?;
        let threads = counter.limits.threads("a heat map", cost, busy)?;
        Ok(Self { whole, places, orbits, way, seconds: cost.seconds, threads })
    }

    /// Makes the map, and checks that its squares add up to the queens of all placements.
    ///
    /// # Errors
    ///
    /// - [`Mismatch`](ErrorKind::Mismatch) if they do not.
    /// - [`OutOfReach`](ErrorKind::OutOfReach) if one square's count needs too much memory.
    pub fn run(&self) -> Result<HeatMap> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), and calls `watch` about ten times a second.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run), and [`Incomplete`](ErrorKind::Incomplete) if `watch` broke.
    pub fn run_with(&self, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<HeatMap> {
        Runner::watched(self.threads, &mut watch, |runner| {
            let lead = self.whole.seconds() / (self.whole.seconds() + self.seconds + f64::EPSILON);
            let counts = runner.count(&self.whole, |done| runner.show(lead * done))?;
            let mut heats = vec![Count::default(), counts.total()];
            // With no placement, every square is cold.
            let orbits = if counts.total().0 == BigUint::ZERO { 0 } else { self.orbits.len() };
            let heat = |orbit: u64| {
                let share = |done| (orbit as f64 + done) / orbits as f64;
                let show = |done| runner.show(lead + (1.0 - lead) * share(done));
                self.heat(self.orbits[orbit as usize], &counts, runner, show).inspect(|_| show(1.0))
            };
            runner.in_order(0..orbits as u64, heat, |heat| {
                heats.push(heat);
                ControlFlow::Continue(())
            })?;
            heats.resize(HeatMap::FIRST_ORBIT as usize + self.orbits.len(), Count::default());
            let cols = self.whole.problem().board().cols();
            checked(HeatMap { cols, places: self.places.clone(), heats }, &counts)
        })
    }

    fn heat(
        &self,
        square: Square,
        counts: &Counts,
        runner: &Runner,
        show: impl Fn(f64),
    ) -> Result<Count> {
        match &self.way {
            Way::Shared => Ok(Count(queens_in(counts) / self.places.len())),
            Way::SquaresByLine { lines, corner, queens } => {
                let square = Square::new(square.row() - corner.row(), square.col() - corner.col());
                Ok(u128::from(lines.heat(square, *queens)).into())
            }
            Way::Counts(counter) => {
                let plan = plan_with_queen(self.whole.problem(), square, counter)?;
                Ok(runner.count(&plan, show)?.total())
            }
        }
    }
}

/// Each square's [place](HeatMap::places), and one square of each orbit of the `free` ones.
fn orbits(problem: &Problem, free: impl Iterator<Item = Square>) -> (Vec<u32>, Vec<Square>) {
    let (board, rows, cols) = (problem.board(), problem.board().rows(), problem.board().cols());
    let without_shifts = |_| board.symmetries().into_iter().map(Motion::from).collect();
    let symmetries = problem.motions().unwrap_or_else(without_shifts);
    let index = |square: Square| (square.row() * cols + square.col()) as usize;
    let (mut places, mut orbits) = (vec![HeatMap::NEVER; (rows * cols) as usize], Vec::new());
    board.placed().for_each(|queen| places[index(queen)] = HeatMap::ALWAYS);
    for square in free {
        if places[index(square)] == HeatMap::NEVER {
            let place = HeatMap::FIRST_ORBIT + orbits.len() as u32;
            let images = symmetries.iter().map(|symmetry| symmetry.apply(square, rows, cols));
            images.for_each(|image| places[index(image)] = place);
            orbits.push(square);
        }
    }
    (places, orbits)
}

fn plan_with_queen(problem: &Problem, square: Square, counter: &Counter) -> Result<Plan> {
    let mut board = problem.board().clone();
    board.place(square)?;
    counter.plan(&Problem::new(board, problem.queens()))
}

/// The queens of all placements.
fn queens_in(counts: &Counts) -> BigUint {
    counts.iter().map(|(k, count)| &count.0 * k).sum()
}

/// A placement of k queens heats k squares.
fn checked(map: HeatMap, counts: &Counts) -> Result<HeatMap> {
    let heat: BigUint = map.iter().map(|(_, heat)| &heat.0).sum();
    let queens = queens_in(counts);
    if heat != queens {
        let message =
            format!("the squares add up to {heat}, but the placements hold {queens} queens");
        return Err(Error::new(ErrorKind::Mismatch, message));
    }
    Ok(map)
}

impl fmt::Debug for HeatMapper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeatMapper").field("problem", self.whole.problem()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_that_does_not_add_up_is_refused() {
        let counts = Counts::new(1, [2_u32.into()]);
        let map = |heat: u128| HeatMap {
            cols: 2,
            places: vec![2, 2],
            heats: vec![0.into(), 2.into(), heat.into()],
        };
        assert!(checked(map(1), &counts).is_ok());
        assert_eq!(checked(map(2), &counts).unwrap_err().kind(), ErrorKind::Mismatch);
    }
}
