//! Progress on standard error: a bar on a terminal, and lines for a log.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::Progress;
use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

use crate::cli::note::is_quiet;

const STEPS: u64 = 1000;

pub struct Bar {
    activity: &'static str,
    start: Instant,
    look: Look,
}

enum Look {
    Hidden,
    Drawn {
        after: Duration,
        bar: Option<ProgressBar>,
    },
    /// One for each whole percent, so that a log stays short however long the run.
    Lines {
        last: Option<u64>,
    },
}

impl Bar {
    /// Unless it `is_asked_for`, no bar is drawn between the lines of a run that `shares_terminal`.
    pub fn new(activity: &'static str, is_asked_for: bool, shares_terminal: bool) -> Self {
        let look = match (io::stderr().is_terminal(), is_asked_for) {
            _ if is_quiet() => Look::Hidden,
            (true, true) => Look::Drawn { after: Duration::ZERO, bar: None },
            (true, false) if shares_terminal => Look::Hidden,
            (true, false) => Look::Drawn { after: Duration::from_secs(1), bar: None },
            (false, true) => Look::Lines { last: None },
            (false, false) => Look::Hidden,
        };
        Self { activity, start: Instant::now(), look }
    }

    pub fn show(&mut self, progress: Progress) {
        let (elapsed, steps) = (self.start.elapsed(), steps(progress.fraction()));
        let words = || {
            let left = progress.time_left().map(|left| format!(", {} left", clock(left)));
            let done = percent(progress.fraction());
            format!("{} {done} after {}{}", self.activity, clock(elapsed), left.unwrap_or_default())
        };
        match &mut self.look {
            Look::Drawn { after, bar } if elapsed >= *after => {
                let bar = bar.get_or_insert_with(|| {
                    let style = ProgressStyle::with_template("{wide_bar} {msg:48}");
                    ProgressBar::new(STEPS).with_style(style.expect("the template is sound"))
                });
                bar.set_position(steps);
                bar.set_message(words());
            }
            Look::Lines { last } => {
                if last.replace(steps / 10) != Some(steps / 10) {
                    // Progress that nobody can read is no reason to stop counting.
                    let _ = writeln!(io::stderr(), "{}", words());
                }
            }
            Look::Drawn { .. } | Look::Hidden => {}
        }
    }
}

/// Rounded down, so that only a finished count shows 100%.
fn steps(fraction: f64) -> u64 {
    (fraction * STEPS as f64) as u64
}

pub fn percent(fraction: f64) -> String {
    match steps(fraction) {
        STEPS => "100%".to_owned(),
        steps => format!("{}.{}%", steps / 10, steps % 10),
    }
}

/// To the nearest second.
pub fn clock(time: Duration) -> FormattedDuration {
    FormattedDuration(time.saturating_add(Duration::from_millis(500)))
}
