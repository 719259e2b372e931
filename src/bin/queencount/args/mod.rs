//! Arguments that several commands share.

mod board;
mod counter;
mod number;
mod problem;
mod square;

pub use counter::CounterArgs;
pub use problem::{ProblemArgs, Scope};
