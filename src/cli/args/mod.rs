//! Arguments that several commands share.

mod board;
mod counter;
mod file;
mod number;
mod problem;
mod queens;
mod question;
mod seed;
mod square;

pub use board::{BoardArg, Varying};
pub use counter::{CounterArgs, LimitArgs};
pub use file::{Input, ReadArgs};
pub use number::number;
pub use problem::{Many, ONE_BOARD, ProblemArgs, Scope, UniqueArgs, VariantArgs};
pub use question::{Label, Question};
pub use seed::SeedArgs;
