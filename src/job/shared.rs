//! What a job's workers share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use once_cell::race::OnceBox;

use super::Stopped;

/// Made by the first worker that asks, while the others wait; or by the next, if that is stopped.
///
/// A forked child, as of Python's `multiprocessing`, inherits a held lock without the thread that
/// would free it. So there no worker waits. Whatever else outlives a run and is made on first use
/// is a [`OnceBox`] for the same reason: it never waits, where a `OnceLock` would.
pub(crate) struct Shared<T> {
    made: OnceBox<Arc<Vec<T>>>,
    turn: Mutex<()>,
    process: u32,
}

fn process() -> u32 {
    if cfg!(unix) { std::process::id() } else { 0 }
}

impl<T> Shared<T> {
    pub fn new() -> Self {
        Self { made: OnceBox::new(), turn: Mutex::new(()), process: process() }
    }

    pub fn get(
        &self,
        make: impl FnOnce() -> Result<Vec<T>, Stopped>,
    ) -> Result<Arc<Vec<T>>, Stopped> {
        let must_wait = self.made.get().is_none() && self.process == process();
        let _turn = must_wait.then(|| lock(&self.turn));
        self.made.get_or_try_init(|| Ok(Box::new(make()?.into()))).cloned()
    }

    /// Part i of n: every n-th item, from the i-th on.
    pub fn part(
        &self,
        (part, parts): (usize, usize),
        make: impl FnOnce() -> Result<Vec<T>, Stopped>,
    ) -> Result<impl Iterator<Item = T>, Stopped>
    where
        T: Copy,
    {
        let items = self.get(make)?;
        Ok((part..items.len()).step_by(parts).map(move |item| items[item]))
    }
}

/// Poison can be ignored, since the panic behind it ends the whole run.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forked_child_does_not_wait_for_its_parents_thread() {
        let inherited = Shared { process: process() ^ 1, ..Shared::new() };
        let _held = lock(&inherited.turn);
        assert_eq!(*inherited.get(|| Ok(vec![7])).unwrap(), [7]);
        assert_eq!(*inherited.get(|| Err(Stopped)).unwrap(), [7]);
    }
}
