//! The public way to count: a [`Counter`] makes a [`Plan`], which runs on the engine.

mod counter;
mod derive;
pub(crate) mod lengths;
mod plan;
mod recount;
mod tally;
mod work;

pub use counter::Counter;
pub use plan::Plan;
pub use recount::Recount;
pub use tally::Tally;
