//! What a job's workers share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Stopped;

/// Made by the first worker that asks, while the others wait; or by the next, if that is stopped.
pub(crate) struct Shared<T>(Mutex<Option<Arc<Vec<T>>>>);

impl<T> Shared<T> {
    pub fn new() -> Self {
        Self(Mutex::new(None))
    }

    pub fn get(
        &self,
        make: impl FnOnce() -> Result<Vec<T>, Stopped>,
    ) -> Result<Arc<Vec<T>>, Stopped> {
        let mut made = lock(&self.0);
        match &*made {
            Some(table) => Ok(Arc::clone(table)),
            None => Ok(Arc::clone(made.insert(Arc::new(make()?)))),
        }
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
