//! Runs any method's units: threads, limits, progress, checkpoint files and shards.

mod checkpoint;
mod ledger;
mod limits;
mod machine;
mod progress;
mod queue;
mod run;
mod shard;
mod threads;

pub(crate) use checkpoint::{Cut, Header, Reader, Writer};
pub(crate) use ledger::Ledger;
pub(crate) use limits::{Limits, check_time};
pub use progress::Progress;
pub(crate) use progress::{Watch, fraction};
pub(crate) use run::Run;
pub use shard::Shard;
pub(crate) use shard::deal;
pub(crate) use threads::{stopped, supervise};
