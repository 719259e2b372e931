//! Derives a formula afresh: the formula method's job, on the runner's threads.

use crate::error::Result;
use crate::kernel::Kernel;
use crate::methods::formula::{Derivation, Formula};
use crate::run::run_job;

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
        let derivation = Derivation::new(k)?;
        derivation.formula(run_job(&derivation, Kernel::fastest(), threads)?)
    }
}
