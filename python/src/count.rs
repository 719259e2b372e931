//! Plans, their runs and their tallies.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyInt;
use queencount::{Board, Counts, Problem, Recount, Shard};

use crate::counter::Counter;
use crate::error::OrRaise;
use crate::formula::Formula;
use crate::values::{self, ByK, ProblemFields, by_k, int, problem_fields};
use crate::watch::{Watch, aside};

/// A count this short is over before anyone could stop it, and a thread would take longer to start.
const UNWATCHED_SECONDS: f64 = 1e-3;
/// Up to this side, planning is as short.
const UNWATCHED_SIDE: u64 = 16;

#[pyclass(frozen, module = "queencount._native")]
pub struct Plan {
    plan: queencount::Plan,
    has_checkpoint: bool,
    is_shard: bool,
}

#[pymethods]
impl Plan {
    #[new]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = values::problem)] problem: Problem,
        counter: &Counter,
        checkpoint: Option<PathBuf>,
        shard: (usize, usize),
        watch: &Watch,
    ) -> PyResult<Self> {
        // A checkpoint that is begun has the number that `max` or `min` stands for.
        let is_begun = checkpoint.iter().flat_map(std::fs::metadata).any(|file| file.len() > 0);
        let problem = if is_begun { problem } else { counter.resolved(py, problem, watch)? };
        let (counter, shard) = (counter.0.clone(), Shard::new(shard.0, shard.1).or_raise()?);
        let has_checkpoint = checkpoint.is_some();
        let is_small = problem.board().rows().max(problem.board().cols()) <= UNWATCHED_SIDE;
        let plan = match checkpoint {
            None if is_small => py.detach(|| counter.plan(&problem)).or_raise(),
            None => aside(py, move || counter.plan(&problem)),
            Some(file) => aside(py, move || counter.plan_shard(&problem, shard, file)),
        };
        Ok(Self { plan: plan?, has_checkpoint, is_shard: shard.of() > 1 })
    }

    #[staticmethod]
    fn derivation(
        py: Python<'_>,
        k: u64,
        piece: &str,
        torus: bool,
        counter: &Counter,
        checkpoint: Option<PathBuf>,
        shard: (usize, usize),
    ) -> PyResult<Self> {
        let (counter, shard) = (counter.0.clone(), Shard::new(shard.0, shard.1).or_raise()?);
        let (piece, has_checkpoint) = (piece.parse().or_raise()?, checkpoint.is_some());
        let plan = aside(py, move || {
            counter.plan_derivation(
                k,
                piece,
                torus,
                checkpoint.as_deref().map(|file| (shard, file)),
            )
        });
        Ok(Self { plan: plan?, has_checkpoint, is_shard: shard.of() > 1 })
    }

    fn problem(&self) -> ProblemFields {
        problem_fields(self.plan.problem())
    }

    /// The method, scheme, kernel, threads, units, seconds and memory.
    fn fields(&self) -> (String, Option<String>, String, usize, usize, f64, u64) {
        let plan = &self.plan;
        let (method, kernel) = (plan.method().to_string(), plan.kernel().to_string());
        let scheme = plan.scheme().map(|scheme| scheme.to_string());
        (method, scheme, kernel, plan.threads(), plan.units(), plan.seconds(), plan.memory())
    }

    /// The route of a recount, in words, and its estimated seconds.
    fn recount(&self, py: Python<'_>) -> PyResult<(String, f64)> {
        let recount = self.plan_recount(py)?;
        Ok((recount.to_string(), recount.seconds()))
    }

    fn run(&self, py: Python<'_>, watch: &Watch, verify: bool) -> PyResult<Tally> {
        // Planned first, so that a count that cannot be verified is refused before it takes days.
        let recount = verify.then(|| self.plan_recount(py)).transpose()?;
        let tally = watch.run(py, |hook| self.plan.run_with(hook))?;
        if let Some(recount) = recount {
            watch.run(py, |hook| match self.is_shard {
                true => recount.run_with(hook),
                false => recount.check(&tally.counts()?, hook),
            })?;
        }
        Ok(Tally(tally))
    }

    /// As `run`, for just the counts, which is quicker.
    fn counts<'py>(&self, py: Python<'py>, watch: &Watch, verify: bool) -> PyResult<ByK<'py>> {
        let is_plain = watch.is_idle() && !verify && !self.has_checkpoint;
        if is_plain && self.plan.seconds() < UNWATCHED_SECONDS {
            return by_k(py, &py.detach(|| self.plan.run()).or_raise()?);
        }
        self.run(py, watch, verify)?.counts(py)
    }
}

impl Plan {
    fn plan_recount(&self, py: Python<'_>) -> PyResult<Recount> {
        let plan = self.plan.clone();
        aside(py, move || plan.recount())
    }
}

#[pyclass(frozen, module = "queencount._native")]
pub struct Tally(pub queencount::Tally);

#[pymethods]
impl Tally {
    fn problem(&self) -> ProblemFields {
        problem_fields(self.0.problem())
    }

    /// The method, scheme, fraction, seconds spent and missing shards.
    fn fields(&self) -> (String, Option<String>, f64, f64, Vec<(usize, usize)>) {
        let tally = &self.0;
        let scheme = tally.scheme().map(|scheme| scheme.to_string());
        let missing = tally.missing_shards().iter().map(|shard| (shard.index(), shard.of()));
        let seconds = tally.time_spent().as_secs_f64();
        (tally.method().to_string(), scheme, tally.fraction(), seconds, missing.collect())
    }

    fn counts<'py>(&self, py: Python<'py>) -> PyResult<ByK<'py>> {
        let tally = self.0.clone();
        by_k(py, &aside(py, move || tally.counts())?)
    }

    /// What was derived, if it is of a derivation.
    fn formula(&self, py: Python<'_>) -> PyResult<Option<Formula>> {
        let tally = self.0.is_derivation().then(|| self.0.clone());
        tally.map(|tally| aside(py, move || tally.formula()).map(Formula)).transpose()
    }
}

#[pyfunction]
pub fn merge(py: Python<'_>, files: Vec<PathBuf>, verify: bool) -> PyResult<Tally> {
    aside(py, move || {
        let tally = queencount::Tally::read(&files)?;
        if verify {
            Recount::read(&files)?.check(&tally.counts()?, |_| ControlFlow::Continue(()))?;
        }
        Ok(Tally(tally))
    })
}

/// A unit's number, its file and its line.
type Dispute = (usize, OsString, u64);

/// The units that agree, those that do not, and the kernel.
#[pyfunction]
pub fn audit(
    py: Python<'_>,
    files: Vec<PathBuf>,
    units: usize,
    seed: u64,
    counter: &Counter,
    watch: &Watch,
) -> PyResult<(usize, Vec<Dispute>, String)> {
    let counter = counter.0.clone();
    let auditor = aside(py, move || counter.plan_audit(files))?.units(units).seed(seed);
    let audit = watch.run(py, |hook| auditor.run_with(hook))?;
    let disputes = audit.disputes().iter().map(|it| (it.unit, it.file.clone().into(), it.line));
    Ok((audit.agreed(), disputes.collect(), audit.kernel().to_string()))
}

/// The counts by k, for one length after another.
#[pyclass(module = "queencount._native")]
pub struct Lengths(Mutex<Box<dyn Iterator<Item = Counts> + Send>>);

#[pymethods]
impl Lengths {
    #[new]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = values::board)] shortest: Board,
        #[pyo3(from_py_with = values::board)] longest: Board,
        most_queens: u64,
        counter: &Counter,
        watch: &Watch,
    ) -> PyResult<Self> {
        let counter = counter.0.clone();
        let lengths = aside(py, move || counter.plan_lengths(&shortest, &longest, most_queens))?;
        Ok(Self(Mutex::new(watch.run(py, |hook| lengths.run_with(hook))?)))
    }

    fn __iter__(slf: PyRef<'_, Self>) -> PyRef<'_, Self> {
        slf
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyInt>>>> {
        // `list` of an endless range runs no Python code, which would look for signals.
        py.check_signals()?;
        let next = self.0.get_mut().expect("it is never locked").next();
        next.map(|counts| counts.iter().map(|(_, count)| int(py, count)).collect()).transpose()
    }
}
