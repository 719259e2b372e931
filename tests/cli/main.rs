//! The command line, as scripts depend on it.

#[path = "../common/mod.rs"]
mod common;

mod about;
mod boards;
mod counting;
mod list_and_check;
mod pictures;
mod queries;
mod streams;
mod variants;
