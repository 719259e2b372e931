//! The one control of all long work: its threads, its memory, its clock, its progress and its stop.
//!
//! Work runs on threads of its own, while the caller's thread shows its progress to the caller's
//! hook ten times a second, and requests a stop if that breaks. Where there is only the caller's
//! thread, the work runs there, and the hook is called from within its checks of the stop. The work
//! cannot tell the two apart. `limits.rs` decides what fits the threads and the memory.

use std::num::NonZero;
use std::ops::ControlFlow::{self, Continue};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::clock::{Clock, Stopwatch};
use super::progress::{Progress, Watch};
use super::runner::Runner;
use crate::error::Result;
use crate::job::{Meter, Stop, Stopped, beside, lock};

const TICK: Duration = Duration::from_millis(100);

/// A search checks its stop far more often than a clock can be read. So while polls come closer
/// together than this, the checks between them double, up to the most.
const POLL_GAP: Duration = Duration::from_millis(1);
const MAX_CHECKS_A_POLL: NonZero<u8> = NonZero::new(128).unwrap();

/// What the user allows. Where nothing is said, the machine decides.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Control {
    pub threads: Option<usize>,
    pub memory: Option<u64>,
    pub clock: Clock,
}

impl Control {
    /// Calls `study` with a runner of so many threads, and shows `watch` what it puts on the
    /// runner's meter. If `watch` breaks, the runner's methods fail, but the study may still make a
    /// result of what it has.
    pub fn run<T: Send>(
        self,
        threads: usize,
        watch: Watch,
        study: impl FnOnce(&Runner) -> Result<T> + Send,
    ) -> Result<T> {
        let (meter, mut flow) = (&Meter::default(), Continue(()));
        let tick = |elapsed| {
            flow = watch(Progress::evenly(meter.get(), elapsed));
            flow
        };
        let result = self.supervise(tick, |stop| study(&Runner { threads, stop, meter }))??;
        if flow.is_continue() {
            let _ = watch(Progress::FINISHED);
        }
        Ok(result)
    }

    /// Calls `work`, and on this thread `tick`: first, and then ten times a second until it breaks.
    /// That stops the work, or if it comes first, keeps it from starting.
    pub(super) fn supervise<T: Send>(
        self,
        mut tick: impl FnMut(Duration) -> ControlFlow<()>,
        work: impl FnOnce(&Stop) -> T + Send,
    ) -> Result<T, Stopped> {
        let mut ticker = Ticker::new(self);
        ticker.tick(&mut tick).continue_value().ok_or(Stopped)?;
        let (stop, (sender, result)) = (&Stop::default(), mpsc::channel());
        let work = Mutex::new(Some((work, sender)));
        let take = || lock(&work).take().expect("one thread does the work");
        let aside = || {
            let (work, sender) = take();
            let _ = sender.send(work(stop));
        };
        beside(usize::from(self.clock.allows_threads()), aside, |started| {
            if started == 0 {
                return Ok(ticker.poll(tick, take().0));
            }
            let _guard = stop.on_panic();
            loop {
                match result.recv_timeout(TICK) {
                    Ok(result) => return Ok(result),
                    // The work has panicked, and `beside` passes that on.
                    Err(RecvTimeoutError::Disconnected) => return Err(Stopped),
                    Err(_) if stop.check().is_err() || ticker.tick(&mut tick).is_continue() => {}
                    Err(_) => stop.request(),
                }
            }
        })
    }
}

/// Lets a hook be called ten times a second, however often it is asked.
pub(crate) struct Ticker {
    stopwatch: Stopwatch,
    /// When it was last asked, and when the next tick is due.
    asked: Duration,
    due: Duration,
}

impl Ticker {
    /// Its first tick is due at once.
    pub fn new(control: Control) -> Self {
        Self { stopwatch: control.clock.start(), asked: Duration::ZERO, due: Duration::ZERO }
    }

    /// Calls `tick` with the time since the start, if it is due.
    pub fn tick(&mut self, tick: impl FnOnce(Duration) -> ControlFlow<()>) -> ControlFlow<()> {
        self.asked = self.stopwatch.elapsed();
        if self.asked < self.due {
            return Continue(());
        }
        self.due = self.asked + TICK;
        tick(self.asked)
    }

    /// Calls `work` on this thread, and ticks from within its checks of the stop.
    fn poll<T>(
        mut self,
        mut tick: impl FnMut(Duration) -> ControlFlow<()>,
        work: impl FnOnce(&Stop) -> T,
    ) -> T {
        let mut checks = NonZero::<u8>::MIN;
        let mut poll = || {
            let before = self.asked;
            self.tick(&mut tick)?;
            checks = match self.asked.saturating_sub(before) < POLL_GAP {
                true => checks.saturating_add(checks.get()).min(MAX_CHECKS_A_POLL),
                false => NonZero::<u8>::MIN,
            };
            Continue(checks)
        };
        Stop::polling(&mut poll, work)
    }
}
