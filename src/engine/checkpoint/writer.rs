//! Holds a file for one run, and adds lines to it.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use super::lock::Lock;
use super::log::Log;
use super::reader::End;
use super::seal::Seal;
use super::{Header, Reader};
use crate::encoding::Encoding;
use crate::engine::Ledger;
use crate::error::{Error, Result};
use crate::simd::Kernel;

/// Written lines outlive the process at once, and a power cut after at most this long.
const SYNC_EVERY: Duration = Duration::from_secs(3);

pub(crate) struct Writer {
    log: Log,
    _lock: Lock,
    encoding: Encoding,
    seal: Seal,
    /// What goes before this run's first record. A run that finishes no unit adds nothing.
    preface: String,
    unsynced_since: Option<Instant>,
    can_sync: bool,
    /// Nothing may follow a failed write, or its torn line would no longer be the last.
    failure: Option<Error>,
}

impl Writer {
    /// Locks the file, starts it with `header` if it holds no work, and adds its units to `ledger`.
    /// It changes no file that is not for this `header`.
    pub fn open(path: &Path, header: &Header, kernel: Kernel, ledger: &mut Ledger) -> Result<Self> {
        let mut log = Log::open(path)?;
        let _lock = Lock::take(log.file(), path)?;
        // A new header is read back, since a run that has no lock may have got its own in first.
        let (mut reader, stored) = loop {
            let mut reader = Reader::new(log.adopt(), path)?;
            match reader.header()? {
                Some(stored) => break (reader, stored),
                None => start(&mut log, path, header)?,
            }
        };
        stored.expect_units(header, path)?;
        stored.expect_shard(header.shard, path)?;
        ledger.add_file(&mut reader, &stored)?;
        let End { offset, mid_line, encoding, seal } = reader.end();
        log.truncate(offset)?;
        let run = seal.line(&format!("run {} {kernel}", env!("CARGO_PKG_VERSION")));
        let preface = if mid_line { format!("\n{run}") } else { run };
        let (unsynced_since, can_sync, failure) = (None, true, None);
        Ok(Self { log, _lock, encoding, seal, preface, unsynced_since, can_sync, failure })
    }

    /// It makes the lines that [`Writer::append`] takes.
    pub fn seal(&self) -> Seal {
        self.seal
    }

    /// What the user should know of the file.
    pub fn note(&self) -> Option<&'static str> {
        let note = "the checkpoint's file system has no fsync, so a power cut may lose more work";
        (!self.can_sync).then_some(note)
    }

    pub fn append(&mut self, lines: &str) -> Result<()> {
        self.unless_failed(|writer| writer.write(lines, SYNC_EVERY))
    }

    /// The last lines. It succeeds only if all that this run wrote is still there.
    pub fn close(&mut self, lines: &str) -> Result<()> {
        self.unless_failed(|writer| {
            writer.write(lines, Duration::ZERO).and_then(|()| writer.log.check())
        })
    }

    fn unless_failed(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.failure.is_none() {
            self.failure = step(self).err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn write(&mut self, lines: &str, sync_after: Duration) -> Result<()> {
        if !lines.is_empty() {
            let text = std::mem::take(&mut self.preface) + lines;
            self.log.append(&self.encoding.encode(&text))?;
            self.unsynced_since.get_or_insert_with(Instant::now);
        }
        if self.unsynced_since.take_if(|since| since.elapsed() >= sync_after).is_some() {
            self.can_sync &= self.log.sync()?;
        }
        Ok(())
    }
}

fn start(log: &mut Log, path: &Path, header: &Header) -> Result<()> {
    let (mut text, mut seal) = (String::new(), Seal::default());
    for line in header.lines() {
        text += &seal.line(&line);
        seal = seal.after(&line);
    }
    log.truncate(0)?;
    log.append(text.as_bytes())?;
    // A new name outlives a power cut once its folder is synced, where the system allows that.
    let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}
