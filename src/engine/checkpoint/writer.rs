//! Holds a file for one run, and adds lines to it.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::reader::End;
use super::seal::Seal;
use super::{Header, Reader};
use crate::encoding::Encoding;
use crate::engine::Ledger;
use crate::error::{Error, ErrorKind, Result};
use crate::simd::Kernel;

/// Written lines outlive the process at once, and a power cut after at most this long.
const SYNC_EVERY: Duration = Duration::from_secs(3);

pub(crate) struct Writer {
    path: PathBuf,
    file: File,
    encoding: Encoding,
    seal: Seal,
    /// What goes before this run's first record. A run that finishes no unit adds nothing.
    preface: String,
    unsynced_since: Option<Instant>,
    /// Nothing may follow a failed write, or its torn line would no longer be the last.
    failure: Option<Error>,
}

impl Writer {
    /// Locks the file, and either starts it with `header` or adds its units to `ledger`.
    /// It changes nothing unless the file fits `header`.
    pub fn open(path: &Path, header: &Header, kernel: Kernel, ledger: &mut Ledger) -> Result<Self> {
        let file = lock(path)?;
        let mut reader = Reader::new(file.try_clone(), path)?;
        let end = match reader.header()? {
            Some(stored) => {
                stored.expect_units(header, path)?;
                stored.expect_shard(header.shard, path)?;
                ledger.add_file(&mut reader, &stored)?;
                let end = reader.end();
                file.set_len(end.offset).map(|()| end)
            }
            None => start(&file, path, header),
        };
        let End { mid_line, encoding, seal, .. } = end.map_err(|why| unwritable(path, &why))?;
        let run = seal.line(&format!("run {} {kernel}", env!("CARGO_PKG_VERSION")));
        let preface = if mid_line { format!("\n{run}") } else { run };
        let path = path.to_owned();
        Ok(Self { path, file, encoding, seal, preface, unsynced_since: None, failure: None })
    }

    /// It makes the lines that [`Writer::append`] takes.
    pub fn seal(&self) -> Seal {
        self.seal
    }

    pub fn append(&mut self, lines: &str) -> Result<()> {
        self.save(lines, SYNC_EVERY)
    }

    pub fn close(mut self, lines: &str) -> Result<()> {
        self.save(lines, Duration::ZERO)
    }

    fn save(&mut self, lines: &str, sync_after: Duration) -> Result<()> {
        if self.failure.is_none() {
            let written = self.write(lines, sync_after);
            self.failure = written.err().map(|why| unwritable(&self.path, &why));
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn write(&mut self, lines: &str, sync_after: Duration) -> io::Result<()> {
        if !lines.is_empty() {
            let text = std::mem::take(&mut self.preface) + lines;
            self.file.write_all(&self.encoding.encode(&text))?;
            self.unsynced_since.get_or_insert_with(Instant::now);
        }
        match self.unsynced_since.take_if(|since| since.elapsed() >= sync_after) {
            Some(_) => self.file.sync_data(),
            None => Ok(()),
        }
    }
}

impl Drop for Writer {
    /// A child process that is just being started shares the lock, so closing may not free it.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

/// The system frees the lock when the process ends, so a killed run leaves none behind.
fn lock(path: &Path) -> Result<File> {
    if path.exists() && !path.is_file() {
        return Err(unwritable(path, &io::Error::other("it is not a plain file")));
    }
    let file = File::options().read(true).append(true).create(true).open(path);
    let file = file.map_err(|why| unwritable(path, &why))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(Error::input(format!("{} is held by a run that is still going", path.display())))
        }
        // Some cluster file systems have no locks. Two runs then repeat units, which count once.
        Err(TryLockError::Error(_)) | Ok(()) => Ok(file),
    }
}

fn start(mut file: &File, path: &Path, header: &Header) -> io::Result<End> {
    let (mut text, mut seal) = (String::new(), Seal::default());
    for line in header.lines() {
        text += &seal.line(&line);
        seal = seal.after(&line);
    }
    file.set_len(0)?;
    file.write_all(text.as_bytes())?;
    // A new name outlives a power cut once its folder is synced, where the system allows that.
    let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(End { seal, ..End::default() })
}

fn unwritable(path: &Path, why: &io::Error) -> Error {
    Error::new(ErrorKind::Write, format!("cannot write {}: {why}", path.display()))
}
