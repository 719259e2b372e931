//! Watches a run: shows its progress, and stops it at a signal or the time-out.

use std::ops::ControlFlow;
use std::str::FromStr;
use std::time::{Duration, Instant};

use queencount::{ErrorKind, Progress};

use super::Options;
use super::bar::{Bar, percent};
use super::signals::SIGNALS;
use crate::failure::{Failure, Result};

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
    let (signals, mut bar, mut fraction) = (&*SIGNALS, Bar::new(activity, options.progress), 0.0);
    let outcome = run(&mut |progress| {
        // Before this first call the run has only read its checkpoint, and has nothing to save.
        signals.defer(true);
        fraction = progress.fraction();
        bar.show(progress);
        if signals.exit_code().is_some() || options.timeout.is_some_and(Deadline::has_passed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    drop(bar);
    signals.defer(false);

    let stopped = |cause: &str| {
        let saved = options.checkpoint.as_ref().map_or("", |_| "; the same command resumes");
        format!("{cause} at {} of the {activity}{saved}", percent(fraction))
    };
    match (outcome, signals.exit_code()) {
        (Err(error), _) if error.kind() != ErrorKind::Incomplete => Err(error.into()),
        (_, Some(code)) => Err(Failure::with_code(code, stopped("stopped by a signal"))),
        (Err(_), None) => Err(Failure::new(ErrorKind::Incomplete, stopped("out of time"))),
        (Ok(result), None) => Ok(result),
    }
}
