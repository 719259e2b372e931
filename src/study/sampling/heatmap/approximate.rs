//! A heat map from random placements.
//!
//! The ends of annealing runs are not quite uniform, and no number of them would mend that. Their
//! weights do: a placement's chance to end a run, times the mean weight of such runs, is the same
//! for all. Where exactly uniform samples come quicker than runs, they are taken instead.

use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};

use super::orbits::{self, Places};
use super::shares::{ApproximateHeatMap, Sums};
use crate::api::Counter;
use crate::engine::{Progress, Runner, check_wait};
use crate::error::{Error, Result};
use crate::job::{Cost, reduce};
use crate::problem::{Area, Problem};
use crate::study::sampling::anneal::Annealer;
use crate::study::sampling::random::stream;
use crate::study::sampling::rooks::Rooks;
use crate::study::sampling::{has_no_placement, pilot, refuse_symmetry};

/// Unless told, it draws as many placements as are forecast to take this CPU time, within bounds.
/// Runs often take three times their forecast.
const USUAL_SECONDS: f64 = 1.5;
const USUAL_COUNTS: [f64; 2] = [1e3, 1e5];
/// Fewer placements would say little of their own error.
const LEAST_COUNT: usize = 100;
/// The time to check a drawn queen and add her to the sums.
const QUEEN_SECONDS: f64 = 5e-8;
/// The bytes for each square, and more for each orbit: its square, its sums and its share.
const SQUARE_BYTES: u64 = 8;
const ORBIT_BYTES: u64 = 80;

/// Estimates, for each square, the share of placements that have a queen on it.
///
/// One seed gives one map, on any number of threads.
///
/// ```
/// use queencount::{Board, Counter, Problem, Queens, Square};
///
/// let problem = Problem::new(Board::new(8, 8)?, Queens::Exactly(8));
/// let map = Counter::new().plan_approximate_heat_map(&problem)?.count(2000).seed(1).run()?;
/// let corner = map.get(Square::new(0, 0)).unwrap();
/// assert!((corner.value - 4.0 / 92.0).abs() < 3.0 * corner.error);
/// # Ok::<(), queencount::Error>(())
/// ```
pub struct ApproximateHeatMapper {
    problem: Problem,
    counter: Counter,
    places: Places,
    orbits: usize,
    /// `None` if they cannot be annealed.
    rooks: Option<Rooks>,
    /// For one exactly uniform placement. Infinite if that is out of reach.
    uniform_seconds: f64,
    threads: usize,
    count: Option<usize>,
    seed: u64,
}

impl ApproximateHeatMapper {
    pub(in crate::study) fn new(problem: &Problem, counter: &Counter) -> Result<Self> {
        refuse_symmetry(problem, "a heat map")?;
        let (board, Some(k)) = (problem.board(), problem.k()) else {
            return Err(Error::input("an approximate heat map needs a number of queens"));
        };
        let shared_bytes = SQUARE_BYTES * orbits::squares(board)?;
        counter.control.check_memory("a heat map", Cost { shared_bytes, ..Cost::default() })?;
        let area = reduce(problem)?.0.map_or(Area::plain(0, 0), |task| task.area);
        let (places, orbits) = orbits::orbits(problem, &area);

        let rooks = Rooks::new(board, k, counter.control)?;
        let rooks = rooks.filter(|rooks| Annealer::new(rooks).is_some());
        let mut cost = rooks.as_ref().map_or_else(Cost::default, |rooks| rooks.cost(USUAL_SECONDS));
        cost.shared_bytes += shared_bytes + ORBIT_BYTES * orbits.len() as u64;
        let threads = counter.control.threads("a heat map", cost, usize::MAX)?;
        let uniform_seconds = match counter.plan_sample(problem) {
            Ok(sampler) => sampler.seconds(),
            Err(_) if rooks.is_some() => f64::INFINITY,
            Err(error) => return Err(error),
        };
        let (problem, counter, orbits) = (problem.clone(), counter.clone(), orbits.len());
        Ok(Self {
            problem,
            counter,
            places,
            orbits,
            rooks,
            uniform_seconds,
            threads,
            count: None,
            seed: 0,
        })
    }

    /// Draws this many placements, which must be 100 at least. Four times as many halve the error.
    /// The default is what a few seconds of CPU time give, from 1000 to 100,000. It draws more
    /// for as long as a few hold most of the weight.
    #[must_use]
    pub fn count(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Sets the seed, which is 0 by default.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes the map.
    ///
    /// # Errors
    ///
    /// - [`Input`](crate::ErrorKind::Input) if the [count](Self::count) is too low.
    /// - [`OutOfReach`](crate::ErrorKind::OutOfReach) if it would take more than 30 core-days.
    /// - [`Incomplete`](crate::ErrorKind::Incomplete) if even long runs reach no placement.
    pub fn run(&self) -> Result<ApproximateHeatMap> {
        self.run_with(|_| Continue(()))
    }

    /// As [`run`](Self::run), and calls `watch` about ten times a second.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run), and [`Incomplete`](crate::ErrorKind::Incomplete) if `watch` broke.
    pub fn run_with(
        &self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<ApproximateHeatMap> {
        if self.count.is_some_and(|count| count < LEAST_COUNT) {
            let message =
                format!("an approximate heat map needs a count of {LEAST_COUNT} at least");
            return Err(Error::input(message));
        }
        let (control, mut sums) = (self.counter.control, Sums::new(&self.places, self.orbits));
        // The end of the choice is not the end of the work.
        let mut early = |at: Progress| if at.fraction() < 1.0 { watch(at) } else { Continue(()) };
        match control.run(self.threads, &mut early, |runner| self.choose(runner))? {
            Draws::None => _ = watch(Progress::FINISHED),
            Draws::Uniform => {
                let count = self.count_for(self.uniform_seconds)?;
                let sampler = self.counter.plan_sample(&self.problem)?.count(count).seed(self.seed);
                sampler.for_each(watch, |placement| {
                    sums.add(placement.queens(), 0.0);
                    Continue(())
                })?;
            }
            Draws::Annealed(annealer, sweeps) => {
                let count = self.count_for(annealer.seconds(sweeps))?;
                control.run(self.threads, &mut watch, |runner| {
                    let run =
                        |item| annealer.weighted(sweeps, &mut stream(self.seed, item), runner);
                    runner.in_order(0..u64::MAX, run, |end| {
                        end.iter().for_each(|(queens, ln_weight)| sums.add(queens, *ln_weight));
                        runner.show(sums.samples as f64 / count as f64);
                        if sums.samples < count || !sums.is_enough() {
                            Continue(())
                        } else {
                            Break(())
                        }
                    })
                })?;
            }
        }
        Ok(sums.finish())
    }

    fn choose(&self, runner: &Runner) -> Result<Draws<'_>> {
        let Some(annealer) = self.rooks.as_ref().and_then(Annealer::new) else {
            return Ok(Draws::Uniform);
        };
        if has_no_placement(&self.problem, &self.counter, runner) {
            return Ok(Draws::None);
        }
        let sweeps = pilot::sweeps(annealer, self.uniform_seconds, self.seed, runner)?;
        Ok(sweeps.map_or(Draws::Uniform, |sweeps| Draws::Annealed(annealer, sweeps)))
    }

    /// How many placements to draw, if drawing one takes so many `seconds`.
    fn count_for(&self, seconds: f64) -> Result<usize> {
        let queens = self.problem.board().shorter_side().min(*self.problem.ks().end());
        let (each, [least, most]) = (seconds + QUEEN_SECONDS * queens as f64, USUAL_COUNTS);
        let usual = ((USUAL_SECONDS / each).clamp(least, most) / least).round() * least;
        let count = self.count.unwrap_or(usual as usize);
        check_wait("the heat map", count as f64 * each)?;
        Ok(count)
    }
}

enum Draws<'a> {
    /// There is no placement.
    None,
    Uniform,
    /// By runs of so many sweeps.
    Annealed(Annealer<'a>, u64),
}

impl fmt::Debug for ApproximateHeatMapper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ApproximateHeatMapper");
        fields.field("problem", &self.problem).finish_non_exhaustive()
    }
}
