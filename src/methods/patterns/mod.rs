//! The patterns method.

use super::{Job, Task, Unfit};

pub(crate) fn job(_task: &Task) -> Result<Box<dyn Job>, Unfit> {
    Err(Unfit("is not built yet".into()))
}
