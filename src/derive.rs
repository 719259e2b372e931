//! Derives a formula afresh: the one place where the formula method meets the runner.

use crate::error::{Error, Result};
use crate::methods::formula::Formula;

impl Formula {
    /// Works out the formula for `k` queens afresh, on at most `threads` threads.
    pub fn derive(_k: u64, _threads: usize) -> Result<Self> {
        Err(Error::out_of_reach("derivation is not built yet"))
    }
}
