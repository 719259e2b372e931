//! The strip method: a transfer matrix along a thin board.

use crate::job::{Job, Task, Unfit};

pub(super) fn job(_: &Task) -> Result<Box<dyn Job>, Unfit> {
    Err(Unfit("takes no board yet".into()))
}
