//! Holds a file for one run, and adds lines to it.

use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::time::{Duration, Instant};

use super::journal::{Journal, Transcript};
use super::lines::decoded;
use super::lock::Lock;
use super::log::{Log, unwritable};
use super::reader::End;
use super::seal::Seal;
use super::{Header, Reader};
use crate::engine::Ledger;
use crate::error::{Error, Result};
use crate::simd::Kernel;

/// Written lines outlive the process at once, and a power cut after at most this long.
const SYNC_EVERY: Duration = Duration::from_secs(3);

pub(crate) struct Writer {
    log: Log,
    _lock: Lock,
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
    /// It changes no file that is not for this `header`, and writes one in another encoding anew.
    pub fn open(path: &Path, header: &Header, kernel: Kernel, ledger: &mut Ledger) -> Result<Self> {
        let mut log = Log::open(path)?;
        let _lock = Lock::take(log.file(), path)?;
        // A new file is read back, since a run that has no lock may have got its own in first.
        let End { offset, mid_line, seal } = loop {
            let mut reader = Reader::new(log.adopt(), path)?;
            let Some(stored) = reader.header()? else {
                start(&mut log, path, header)?;
                continue;
            };
            stored.expect_units(header, path)?;
            stored.expect_shard(header.shard, path)?;
            ledger.add_file(&mut reader, &stored)?;
            break reader.end();
        };
        recode(&mut log, offset).map_err(|why| unwritable(path, why))?;
        log.truncate(offset)?;
        let preface = if mid_line { "\n" } else { "" }.to_owned() + &seal.run_line(kernel);
        let (unsynced_since, can_sync, failure) = (None, true, None);
        Ok(Self { log, _lock, seal, preface, unsynced_since, can_sync, failure })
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
            self.log.append(text.as_bytes())?;
            self.unsynced_since.get_or_insert_with(Instant::now);
        }
        if self.unsynced_since.take_if(|since| since.elapsed() >= sync_after).is_some() {
            self.can_sync &= self.log.sync()?;
        }
        Ok(())
    }
}

impl Journal for Writer {
    fn seal(&self) -> Seal {
        self.seal
    }

    fn append(&mut self, lines: &str) -> Result<()> {
        self.unless_failed(|writer| writer.write(lines, SYNC_EVERY))
    }

    fn close(&mut self, lines: &str) -> Result<()> {
        self.unless_failed(|writer| {
            writer.write(lines, Duration::ZERO).and_then(|()| writer.log.check())
        })
    }

    fn note(&self) -> Option<&'static str> {
        let note = "the checkpoint's file system has no fsync, so a power cut may lose more work";
        (!self.can_sync).then_some(note)
    }
}

/// If the file starts with a byte order mark, replaces it by the first `len` bytes of its text.
fn recode(log: &mut Log, len: u64) -> io::Result<()> {
    let mut first = [0];
    log.file().rewind().and_then(|()| log.file().read_exact(&mut first))?;
    if !first.is_ascii() {
        let text = decoded(log.adopt()?).take(len);
        log.replace(text).and_then(|()| log.adopt())?;
    }
    Ok(())
}

fn start(log: &mut Log, path: &Path, header: &Header) -> Result<()> {
    let text = Transcript::new(header.lines()).text;
    log.check()?;
    match log.replace(text.as_bytes()) {
        // The file is all that may be written, as when it alone is mounted in a container.
        Err(why) if matches!(why.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy) => {
            log.truncate(0).and_then(|()| log.append(text.as_bytes()))
        }
        replaced => replaced.map_err(|why| unwritable(path, why)),
    }
}
