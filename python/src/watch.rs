//! Slow calls: without the GIL, and yet open to Ctrl-C.
//!
//! Python's own handler only notes a signal. It becomes an exception when the main thread holds the
//! GIL and asks, so the library's hook takes the GIL for a moment, ten times a second.

use std::ffi::CString;
use std::ops::ControlFlow;
use std::panic;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use queencount::{ErrorKind, Progress};

use crate::error::{OrRaise, OutOfReachError, OutOfTimeError};

const TICK: Duration = Duration::from_millis(100);

pub type Hook<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// A call's progress callback and its deadline.
#[pyclass(frozen, module = "queencount._native")]
pub struct Watch {
    /// It takes the fraction that is done, and the seconds that are left.
    show: Option<Py<PyAny>>,
    deadline: Option<Instant>,
}

#[pymethods]
impl Watch {
    #[new]
    fn new(show: Option<Py<PyAny>>, timeout: Option<f64>) -> Self {
        let allowed = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Self { show, deadline: allowed.and_then(|allowed| Instant::now().checked_add(allowed)) }
    }
}

impl Watch {
    /// Whether it has nothing to do but look for signals.
    pub fn is_idle(&self) -> bool {
        self.show.is_none() && self.deadline.is_none()
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Gives `work` the hook that it needs. At a signal, an exception in the callback or the
    /// deadline, the hook breaks, and `work` saves what it has before the exception is raised.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Hook) -> queencount::Result<T> + Send,
    ) -> PyResult<T> {
        let (mut raised, mut late_at, mut noted) = (None, None, None);
        let mut hook = |progress: Progress| {
            let note = progress.note().filter(|&note| noted.replace(note) != Some(note));
            if raised.is_none() {
                raised = Python::attach(|py| self.tell(py, progress, note)).err();
            }
            if progress.fraction() < 1.0 && self.is_late() {
                late_at = Some(progress.fraction());
            }
            match (&raised, late_at) {
                (None, None) => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        };
        match (py.detach(|| work(&mut hook)), raised, late_at) {
            (Err(error), raised, _) if error.kind() == ErrorKind::Write => {
                // This must not pass for a stop with the checkpoint saved.
                Err(error).or_raise().inspect_err(|error| error.set_cause(py, raised))
            }
            (_, Some(raised), _) => Err(raised),
            (Err(error), _, Some(done)) if error.kind() == ErrorKind::Incomplete => {
                let percent = (1000.0 * done).floor() / 10.0;
                Err(OutOfTimeError::new_err(format!("out of time at {percent:.1}% of the work")))
            }
            (outcome, ..) => outcome.or_raise(),
        }
    }

    fn tell(&self, py: Python<'_>, progress: Progress, note: Option<&str>) -> PyResult<()> {
        py.check_signals()?;
        if let Some(note) = note {
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note)?, 1)?;
        }
        self.show(py, progress.fraction(), progress.time_left())
    }

    fn show(&self, py: Python<'_>, done: f64, left: Option<Duration>) -> PyResult<()> {
        let Some(show) = &self.show else { return Ok(()) };
        show.call1(py, (done, left.map(|left| left.as_secs_f64()))).map(drop)
    }

    /// Shows the end of a search, which the library's own progress stops short of.
    pub fn finish(&self, py: Python<'_>) -> PyResult<()> {
        self.show(py, 1.0, Some(Duration::ZERO))
    }
}

/// For work that takes no hook, and changes no file: planning and reading. It gets a thread of its
/// own, and at a signal that thread is left to end by itself.
pub fn aside<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> queencount::Result<T> + Send + 'static,
) -> PyResult<T> {
    let outcome = py.detach(|| {
        // Nothing is ever sent: the channel closes when the thread ends.
        let (alive, ended) = mpsc::channel::<()>();
        let work = move || {
            let _alive = alive;
            work()
        };
        let no_thread = |why| OutOfReachError::new_err(format!("no thread starts: {why}"));
        let thread = queencount::cli::detachable(work).map_err(no_thread)?;
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            Python::attach(|py| py.check_signals())?;
        }
        PyResult::Ok(thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    });
    outcome?.or_raise()
}
