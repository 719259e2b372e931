//! Instances for other solvers.

use std::io::{self, BufWriter, Write};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use queencount::Problem;

use crate::error::OrRaise;
use crate::values;

/// Taking the GIL back from a busy thread takes milliseconds, so the pieces are large.
const PIECE_BYTES: usize = 1 << 20;

#[pyclass(frozen, module = "queencount._native")]
pub struct Export(queencount::Export);

#[pymethods]
impl Export {
    #[new]
    fn new(
        #[pyo3(from_py_with = values::problem)] problem: Problem,
        format: &str,
    ) -> PyResult<Self> {
        queencount::Export::new(&problem, format.parse().or_raise()?).map(Self).or_raise()
    }

    /// Calls `take` with each piece of the text.
    fn write(&self, py: Python<'_>, take: Py<PyAny>) -> PyResult<()> {
        let mut out = BufWriter::with_capacity(PIECE_BYTES, Pieces(take));
        let written = py.detach(|| self.0.write(&mut out).and_then(|()| out.flush()));
        // Dropping the buffer whole would write again after an exception.
        drop(out.into_parts());
        Ok(written?)
    }
}

struct Pieces(Py<PyAny>);

impl Write for Pieces {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = Python::attach(|py| {
            py.check_signals()?;
            self.0.call1(py, (PyBytes::new(py, bytes),)).map(drop)
        });
        // PyO3 unwraps such an error, and raises the exception within.
        taken.map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
