//! A table that a job's workers share.

use std::sync::{Arc, Mutex, PoisonError};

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
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match &*made {
            Some(table) => Ok(Arc::clone(table)),
            None => Ok(Arc::clone(made.insert(Arc::new(make()?)))),
        }
    }
}
