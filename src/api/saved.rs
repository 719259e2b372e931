//! Reads checkpoints back, with no problem given: the files name their own.

use std::path::{Path, PathBuf};

use super::work::{Choice, Work};
use super::{Counter, Plan};
use crate::engine::{Control, Header, Ledger, Reader};
use crate::error::{Error, ErrorKind, Result};

/// The units that some checkpoints hold.
pub(super) struct Saved {
    pub work: Work,
    /// The largest number of shards that a file names.
    pub shards: usize,
    pub ledger: Ledger,
}

impl Saved {
    pub fn merge<'a>(readers: impl Iterator<Item = Result<Reader<'a>>>) -> Result<Self> {
        let mut merged: Option<(Header, Work, Ledger)> = None;
        let mut shards = 1;
        for reader in readers {
            let mut reader = reader?;
            let Some(stored) = reader.header()? else { continue };
            let (header, _, ledger) = match &mut merged {
                Some(merged) => merged,
                None => merged.insert(start(&stored, reader.path())?),
            };
            stored.expect_units(header, reader.path())?;
            ledger.add_file(&mut reader, &stored)?;
            shards = shards.max(stored.shard.of());
        }
        let (_, work, ledger) = merged.ok_or_else(nothing_saved)?;
        Ok(Self { work, shards, ledger })
    }
}

impl Counter {
    /// The plan of the first of these checkpoints that is begun, by the file's own scheme.
    pub(super) fn plan_saved(&self, files: &[PathBuf]) -> Result<Plan> {
        let mut counter = self.clone();
        counter.choice = Choice::default();
        for file in files {
            if let Some(stored) = Reader::open(file)?.header()? {
                return counter.plan_shard(&stored.problem, stored.shard, file);
            }
        }
        Err(nothing_saved())
    }
}

fn nothing_saved() -> Error {
    Error::new(ErrorKind::Incomplete, "no file holds any work yet")
}

/// The units that this release makes of a file's problem and scheme, with nothing done.
fn start(stored: &Header, path: &Path) -> Result<(Header, Work, Ledger)> {
    let work = Work::new(&stored.problem, Choice::of(stored), Control::default())
        .map_err(|why| Error::input(format!("{}: {why}", path.display())))?;
    let ledger = Ledger::new(&work.jobs());
    Ok((work.header(stored.shard), work, ledger))
}
