//! The one place that starts threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::shared::lock;
use super::stop::Stopped;

/// Calls `aside` on each of up to `threads` new threads, and meanwhile `here`, which is told how
/// many the system let start. It returns once all have ended.
pub(crate) fn beside<T>(
    threads: usize,
    aside: impl Fn() + Sync,
    here: impl FnOnce(usize) -> T,
) -> T {
    if threads == 0 {
        return here(0);
    }
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, &aside).ok();
        here((0..threads).map_while(start).count())
    })
}

/// Starts a thread that its caller may leave behind, as it must where the work calls no hook and so
/// cannot be stopped.
#[cfg(feature = "cli")]
pub fn detachable<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> std::io::Result<thread::JoinHandle<T>> {
    thread::Builder::new().spawn(work)
}

/// Calls `work` for each item, on up to `threads` threads with this one among them. Items are begun
/// in order, and a thread whose item fails takes no more. A thread costs some 50 microseconds.
pub(crate) fn spread<T>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), Stopped> + Sync,
) -> Result<(), Stopped> {
    let (items, has_failed) = (Mutex::new(items), AtomicBool::new(false));
    let drain = || {
        let outcome = std::iter::from_fn(|| lock(&items).next()).try_for_each(&work);
        has_failed.fetch_or(outcome.is_err(), Relaxed);
    };
    beside(threads.saturating_sub(1), drain, |_| drain());
    if has_failed.into_inner() { Err(Stopped) } else { Ok(()) }
}
