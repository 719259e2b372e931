//! How work is asked to end early.

use std::sync::atomic::{AtomicBool, Ordering};

/// A request that workers give up their units.
#[derive(Debug, Default)]
pub(crate) struct Stop(AtomicBool);

/// A unit was given up; nothing of it counts.
#[derive(Debug)]
pub(crate) struct Stopped;

impl Stop {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.0.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}
