//! The formula method.

mod fraction;
mod polynomial;
mod stored;
mod text;

pub use stored::Formula;

use super::{Job, Task, Unfit};

pub(crate) fn job(_task: &Task) -> Result<Box<dyn Job>, Unfit> {
    Err(Unfit("is not built yet".into()))
}
