//! Watches a run: shows its progress, and stops it at a signal or the time-out.

mod bar;
mod signals;

use std::io::{IsTerminal, stdout};
use std::ops::ControlFlow;
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::{ErrorKind, Progress};

use crate::cli::failure::{Failure, Result};
use crate::cli::note::note;
use bar::Bar;
pub use bar::{clock, percent};
use signals::SIGNALS;
pub use signals::{Interruptible, exit_when_memory_fails};

const OUT_OF_TIME: u8 = 4;

// For every command that can be slow. `--quiet` is global: see `note::is_quiet`.
#[derive(clap::Args)]
pub struct WatchArgs {
    /// Give up after this long, as in 90s or 2h
    #[arg(long, value_name = "DURATION")]
    pub timeout: Option<Deadline>,
    /// Show progress at once, and off a terminal too
    #[arg(long)]
    pub progress: bool,
    #[arg(skip)]
    shares_terminal: bool,
}

impl WatchArgs {
    /// For a run that prints as it goes. A bar would be drawn between its lines.
    pub fn printing(&self) -> Self {
        Self { shares_terminal: stdout().is_terminal(), ..*self }
    }
}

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

pub type Hook<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Gives `run` the hook that it needs, and words its failure if it was stopped.
pub fn watched<T>(
    activity: &'static str,
    options: &WatchArgs,
    run: impl FnOnce(Hook) -> crate::Result<T>,
) -> Result<T> {
    let (signals, mut bar) = (&*SIGNALS, Some(Bar::new(activity, options)));
    let (mut stop, mut noted) = (None, None);
    let outcome = run(&mut |progress| {
        // Before this first call the run has only read its checkpoint, and has nothing to save.
        signals.defer(true);
        let Some(shown) = &mut bar else { return ControlFlow::Break(()) };
        if let Some(words) = progress.note().filter(|&words| noted.replace(words) != Some(words)) {
            note(words);
        }
        shown.show(progress);
        let is_late =
            progress.fraction() < 1.0 && options.timeout.is_some_and(Deadline::has_passed);
        let (code, cause) = match signals.exit_code() {
            Some(code) => (code, "stopped by a signal"),
            None if is_late => (OUT_OF_TIME, "out of time"),
            None => return ControlFlow::Continue(()),
        };
        let message = format!("{cause} at {} of the {activity}", percent(progress.fraction()));
        (bar, stop) = (None, Some(Failure::with_code(code, message)));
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
