//! The checkpoint file, as `docs/checkpoint-format.md` defines it.
//!
//! A file only ever grows, by whole lines that each end in a checksum. So a crash can spoil
//! nothing but the last line, and that one is told from other damage by its missing checksum.

mod header;
mod lines;
mod reader;
mod record;
mod seal;
mod writer;

pub(super) use header::Header;
pub(super) use reader::Reader;
pub(super) use record::Record;
pub(super) use writer::Writer;
