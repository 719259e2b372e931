//! The readers: what was written reads back, however it was saved, and a fault is placed.

#[path = "../common/mod.rs"]
#[cfg(feature = "cli")]
mod common;
#[path = "../oracle/mod.rs"]
#[cfg(feature = "cli")]
mod oracle;

mod boards;
#[cfg(feature = "cli")]
mod check;
mod doubts;
mod faults;
mod notations;
#[cfg(feature = "cli")]
mod regions;
mod round_trip;
mod saving;
mod verdicts;
