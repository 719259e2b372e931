//! How far a run has come, and how long the rest will take.

use std::ops::ControlFlow;
use std::time::Duration;

/// The caller's hook: it is shown the progress, and breaks to stop the work.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// How far a run has come. [`Plan::run_with`](crate::Plan::run_with) shows it to its hook.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    fraction: f64,
    time_left: Option<Duration>,
    note: Option<&'static str>,
}

impl Progress {
    pub(crate) const FINISHED: Self =
        Self { fraction: 1.0, time_left: Some(Duration::ZERO), note: None };

    /// For unfinished work that goes at an even pace, and is this far after this long.
    pub(crate) fn evenly(fraction: f64, elapsed: Duration) -> Self {
        let time_left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 / fraction - 1.0));
        Self { fraction: fraction.min(1.0_f64.next_down()), time_left: time_left.ok(), note: None }
    }

    pub(super) fn with_note(self, note: Option<&'static str>) -> Self {
        Self { note, ..self }
    }

    /// The share of the work that is done, by its estimated cost and with earlier runs included.
    /// It never falls, and ends at exactly 1.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// The time left at this run's pace, once it has done enough to tell the pace by.
    pub fn time_left(&self) -> Option<Duration> {
        self.time_left
    }

    /// Something that the user should know, though the run goes on.
    pub fn note(&self) -> Option<&'static str> {
        self.note
    }
}

/// `done` of `total`, where all of nothing is all.
pub(crate) fn fraction(done: u64, total: u64) -> f64 {
    if done == total { 1.0 } else { (done as f64 / total as f64).min(1.0_f64.next_down()) }
}

/// Measures how much time a unit of weight takes.
pub(super) struct Pace {
    threads: usize,
    total: u64,
    left: u64,
    /// The most that was shown, since a unit that is given up takes its part back.
    shown: f64,
    /// Each thread's first unit, which also pays for the tables.
    cold: Spent,
    warm: Spent,
}

#[derive(Clone, Copy, Default)]
struct Spent {
    weight: u64,
    seconds: f64,
}

impl Pace {
    pub fn new(threads: usize, total: u64, left: u64) -> Self {
        let (cold, warm) = Default::default();
        Self { threads, total, left, shown: 0.0, cold, warm }
    }

    pub fn add(&mut self, weight: u64, time: Duration, first: bool) {
        let effort = if first { &mut self.cold } else { &mut self.warm };
        effort.weight += weight;
        effort.seconds += time.as_secs_f64();
        self.left -= weight;
    }

    /// The share of the weight that is finished.
    pub fn done(&self) -> f64 {
        fraction(self.total - self.left, self.total)
    }

    /// `begun` is the weight that the running units say they have done.
    pub fn progress(&mut self, begun: f64, elapsed: Duration) -> Progress {
        let running = if self.left == 0 { 0.0 } else { 0.999 * begun / self.total as f64 };
        let done = self.done();
        self.shown = self.shown.max(done).max((done + running).min(1.0_f64.next_down()));
        let by_running = || Progress::evenly(begun / self.left as f64, elapsed).time_left;
        Progress {
            fraction: self.shown,
            time_left: self.time_left(elapsed).or_else(by_running),
            note: None,
        }
    }

    fn time_left(&self, elapsed: Duration) -> Option<Duration> {
        let Self { cold, warm, .. } = *self;
        let finished = cold.seconds + warm.seconds;
        let seconds_a_weight = match (cold.weight, warm.weight) {
            _ if self.left == 0 => 0.0,
            (0, _) => return None,
            (cold, weight) if weight >= cold => warm.seconds / weight as f64,
            (cold, warm) => finished / (cold + warm) as f64,
        };
        // What the threads did not spend on finished units has gone into the running ones.
        let threads = self.threads as f64;
        let running = (elapsed.as_secs_f64() * threads - finished).max(0.0);
        let seconds = (self.left as f64 * seconds_a_weight - running) / threads;
        Duration::try_from_secs_f64(seconds.max(0.0)).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_left_leaves_out_the_set_up_and_credits_running_units() {
        let seconds = Duration::from_secs;
        let mut pace = Pace::new(2, 150, 100);
        assert_eq!(pace.time_left(seconds(9)), None);
        for (time, first) in [(60, true), (60, true), (10, false), (10, false)] {
            pace.add(10, seconds(time), first);
        }
        assert_eq!(pace.done(), 0.6);
        assert_eq!(pace.time_left(seconds(70)), Some(seconds(30)));
        assert_eq!(pace.time_left(seconds(75)), Some(seconds(25)));
    }
}
