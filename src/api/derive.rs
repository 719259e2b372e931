//! Derives a formula afresh, on the engine's threads.

use std::ops::ControlFlow;

use crate::engine::{Progress, Run};
use crate::error::Result;
use crate::methods::formula::{Derivation, Formula};
use crate::simd::Kernel;

impl Formula {
    /// Works out the formula for `k` queens afresh, on at most `threads` threads.
    ///
    /// It equals the [stored](Formula::stored) one. Seven queens take about a hundred times as
    /// long as six.
    ///
    /// ```
    /// use queencount::Formula;
    ///
    /// assert_eq!(Formula::derive(3, 1)?, Formula::stored(3)?);
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) for more than 7 queens.
    pub fn derive(k: u64, threads: usize) -> Result<Self> {
        Self::derive_with(k, threads, |_| ControlFlow::Continue(()))
    }

    /// As [`Formula::derive`], with `watch` as for [`Plan::run_with`](crate::Plan::run_with).
    ///
    /// # Errors
    ///
    /// Those of [`Formula::derive`], and [`Incomplete`](crate::ErrorKind::Incomplete) if `watch`
    /// broke.
    pub fn derive_with(
        k: u64,
        threads: usize,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        let derivation = Derivation::new(k)?;
        let run = Run { units: &derivation, kernel: Kernel::fastest(), threads: threads.max(1) };
        derivation.formula(run.sum(Some(&mut watch))?)
    }
}
