//! How work is asked to end early.
//!
//! Work calls [`Stop::check`] often. Usually another thread keeps watch, and a check is one load.
//! Where there is no other thread, the checks themselves take a turn at the watch now and then.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::thread;

use scoped_tls_hkt::scoped_thread_local;

use crate::error::{Error, ErrorKind};

/// A turn at the watch. It breaks to stop the work, or says in how many checks the next is due.
type Poll<'a> = &'a mut (dyn FnMut() -> ControlFlow<(), NonZero<u8>> + 'a);

// A `Stop` is shared among threads, and the caller's hook cannot be, so it is kept here.
scoped_thread_local!(static mut POLL: for<'a> &'a mut (dyn FnMut() -> ControlFlow<(), NonZero<u8>> + 'a));

/// A request that workers give up their units. It holds [`GOING`], [`REQUESTED`], or else the
/// number of checks until the next poll.
#[derive(Debug, Default)]
pub(crate) struct Stop(AtomicU8);

const GOING: u8 = 0;
const REQUESTED: u8 = u8::MAX;

/// Work was given up; nothing of it counts.
#[derive(Debug)]
pub(crate) struct Stopped;

impl Stop {
    /// Calls `work`, which must keep to this thread, with a stop whose checks call `poll`.
    pub fn polling<T>(poll: Poll, work: impl FnOnce(&Self) -> T) -> T {
        POLL.set(poll, || work(&Self(AtomicU8::new(1))))
    }

    pub fn request(&self) {
        self.0.store(REQUESTED, Relaxed);
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.0.load(Relaxed) == GOING { Ok(()) } else { self.count_down(1) }
    }

    /// As [`Stop::check`], for checks that may be far apart: none of them skips its poll.
    pub fn check_now(&self) -> Result<(), Stopped> {
        self.count_down(u8::MAX)
    }

    #[cold]
    #[inline(never)]
    fn count_down(&self, checks: u8) -> Result<(), Stopped> {
        let left = match self.0.load(Relaxed) {
            GOING => return Ok(()),
            REQUESTED => return Err(Stopped),
            left if left > checks => left - checks,
            _ => POLL.with(|poll| poll()).continue_value().map_or(REQUESTED, NonZero::get),
        };
        self.0.store(left, Relaxed);
        if left == REQUESTED { Err(Stopped) } else { Ok(()) }
    }

    /// Requests the stop if this thread panics while the guard lives. A panic reaches the caller
    /// only once every thread has ended, which could otherwise be days later.
    pub fn on_panic(&self) -> impl Drop {
        struct Guard<'a>(&'a Stop);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                if thread::panicking() {
                    self.0.request();
                }
            }
        }
        Guard(self)
    }
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::new(ErrorKind::Incomplete, "the work was stopped before its end")
    }
}
