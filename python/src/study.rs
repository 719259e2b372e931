//! The placements themselves: listed, found, drawn at random, mapped and estimated.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};
use queencount::{Placements, Problem, Square};

use crate::counter::Counter;
use crate::values::{self, int, pairs};
use crate::watch::{Hook, Watch, aside};

/// A listing looks ahead by at most this many queens.
const MAX_BATCH: usize = 1 << 12;

/// Each placement's queens. It finds them in batches, because taking the GIL back from a busy
/// thread takes milliseconds. Batches start small and double, so that little is found in vain.
#[pyclass(module = "queencount._native")]
pub struct Listing {
    /// Until the last is found.
    placements: Mutex<Option<Placements>>,
    found: VecDeque<Vec<Square>>,
    /// In queens.
    batch: usize,
    watch: Py<Watch>,
}

#[pymethods]
impl Listing {
    #[new]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = values::problem)] problem: Problem,
        counter: &Counter,
        watch: Py<Watch>,
    ) -> PyResult<Self> {
        let (problem, counter) = (counter.resolved(py, problem, watch.get())?, counter.0.clone());
        let placements = aside(py, move || counter.plan_listing(&problem))?;
        Ok(Self {
            placements: Mutex::new(Some(placements)),
            found: VecDeque::new(),
            batch: 1,
            watch,
        })
    }

    fn __iter__(slf: PyRef<'_, Self>) -> PyRef<'_, Self> {
        slf
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let (unfinished, watch) =
            (self.placements.get_mut().expect("it is never locked"), self.watch.get());
        if let Some(placements) = unfinished.as_mut().filter(|_| self.found.is_empty()) {
            let (found, batch) = (&mut self.found, self.batch);
            self.batch = MAX_BATCH.min(2 * batch);
            if !watch.run(py, |hook| find(placements, batch, found, hook))? {
                *unfinished = None;
                watch.finish(py)?;
            }
        }
        // It leaves the queue only once no exception can lose it.
        let queens = self.found.front().map(|queens| pairs(py, queens)).transpose()?;
        self.found.pop_front();
        Ok(queens)
    }
}

/// Finds placements with `batch` queens together, or fewer if they are slow to come. False at the
/// end of the listing.
fn find(
    placements: &mut Placements,
    mut batch: usize,
    found: &mut VecDeque<Vec<Square>>,
    hook: Hook,
) -> queencount::Result<bool> {
    while batch > 0 {
        let mut is_overdue = false;
        let next = placements.next_with(|progress| {
            hook(progress)?;
            is_overdue = !found.is_empty();
            if is_overdue { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if next.is_err() && is_overdue {
            break;
        }
        let Some(queens) = next? else { return Ok(false) };
        batch = batch.saturating_sub(queens.len().max(1));
        found.push_back(queens.to_vec());
    }
    Ok(true)
}

#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    #[pyo3(from_py_with = values::problem)] problem: Problem,
    seed: u64,
    counter: &Counter,
    watch: &Watch,
) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let found =
        watch.run(py, |hook| counter.0.plan_solution(&problem)?.seed(seed).run_with(hook))?;
    found.map(|placement| pairs(py, placement.queens())).transpose()
}

#[pyfunction]
pub fn sample<'py>(
    py: Python<'py>,
    #[pyo3(from_py_with = values::problem)] problem: Problem,
    count: usize,
    seed: u64,
    approximate: bool,
    counter: &Counter,
    watch: &Watch,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let (new, counter) = (
        if approximate {
            queencount::Counter::plan_approximate_sample
        } else {
            queencount::Counter::plan_sample
        },
        counter.0.clone(),
    );
    let sampler = aside(py, move || new(&counter, &problem))?.count(count).seed(seed);
    let drawn = watch.run(py, |hook| sampler.run_with(hook))?;
    drawn.into_iter().map(|placement| pairs(py, placement.queens())).collect()
}

/// The count, and each square's heat in reading order.
#[pyfunction]
pub fn heat_map<'py>(
    py: Python<'py>,
    #[pyo3(from_py_with = values::problem)] problem: Problem,
    counter: &Counter,
    watch: &Watch,
) -> PyResult<(Bound<'py, PyInt>, Vec<Bound<'py, PyInt>>)> {
    let counter = counter.0.clone();
    let mapper = aside(py, move || counter.plan_heat_map(&problem))?;
    let map = watch.run(py, |hook| mapper.run_with(hook))?;
    let heats = map.iter().map(|(_, heat)| py.check_signals().and_then(|()| int(py, heat)));
    Ok((int(py, map.count())?, heats.collect::<PyResult<_>>()?))
}

/// The placements that were drawn, and each square's share and error in reading order.
#[pyfunction]
pub fn approximate_heat_map(
    py: Python<'_>,
    #[pyo3(from_py_with = values::problem)] problem: Problem,
    count: Option<usize>,
    seed: u64,
    counter: &Counter,
    watch: &Watch,
) -> PyResult<(usize, Vec<f64>, Vec<f64>)> {
    let counter = counter.0.clone();
    let mapper = aside(py, move || counter.plan_approximate_heat_map(&problem))?.seed(seed);
    let mapper = count.into_iter().fold(mapper, |mapper, count| mapper.count(count));
    let map = watch.run(py, |hook| mapper.run_with(hook))?;
    let (shares, errors) = map.iter().map(|(_, share)| (share.value, share.error)).unzip();
    Ok((map.samples(), shares, errors))
}

/// The logarithm, its error, the count if it is exact, and all that in words.
#[pyfunction]
pub fn estimate<'py>(
    py: Python<'py>,
    #[pyo3(from_py_with = values::problem)] problem: Problem,
    error: f64,
    seed: u64,
    counter: &Counter,
    watch: &Watch,
) -> PyResult<(f64, f64, Option<Bound<'py, PyInt>>, String)> {
    let counter = counter.0.clone();
    let estimator = aside(py, move || counter.plan_estimate(&problem))?.error(error).seed(seed);
    let figure = watch.run(py, |hook| estimator.run_with(hook))?;
    let exact = figure.exact().map(|count| int(py, count)).transpose()?;
    Ok((figure.ln(), figure.ln_error(), exact, figure.to_string()))
}
