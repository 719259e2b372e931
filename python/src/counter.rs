//! The settings for counting.

use pyo3::prelude::*;
use queencount::{Problem, Queens};

use crate::values::named;
use crate::watch::Watch;

#[pyclass(frozen, module = "queencount._native")]
pub struct Counter(pub queencount::Counter);

#[pymethods]
impl Counter {
    #[new]
    fn new(
        threads: Option<usize>,
        memory: Option<u64>,
        method: Option<&str>,
        scheme: Option<&str>,
        kernel: Option<&str>,
    ) -> PyResult<Self> {
        use queencount::Counter as Settings;
        let counter = Settings::new();
        let counter = threads.into_iter().fold(counter, Settings::threads);
        let counter = memory.into_iter().fold(counter, Settings::memory);
        let counter = named(method)?.into_iter().fold(counter, Settings::method);
        let counter = named(scheme)?.into_iter().fold(counter, Settings::scheme);
        Ok(Self(named(kernel)?.into_iter().fold(counter, Settings::kernel)))
    }
}

impl Counter {
    /// For `max` or `min`, the problem with its k found, which may take long.
    pub fn resolved(&self, py: Python<'_>, problem: Problem, watch: &Watch) -> PyResult<Problem> {
        match problem.queens() {
            Queens::Max | Queens::Min => watch.run(py, |hook| self.0.resolve_with(&problem, hook)),
            _ => Ok(problem),
        }
    }
}
