//! Runs all long work: threads, limits, progress, checkpoint files and shards.

mod checkpoint;
mod clock;
mod control;
mod ledger;
mod limits;
mod machine;
mod progress;
mod queue;
mod run;
mod runner;
mod shard;

pub(crate) use checkpoint::{Cut, Header, Journal, Reader, Transcript, Writer};
pub(crate) use clock::Clock;
pub(crate) use control::{Control, Ticker};
pub(crate) use ledger::Ledger;
pub(crate) use limits::{Allotment, check_time, check_wait};
pub use progress::Progress;
pub(crate) use progress::{Watch, fraction};
pub(crate) use run::{Run, Show};
pub(crate) use runner::Runner;
pub use shard::Shard;
pub(crate) use shard::deal;
