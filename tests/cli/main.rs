//! The command line, as scripts depend on it.

#[path = "../common/mod.rs"]
mod common;
#[path = "../fixtures/mod.rs"]
mod fixtures;
#[path = "../oracle/mod.rs"]
mod oracle;

mod about;
mod advice;
mod boards;
mod contest;
mod counting;
mod list_and_check;
mod maximal;
mod pictures;
mod queries;
mod streams;
mod variants;
mod verify;
