//! The public way to count: a [`Counter`] makes a [`Plan`], which runs on the engine.

mod counter;
mod derive;
mod lengths;
mod plan;
mod recount;
mod tally;
mod work;

pub use counter::Counter;
pub use lengths::Lengths;
pub use plan::Plan;
pub use recount::Recount;
pub use tally::Tally;
