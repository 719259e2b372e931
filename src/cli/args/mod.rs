//! Arguments that several commands share.

mod board;
mod checkpoint;
mod counter;
mod file;
mod number;
mod problem;
mod queens;
mod question;
mod seed;
mod target;

pub use board::Varying;
pub use checkpoint::checkpoint_file;
pub use counter::{CounterArgs, LimitArgs};
pub use file::Input;
pub use number::number;
pub use problem::{MaximalArg, ONE_BOARD, ProblemArgs, Scope, UniqueArgs, VariantArgs};
pub use question::{Label, Question};
pub use seed::SeedArgs;
pub use target::TargetArgs;
