//! Threads that take units from one queue.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::checkpoint::Record;
use crate::error::{Error, Result};
use crate::kernel::Kernel;
use crate::methods::{Job, Stop};

const TICK: Duration = Duration::from_millis(100);

/// A unit that was counted to its end.
pub(super) struct Finished {
    pub record: Record,
    /// It was its thread's first, so its time includes building tables.
    pub first: bool,
}

/// Counts the units of a queue, and gives each to `deliver` on the thread that counted it.
pub(super) struct Crew<'a, Queue, Deliver> {
    job: &'a dyn Job,
    kernel: Kernel,
    queue: Mutex<Queue>,
    deliver: Deliver,
    stop: Stop,
}

impl<'a, Queue, Deliver> Crew<'a, Queue, Deliver>
where
    Queue: Iterator<Item = usize> + Send,
    Deliver: Fn(Finished) + Sync,
{
    pub fn new(job: &'a dyn Job, kernel: Kernel, queue: Queue, deliver: Deliver) -> Self {
        Self { job, kernel, queue: Mutex::new(queue), deliver, stop: Stop::default() }
    }

    /// Works on this thread, until the queue is empty or a stop is requested.
    pub fn work(&self) {
        let _guard = StopOnPanic(&self.stop);
        let mut worker = None;
        while let Some(unit) = self.take() {
            let (first, start) = (worker.is_none(), Instant::now());
            let worker = worker.get_or_insert_with(|| self.job.worker(self.kernel));
            let Ok(subtotals) = worker.count(unit, &self.stop) else { return };
            let record = Record { unit, time: start.elapsed(), subtotals };
            (self.deliver)(Finished { record, first });
        }
    }

    fn take(&self) -> Option<usize> {
        self.stop.check().ok().and_then(|()| lock(&self.queue).next())
    }

    /// Works on new threads, while this one calls `tick` ten times a second. An error from `tick`
    /// stops the work; without one, every unit is delivered.
    pub fn work_on_threads(
        &self,
        threads: usize,
        mut tick: impl FnMut() -> Result<()>,
    ) -> Result<()> {
        thread::scope(|scope| {
            let _guard = StopOnPanic(&self.stop);
            // Nothing is ever sent: the channel closes when the last thread ends.
            let (alive, ended) = mpsc::channel::<()>();
            for (started, alive) in std::iter::repeat_n(alive, threads).enumerate() {
                let work = move || {
                    let _alive = alive;
                    self.work();
                };
                match thread::Builder::new().spawn_scoped(scope, work) {
                    Ok(_) => {}
                    Err(_) if started > 0 => break,
                    Err(why) => {
                        return Err(Error::out_of_reach(format!("no thread starts: {why}")));
                    }
                }
            }
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                tick().inspect_err(|_| self.stop.request())?;
            }
            Ok(())
        })
    }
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

/// Poison can be ignored, since the panic behind it ends the whole run.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
