//! What a study works with: steps that follow each other, each on several threads, under one watch.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use crate::error::Result;
use crate::job::{Meter, Stop, Stopped, lock, spread};

/// What [`Control::run`](super::Control::run) lends to a study.
pub(crate) struct Runner<'a> {
    pub(super) threads: usize,
    pub stop: &'a Stop,
    pub(super) meter: &'a Meter,
}

impl Runner<'_> {
    /// Calls a brief `study` on this thread, where nothing stops it.
    pub fn unwatched<T>(study: impl FnOnce(&Runner) -> Result<T>) -> Result<T> {
        study(&Runner { threads: 1, stop: &Stop::default(), meter: &Meter::default() })
    }

    /// Fails once the study is asked to stop.
    pub fn check(&self) -> Result<()> {
        Ok(self.stop.check_now()?)
    }

    /// Shows that this share of the study is done, unless more was shown before.
    pub fn show(&self, done: f64) {
        self.meter.set(done.max(self.meter.get()));
    }

    /// Calls `work` for the items on all threads, and gives `take` the results in the items' order
    /// until it breaks. So what `take` sees does not depend on the threads.
    pub fn in_order<T: Send>(
        &self,
        items: Range<u64>,
        work: impl Fn(u64) -> Result<T> + Sync,
        take: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<()> {
        let backlog =
            Mutex::new(Backlog { next: items.start, early: BTreeMap::new(), take, end: None });
        // Why it stopped is in the backlog.
        let _ = spread(self.threads, items, |item| {
            let _guard = self.stop.on_panic();
            let result = self.check().and_then(|()| work(item));
            lock(&backlog).join(item, result)
        });
        lock(&backlog).end.take().unwrap_or(Ok(()))
    }
}

/// Results that wait for their turn.
struct Backlog<T, F> {
    next: u64,
    early: BTreeMap<u64, Result<T>>,
    take: F,
    end: Option<Result<()>>,
}

impl<T, F: FnMut(T) -> ControlFlow<()>> Backlog<T, F> {
    /// Fails if no more items are wanted.
    fn join(&mut self, item: u64, result: Result<T>) -> Result<(), Stopped> {
        let has_failed = result.is_err();
        self.early.insert(item, result);
        while self.end.is_none()
            && let Some(result) = self.early.remove(&self.next)
        {
            self.next += 1;
            self.end = result.map(|value| (self.take)(value).break_value()).transpose();
        }
        if has_failed || self.end.is_some() { Err(Stopped) } else { Ok(()) }
    }
}
