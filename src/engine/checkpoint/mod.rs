//! The checkpoint file, as `docs/reference/checkpoint-format.md` defines it.
//!
//! A file only ever grows, by whole lines that each end in a checksum. So a crash can spoil
//! nothing but the last line, and that one is told from other damage by its missing checksum.

mod fields;
mod header;
mod journal;
mod lines;
mod lock;
mod log;
mod reader;
mod record;
mod seal;
mod variant;
mod writer;

pub(crate) use header::{Cut, Header};
pub(crate) use journal::{Journal, Transcript};
pub(crate) use reader::Reader;
pub(crate) use record::Record;
pub(crate) use seal::Seal;
pub(crate) use writer::Writer;
