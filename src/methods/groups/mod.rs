//! The groups method: independent groups of squares, whose counts multiply.

use crate::job::{Job, Task, Unfit};

pub(super) fn job(_: &Task) -> Result<Box<dyn Job>, Unfit> {
    Err(Unfit("takes no board yet".into()))
}
