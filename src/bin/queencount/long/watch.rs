//! Watches a run: shows its progress, and stops it at a signal or the time-out.

use std::ops::ControlFlow;
use std::str::FromStr;
use std::time::{Duration, Instant};
use std::{process, thread};

use queencount::{ErrorKind, Progress};

use super::Options;
use super::bar::{Bar, percent};
use super::signals::SIGNALS;
use crate::failure::{Failure, Result};

const OUT_OF_TIME: u8 = 4;
const GRACE: Duration = Duration::from_secs(1);

/// It runs from when the arguments are read, so it is for the whole command.
#[derive(Clone, Copy)]
pub struct Deadline {
    start: Instant,
    allowed: Duration,
}

impl Deadline {
    pub fn has_passed(self) -> bool {
        self.start.elapsed() >= self.allowed
    }
}

impl FromStr for Deadline {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let allowed = humantime::parse_duration(text).or(Err("write a time such as 90s or 2h"))?;
        Ok(Self { start: Instant::now(), allowed })
    }
}

type Hook<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Gives `run` the hook that it needs, and words its failure if it was stopped.
pub fn watched<T>(
    activity: &'static str,
    options: &Options,
    run: impl FnOnce(Hook) -> queencount::Result<T>,
) -> Result<T> {
    let (signals, mut bar) = (&*SIGNALS, Some(Bar::new(activity, options.progress)));
    let mut stop = None;
    let outcome = run(&mut |progress| {
        // Before this first call the run has only read its checkpoint, and has nothing to save.
        signals.defer(true);
        let Some(shown) = &mut bar else { return ControlFlow::Break(()) };
        shown.show(progress);
        let is_late =
            progress.fraction() < 1.0 && options.timeout.is_some_and(Deadline::has_passed);
        let (code, cause) = match signals.exit_code() {
            Some(code) => (code, "stopped by a signal"),
            None if is_late => (OUT_OF_TIME, "out of time"),
            None => return ControlFlow::Continue(()),
        };
        let saved = options.checkpoint.as_ref().map_or("", |_| "; the same command resumes");
        let message =
            format!("{cause} at {} of the {activity}{saved}", percent(progress.fraction()));
        let failure = Failure::with_code(code, message);
        (bar, stop) = (None, Some(failure.clone()));
        exit_after_grace(failure, code);
        ControlFlow::Break(())
    });
    signals.defer(false);

    // A signal may also have come after the hook's last call.
    let stop =
        stop.or_else(|| Some(Failure::with_code(signals.exit_code()?, "stopped by a signal")));
    match (outcome, stop) {
        (Err(error), _) if error.kind() == ErrorKind::Write => Err(error.into()),
        (_, Some(stop)) => Err(stop),
        (outcome, None) => Ok(outcome?),
    }
}

/// A worker can be slow to give up, as while the system clears gigabytes for its tables. There is
/// no need to wait for it: the finished units were written before the hook was called.
fn exit_after_grace(failure: Failure, code: u8) {
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(GRACE);
        failure.report();
        process::exit(code.into());
    });
}
