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
}

/// Poison can be ignored, since the panic behind it ends the whole run.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
