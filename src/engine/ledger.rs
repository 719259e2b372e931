//! The finished units of one job, each added once.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::checkpoint::{Header, Reader, Record};
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Subtotals, Units, add_up};

pub(crate) struct Ledger {
    pub sums: Subtotals,
    pub done: Vec<bool>,
    pub time: Duration,
    /// A digest stands for a stored unit's subtotals, which can be too many to keep.
    stored: FxHashMap<usize, Stored>,
    digests: RandomState,
    files: Vec<PathBuf>,
}

struct Stored {
    digest: u64,
    file: usize,
    line: u64,
}

impl Ledger {
    pub fn new(job: &dyn Units) -> Self {
        Self {
            sums: vec![BigInt::ZERO; job.width()],
            done: vec![false; job.units()],
            time: Duration::ZERO,
            stored: FxHashMap::default(),
            digests: RandomState::new(),
            files: Vec::new(),
        }
    }

    pub fn add(&mut self, record: &Record) {
        assert!(!std::mem::replace(&mut self.done[record.unit], true), "a unit came twice");
        add_up(&mut self.sums, &record.subtotals);
        self.time = self.time.saturating_add(record.time);
    }

    /// Adds a file's units, whose `header` fits the job. A repeated unit must agree.
    pub fn add_file(&mut self, reader: &mut Reader, header: &Header) -> Result<()> {
        let file = self.files.len();
        self.files.push(reader.path().to_owned());
        while let Some(record) = reader.record(header)? {
            let (digest, line) = (self.digests.hash_one(&record.subtotals), reader.line());
            match self.stored.get(&record.unit) {
                None => {
                    self.stored.insert(record.unit, Stored { digest, file, line });
                    self.add(&record);
                }
                Some(earlier) if earlier.digest == digest => {}
                Some(earlier) => {
                    let [here, there] = [file, earlier.file].map(|file| self.files[file].display());
                    let message = format!(
                        "{there}, line {}, and {here}, line {line}, disagree on unit {}",
                        earlier.line, record.unit
                    );
                    return Err(Error::new(ErrorKind::Mismatch, message));
                }
            }
        }
        Ok(())
    }
}
