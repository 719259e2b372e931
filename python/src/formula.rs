//! Generating functions.

use num_bigint::BigInt;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::counter::Counter;
use crate::error::OrRaise;
use crate::values::int;
use crate::watch::{Hook, Watch, aside};

#[pyclass(frozen, module = "queencount._native")]
pub struct Formula(pub queencount::Formula);

#[pymethods]
impl Formula {
    #[staticmethod]
    fn stored(py: Python<'_>, k: u64, piece: &str, torus: bool) -> PyResult<Self> {
        let piece = piece.parse().or_raise()?;
        aside(py, move || queencount::Formula::stored_for(k, piece, torus)).map(Self)
    }

    #[staticmethod]
    fn for_rows(
        py: Python<'_>,
        k: u64,
        rows: u64,
        counter: &Counter,
        watch: &Watch,
    ) -> PyResult<Self> {
        let derive = |hook: Hook| queencount::Formula::for_rows_with(k, rows, &counter.0, hook);
        watch.run(py, derive).map(Self)
    }

    fn count<'py>(&self, py: Python<'py>, n: u64) -> PyResult<Bound<'py, PyInt>> {
        int(py, &py.detach(|| self.0.count(n)))
    }

    fn numerator(&self) -> Vec<BigInt> {
        self.0.numerator_coefficients()
    }

    fn denominator(&self, py: Python<'_>) -> Vec<BigInt> {
        py.detach(|| self.0.denominator_coefficients())
    }

    /// The coefficients, and the least n from which they hold.
    fn polynomial(&self, py: Python<'_>) -> Option<(Vec<BigInt>, u64)> {
        let polynomial = py.detach(|| self.0.polynomial())?;
        Some((polynomial.coefficients().to_vec(), polynomial.holds_from()))
    }

    fn closed_form(&self) -> Option<String> {
        self.0.closed_form()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }
}
