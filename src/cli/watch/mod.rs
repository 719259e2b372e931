//! Watches a run: shows its progress, and stops it at a signal or the time-out.

mod bar;
pub mod stopping;

use std::io::{IsTerminal, stdout};
use std::ops::ControlFlow;

use crate::{ErrorKind, Progress};

use crate::cli::failure::{Failure, Result};
use crate::cli::note::note;
use bar::Bar;
pub use bar::{clock, percent};
use stopping::{Deferral, cause};

// For every command that can be slow. `--quiet` and `--timeout` are global.
#[derive(Default, clap::Args)]
pub struct WatchArgs {
    /// Show progress at once, and off a terminal too
    #[arg(long)]
    pub progress: bool,
    #[arg(skip)]
    is_printing: bool,
}

impl WatchArgs {
    /// For a run that prints as it goes.
    pub fn printing(&self) -> Self {
        Self { is_printing: true, ..*self }
    }
}

pub type Hook<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// For `max` or `min`, the problem with its k found, which may take long.
pub fn resolved(
    counter: &crate::Counter,
    problem: &crate::Problem,
    options: &WatchArgs,
) -> Result<Option<crate::Problem>> {
    let is_for_k = matches!(problem.queens(), crate::Queens::Max | crate::Queens::Min);
    let resolve = || watched("search for k", options, |hook| counter.resolve_with(problem, hook));
    is_for_k.then(resolve).transpose()
}

/// Gives `run` the hook that it needs, and words its failure if it was stopped.
pub fn watched<T>(
    activity: &'static str,
    options: &WatchArgs,
    run: impl FnOnce(Hook) -> crate::Result<T>,
) -> Result<T> {
    let shares_terminal = options.is_printing && stdout().is_terminal();
    let mut bar = Some(Bar::new(activity, options.progress, shares_terminal));
    let (mut stop, mut noted, mut deferral) = (None, None, None);
    let outcome = run(&mut |progress| {
        // Before this first call the run has only read its checkpoint, and has nothing to save.
        deferral.get_or_insert_with(|| Deferral::begin(options.is_printing));
        let Some(shown) = &mut bar else { return ControlFlow::Break(()) };
        if let Some(words) = progress.note().filter(|&words| noted.replace(words) != Some(words)) {
            note(words);
        }
        shown.show(progress);
        let Some((code, words)) = cause(progress.fraction() == 1.0) else {
            return ControlFlow::Continue(());
        };
        let message = format!("{words} at {} of the {activity}", percent(progress.fraction()));
        (bar, stop) = (None, Some(Failure::with_code(code, message)));
        ControlFlow::Break(())
    });
    drop(deferral);

    // A signal may also have come after the hook's last call.
    let stop = stop.or_else(|| cause(true).map(|(code, words)| Failure::with_code(code, words)));
    match (outcome, stop) {
        (Err(error), _) if error.kind() == ErrorKind::Write => Err(error.into()),
        (_, Some(stop)) => Err(stop),
        (outcome, None) => Ok(outcome?),
    }
}
