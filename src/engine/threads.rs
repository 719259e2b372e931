//! Work on new threads, while the caller's own thread keeps watch.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::progress::{Progress, Watch};
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Meter, Stop};

const TICK: Duration = Duration::from_millis(100);

/// Calls `work` once on each of up to `threads` threads, for work that is no list of units.
///
/// `watch` sees what `work` puts on the meter. If it breaks, a stop is requested, and the error is
/// [`Incomplete`](ErrorKind::Incomplete). `work` may request a stop too, which is no error.
pub(crate) fn supervise(
    threads: usize,
    watch: Watch,
    work: impl Fn(&Stop, &Meter) + Sync,
) -> Result<()> {
    let (start, meter) = (Instant::now(), Meter::default());
    let tick = || match watch(Progress::evenly(meter.get(), start.elapsed())).is_break() {
        true => Err(stopped()),
        false => Ok(()),
    };
    on_threads(threads, |_, stop| work(stop, &meter), tick)
}

/// Calls `work` with each thread's number, while this thread calls `tick`: first, and then ten
/// times a second. An error from `tick` stops the work. If fewer threads start, those do.
pub(super) fn on_threads(
    threads: usize,
    work: impl Fn(usize, &Stop) + Sync,
    mut tick: impl FnMut() -> Result<()>,
) -> Result<()> {
    tick()?;
    let (work, stop) = (&work, &Stop::default());
    thread::scope(|scope| {
        let _guard = StopOnPanic(stop);
        // Nothing is ever sent: the channel closes when the last thread ends.
        let (alive, ended) = mpsc::channel::<()>();
        for (thread, alive) in std::iter::repeat_n(alive, threads).enumerate() {
            let work = move || {
                let (_alive, _guard) = (alive, StopOnPanic(stop));
                work(thread, stop);
            };
            match thread::Builder::new().spawn_scoped(scope, work) {
                Ok(_) => {}
                Err(_) if thread > 0 => break,
                Err(why) => return Err(Error::out_of_reach(format!("no thread starts: {why}"))),
            }
        }
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            tick().inspect_err(|_| stop.request())?;
        }
        Ok(())
    })
}

pub(crate) fn stopped() -> Error {
    Error::new(ErrorKind::Incomplete, "the work was stopped before its end")
}

/// A panic reaches the caller only once every thread has ended, which could be days later.
struct StopOnPanic<'a>(&'a Stop);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.request();
        }
    }
}
