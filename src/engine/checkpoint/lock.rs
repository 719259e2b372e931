//! Keeps a second run off a checkpoint.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// A lock on an empty, hidden file beside the checkpoint. On Windows and SMB, a lock on the
/// checkpoint itself would keep readers out too. The system frees it when the process ends.
pub(super) struct Lock(Option<(File, PathBuf)>);

impl Lock {
    /// Fails only if another run holds it. Where there are no locks, as on some cluster file
    /// systems, the [log](super::log) still keeps two runs from doing damage.
    pub fn take(checkpoint: &File, path: &Path) -> Result<Self> {
        let lock_path = beside(path, "lock");
        let file = File::options().write(true).create(true).truncate(false).open(&lock_path).ok();
        let is_held = |file: &File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        if file.as_ref().is_some_and(is_held) {
            return Err(held(path));
        }
        let lock = Self(file.map(|file| (file, lock_path)));
        // Runs that write format 1 lock the checkpoint itself.
        if is_held(checkpoint) {
            return Err(held(path));
        }
        let _ = checkpoint.unlock();
        Ok(lock)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let Some((file, path)) = &self.0 else { return };
        if file.metadata().is_ok_and(|metadata| metadata.len() == 0) {
            let _ = fs::remove_file(path);
        }
        // A child process that is just being started shares the lock, so closing may not free it.
        let _ = file.unlock();
    }
}

/// The hidden file `.NAME.queencount-KIND`, beside the real file that `path` leads to.
pub(super) fn beside(path: &Path, kind: &str) -> PathBuf {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let name = path.file_name().unwrap_or_default();
    path.with_file_name(OsString::from_iter([
        ".".as_ref(),
        name,
        ".queencount-".as_ref(),
        kind.as_ref(),
    ]))
}

pub(super) fn held(path: &Path) -> Error {
    Error::input(format!("{} is held by a run that is still going", path.display()))
}
