//! Runs a study: steps that follow each other, each on several threads, under one watch.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use crate::api::Plan;
use crate::count::Counts;
use crate::engine::{Progress, Watch, stopped, supervise};
use crate::error::{Error, Result};
use crate::job::{Context, Meter, Stop, Stopped, lock};
use crate::simd::Kernel;

const DAY: f64 = 86_400.0;
/// Far below the limit for a count, since a study has no checkpoints and no shards.
const MAX_CORE_DAYS: f64 = 30.0;
/// A count this quick is not worth a thread that could stop it.
const BRIEF_SECONDS: f64 = 1e-4;

/// Refuses a study that nobody would see the end of. `what` is to take these `seconds`.
pub(super) fn check_wait(what: &str, seconds: f64) -> Result<()> {
    let days = match seconds / DAY {
        ..=MAX_CORE_DAYS => return Ok(()),
        days @ ..1e6 => format!("about {days:.0}"),
        days @ ..1e30 => format!("about {days:.0e}"),
        _ => return Err(Error::out_of_reach(format!("{what} is out of reach"))),
    };
    Err(Error::out_of_reach(format!(
        "{what} would take {days} core-days, over the limit of {MAX_CORE_DAYS}"
    )))
}

/// What a study works with.
pub(super) struct Runner<'a> {
    threads: usize,
    stop: &'a Stop,
    meter: &'a Meter,
}

impl Runner<'_> {
    /// Calls `study` on a new thread, and `watch` on this one. If `watch` breaks, the runner's
    /// methods fail, but the study may still make a result of what it has.
    pub fn watched<T: Send>(
        threads: usize,
        watch: Watch,
        study: impl FnOnce(&Runner) -> Result<T> + Send,
    ) -> Result<T> {
        let (study, outcome) = (Mutex::new(Some(study)), Mutex::new(None));
        let supervised = supervise(1, watch, |stop, meter| {
            let study = lock(&study).take();
            *lock(&outcome) = study.map(|study| study(&Runner { threads, stop, meter }));
        });
        let outcome = lock(&outcome).take();
        if supervised.is_ok() && matches!(outcome, Some(Ok(_))) {
            let _ = watch(Progress::FINISHED);
        }
        outcome.unwrap_or_else(|| Err(supervised.expect_err("only an error keeps it from running")))
    }

    /// Calls a brief `study` on this thread, where nothing stops it.
    pub fn unwatched<T>(study: impl FnOnce(&Runner) -> Result<T>) -> Result<T> {
        study(&Runner { threads: 1, stop: &Stop::default(), meter: &Meter::default() })
    }

    /// Fails once the study is asked to stop.
    pub fn check(&self) -> Result<()> {
        self.stop.check().map_err(|_| stopped())
    }

    /// What the hook of some work within the study should return.
    pub fn flow(&self) -> ControlFlow<()> {
        self.check().map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }

    /// Shows that this share of the study is done, unless more was shown before.
    pub fn show(&self, done: f64) {
        self.meter.set(done.max(self.meter.get()));
    }

    /// Runs an exact count, on the plan's own threads. `show` sees the share of it that is done.
    pub fn count(&self, plan: &Plan, show: impl Fn(f64)) -> Result<Counts> {
        self.check()?;
        if plan.seconds() < BRIEF_SECONDS {
            return plan.run();
        }
        let tally = plan.run_with(|progress| {
            show(progress.fraction());
            self.flow()
        });
        tally?.counts()
    }

    /// Calls `work` for the items on all threads, and gives `take` the results in the items' order
    /// until it breaks. So what `take` sees does not depend on the threads.
    pub fn in_order<T: Send>(
        &self,
        items: Range<u64>,
        work: impl Fn(u64) -> Result<T> + Sync,
        take: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<()> {
        let line =
            Mutex::new(Backlog { next: items.start, early: BTreeMap::new(), take, end: None });
        let context = Context { threads: self.threads, ..Context::new(Kernel::fastest()) };
        // Why it stopped is in the line.
        let _ = context.for_each(items, |item| {
            let result = self.check().and_then(|()| work(item));
            lock(&line).join(item, result)
        });
        lock(&line).end.take().unwrap_or(Ok(()))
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
