//! Arguments that several commands share.

mod board;
mod counter;
mod file;
mod number;
mod problem;
mod square;

pub use counter::CounterArgs;
pub use file::{Input, StarArgs};
pub use number::number;
pub use problem::{ProblemArgs, Scope, UniqueArgs};
