//! Heat maps. A square's *heat* is the count with a queen placed on it, and the squares of one
//! [orbit](orbits) need only one such count.

mod approximate;
mod few;
mod map;
mod orbits;
mod shares;

use std::fmt;
use std::ops::ControlFlow;

pub use approximate::ApproximateHeatMapper;
pub use map::HeatMap;
use num_bigint::BigUint;
use orbits::Places;
pub use shares::{ApproximateHeatMap, Share};

use super::refuse_symmetry;
use crate::api::{Counter, Plan};
use crate::count::{Count, Counts};
use crate::engine::{Control, Progress, Runner, check_wait};
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Cost, reduce};
use crate::problem::{Area, Problem, Square};

/// Counts that take this long are made one by one on all threads, and quicker ones side by side.
const LONG_COUNT_SECONDS: f64 = 1.0;
/// The time that a plan takes to make, for each square of the board.
const PLANNING_SECONDS: f64 = 1e-7;
/// The bytes for each square, and more for each orbit: its square and its heat, in lists that grow.
const SQUARE_BYTES: u64 = 24;
const ORBIT_BYTES: u64 = 96;

/// Counts, for each square, the placements that have a queen on it.
///
/// For [`Queens::All`](crate::Queens::All) and [`Total`](crate::Queens::Total), those are the
/// placements of any number of queens.
///
/// ```
/// use queencount::{Board, Counter, Problem, Queens, Square};
///
/// let problem = Problem::new(Board::new(8, 8)?, Queens::Exactly(8));
/// let mapper = Counter::new().plan_heat_map(&problem)?;
/// assert!(mapper.seconds() > Counter::new().plan(&problem)?.seconds());
/// let map = mapper.run()?;
/// assert_eq!(map.get(Square::new(0, 3)), Some(&18.into()));
/// assert_eq!(map.count(), &92.into());
/// # Ok::<(), queencount::Error>(())
/// ```
pub struct HeatMapper {
    /// For the count of all placements.
    whole: Plan,
    places: Places,
    /// One square of each orbit.
    orbits: Vec<Square>,
    way: Way,
    /// For all the orbits.
    seconds: f64,
    control: Control,
    threads: usize,
}

/// How an orbit's heat is found.
enum Way {
    /// All squares of a plain torus are alike, and share the queens of all placements evenly.
    Shared,
    /// For so few `queens` beside the placed ones, arithmetic on the lines gives each heat. Those
    /// are the lines of the free area, whose top left square is `corner` on the board.
    SquaresByLine {
        lines: few::SquaresByLine,
        corner: Square,
        queens: u64,
    },
    Counts(Counter),
}

impl HeatMapper {
    /// What [`Counter::plan_heat_map`] gives, with its errors.
    pub fn new(problem: &Problem, counter: &Counter) -> Result<Self> {
        refuse_symmetry(problem, "a heat map")?;
        let (board, squares) = (problem.board(), orbits::squares(problem.board())?);
        let whole = counter.plan(problem)?;
        let shared_bytes = SQUARE_BYTES * squares + whole.shared_bytes();
        let mut cost = Cost { shared_bytes, ..Cost::default() };
        counter.control.check_memory("a heat map", cost)?;

        let task = reduce(problem)?.0;
        let area = task.as_ref().map_or(Area::plain(0, 0), |task| task.area.clone());
        let free = || area.squares().expect("the board is within the limit");
        let (places, orbits) = orbits::orbits(problem, &area);
        let (queens, mut busy) = (task.map_or(0..=0, |task| task.ks), orbits.len());

        cost.shared_bytes += ORBIT_BYTES * orbits.len() as u64;
        let are_few = queens.start() == queens.end() && *queens.end() <= few::MAX_QUEENS;
        let way = if orbits::are_alike(board, &area) {
            Way::Shared
        } else if are_few && few::applies(&area) {
            let queens = *queens.end();
            cost.shared_bytes += few::SquaresByLine::bytes(&area, queens);
            cost.thread_bytes = 16 * (area.rows() + area.cols());
            counter.control.check_memory("a heat map", cost)?;
            let lines = few::SquaresByLine::new(&area, free(), queens);
            cost.seconds = orbits.len() as f64 * lines.seconds(queens);
            Way::SquaresByLine { lines, corner: area.on_board(Square::new(0, 0)), queens }
        } else {
            // The counts get what the map leaves of the memory.
            let mut counter = counter.clone();
            counter.control.memory =
                counter.control.memory.map(|all| all.saturating_sub(cost.shared_bytes));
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
            Way::Counts(if busy == 1 { counter } else { alone })
        };
        check_wait("the heat map", whole.seconds() + cost.seconds)?;
        let threads = counter.control.threads("a heat map", cost, busy)?;
        Ok(Self {
            whole,
            places,
            orbits,
            way,
            seconds: cost.seconds,
            control: counter.control,
            threads,
        })
    }

    /// A rough forecast of the CPU time of all threads together, in seconds.
    pub fn seconds(&self) -> f64 {
        self.whole.seconds() + self.seconds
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
        self.control.run(self.threads, &mut watch, |runner| {
            let lead = self.whole.seconds() / (self.seconds() + f64::EPSILON);
            let counts = self.whole.run_until(runner.stop, &|done| runner.show(lead * done))?;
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
            heats.resize(Places::FIRST_ORBIT as usize + self.orbits.len(), Count::default());
            checked(HeatMap { places: self.places.clone(), heats }, &counts)
        })
    }

    fn heat(
        &self,
        square: Square,
        counts: &Counts,
        runner: &Runner,
        show: impl Fn(f64) + Sync,
    ) -> Result<Count> {
        match &self.way {
            Way::Shared => Ok(Count(queens_in(counts) / self.places.places.len())),
            Way::SquaresByLine { lines, corner, queens } => {
                let square = Square::new(square.row() - corner.row(), square.col() - corner.col());
                Ok(u128::from(lines.heat(square, *queens)).into())
            }
            Way::Counts(counter) => {
                let plan = plan_with_queen(self.whole.problem(), square, counter)?;
                Ok(plan.run_until(runner.stop, &show)?.total())
            }
        }
    }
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
            places: Places { cols: 2, places: vec![2, 2] },
            heats: vec![0.into(), 2.into(), heat.into()],
        };
        assert!(checked(map(1), &counts).is_ok());
        assert_eq!(checked(map(2), &counts).unwrap_err().kind(), ErrorKind::Mismatch);
    }
}
