//! The patterns method.

use super::{Job, Task, Unfit};

pub(crate) fn job(_task: &Task) -> Result<Box<dyn Job>, Unfit> {
    Err(Unfit("is not built yet".into()))
}

/// The most queens that patterns are made for.
pub(crate) const MAX_QUEENS: usize = 7;
