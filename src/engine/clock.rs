//! Where the time comes from.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Clock {
    System,
    /// The time since any fixed moment. A caller who brings it lends only its own thread.
    Callers(fn() -> Duration),
}

impl Default for Clock {
    /// Bare WebAssembly has neither threads nor a clock, so time stands still until one is brought.
    fn default() -> Self {
        let is_bare = cfg!(all(target_family = "wasm", target_os = "unknown"));
        if is_bare { Self::Callers(Duration::default) } else { Self::System }
    }
}

impl Clock {
    pub fn allows_threads(self) -> bool {
        matches!(self, Self::System)
    }

    pub fn start(self) -> Stopwatch {
        match self {
            Self::System => Stopwatch::System(Instant::now()),
            Self::Callers(now) => Stopwatch::Callers(now, now()),
        }
    }
}

/// A clock, and its time at the start.
#[derive(Clone, Copy)]
pub(crate) enum Stopwatch {
    System(Instant),
    Callers(fn() -> Duration, Duration),
}

impl Stopwatch {
    pub fn elapsed(self) -> Duration {
        match self {
            Self::System(start) => start.elapsed(),
            Self::Callers(now, start) => now().saturating_sub(start),
        }
    }
}
