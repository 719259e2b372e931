//! Arguments that several commands share.

mod board;
mod counter;
mod file;
mod number;
mod problem;
mod square;

#[allow(unused_imports)]
pub use counter::{CounterArgs, LimitArgs};
pub use file::*;
pub use number::number;
pub use problem::*;
