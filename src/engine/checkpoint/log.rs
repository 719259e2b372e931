//! A file that we append to only while it is as we left it.
//!
//! Locks do not stop `rm`, `cp` or an editor, and some file systems have none. So before each
//! write we look: the path must still lead to our file, and that must end where and how we ended
//! it. Two runs without locks thus notice each other, and the one that looks later stops.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::lock::{beside, held};
use crate::error::{Error, ErrorKind, Result};

/// This much of the file's end is remembered. It holds a checksum, which ties it to the header.
const TAIL_BYTES: u64 = 64;

pub(super) struct Log {
    path: PathBuf,
    file: Handle,
    len: u64,
    tail: Vec<u8>,
}

impl Log {
    /// Makes the file if there is none, and changes none that there is.
    pub fn open(path: &Path) -> Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(unwritable(path, "it is not a plain file"));
        }
        let file = File::options().read(true).append(true).create(true).open(path);
        let file = file.and_then(Handle::from_file).map_err(|why| unwritable(path, why))?;
        Ok(Self { path: path.to_owned(), file, len: 0, tail: Vec::new() })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Takes the file as it now is for ours, and gives a handle to read it from the start.
    pub fn adopt(&mut self) -> io::Result<File> {
        self.move_end(self.file().metadata()?.len())?;
        self.file().rewind()?;
        self.file().try_clone()
    }

    /// Puts a new file with these contents in its place, whole or not at all. Call `adopt` next.
    pub fn replace(&mut self, mut contents: impl Read) -> io::Result<()> {
        let (path, draft) = (fs::canonicalize(&self.path)?, beside(&self.path, "new"));
        let _ = fs::remove_file(&draft);
        let mut file = File::create_new(&draft)?;
        let _ = file.set_permissions(self.file().metadata()?.permissions());
        let replaced = io::copy(&mut contents, &mut file)
            .and_then(|_| {
                file.sync_data().or_else(|why| is_unsupported(&why).then_some(()).ok_or(why))
            })
            .and_then(|()| fs::rename(&draft, &path));
        replaced.inspect_err(|_| drop(fs::remove_file(&draft)))?;
        // A new name outlives a power cut once its folder is synced, where the system allows that.
        let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
        self.file = Handle::from_file(File::options().read(true).append(true).open(path)?)?;
        Ok(())
    }

    /// Cuts the file down to `len` bytes.
    pub fn truncate(&mut self, len: u64) -> Result<()> {
        if len >= self.len {
            return Ok(());
        }
        self.check()?;
        // Windows lets no handle that appends do this.
        let cut = File::options().write(true).open(&self.path).and_then(|file| file.set_len(len));
        cut.and_then(|()| self.move_end(len)).map_err(|why| unwritable(&self.path, why))
    }

    /// One write, which the system does not mix with another run's.
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.check_contents()?;
        let written = self.file().write_all(bytes);
        written.map_err(|why| unwritable(&self.path, why))?;
        self.len += bytes.len() as u64;
        self.tail.extend(bytes);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES as usize));
        // This comes last, so that a rescued copy has these bytes too.
        self.check_path()
    }

    /// Flushes to the disk. `false` if the file system cannot do that.
    pub fn sync(&self) -> Result<bool> {
        match self.file().sync_data() {
            Ok(()) => Ok(true),
            Err(why) if is_unsupported(&why) => Ok(false),
            Err(why) => Err(unwritable(&self.path, why)),
        }
    }

    /// Fails unless the file is as we left it.
    pub fn check(&self) -> Result<()> {
        self.check_contents().and_then(|()| self.check_path())
    }

    fn check_contents(&self) -> Result<()> {
        if self.tail_before(self.len).ok().as_ref() != Some(&self.tail) {
            return Err(unwritable(&self.path, "something else has overwritten it"));
        }
        match self.file().metadata() {
            Ok(metadata) if metadata.len() > self.len => Err(held(&self.path)),
            _ => Ok(()),
        }
    }

    fn check_path(&self) -> Result<()> {
        // Opening anything but a plain file, such as a pipe, could block.
        if self.path.is_file() && Handle::from_path(&self.path).is_ok_and(|h| h == self.file) {
            return Ok(());
        }
        let saved = self.rescue().map(|copy| format!("; its units are now in {}", copy.display()));
        let why = format!("it was deleted or replaced{}", saved.unwrap_or_default());
        Err(unwritable(&self.path, why))
    }

    /// Copies our file, which is still open, to its path or else to a free name beside it.
    fn rescue(&self) -> Option<PathBuf> {
        let mut path = self.path.clone();
        if path.symlink_metadata().is_ok() {
            path.as_mut_os_string().push(format!(".rescued-{}", std::process::id()));
        }
        self.file().rewind().ok()?;
        io::copy(&mut self.file(), &mut File::create_new(&path).ok()?).ok()?;
        Some(path)
    }

    fn move_end(&mut self, len: u64) -> io::Result<()> {
        (self.len, self.tail) = (len, self.tail_before(len)?);
        Ok(())
    }

    fn tail_before(&self, end: u64) -> io::Result<Vec<u8>> {
        let mut tail = vec![0; end.min(TAIL_BYTES) as usize];
        self.file().seek(SeekFrom::Start(end - tail.len() as u64))?;
        self.file().read_exact(&mut tail)?;
        Ok(tail)
    }
}

/// Systems have several ways to say so. SMB under macOS has one that Rust does not sort.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}

pub(super) fn unwritable(path: &Path, why: impl Display) -> Error {
    Error::new(ErrorKind::Write, format!("cannot write {}: {why}", path.display()))
}
