//! The public way to count: a [`Counter`] makes a [`Plan`], which runs on the engine.

mod audit;
mod counter;
mod derive;
mod half_turn;
mod lengths;
mod plan;
mod recount;
mod saved;
mod tally;
mod work;

pub use audit::{Audit, Auditor, Dispute};
pub use counter::Counter;
pub use lengths::Lengths;
pub use plan::Plan;
pub use recount::Recount;
pub use tally::Tally;
