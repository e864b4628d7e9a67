//! One writer at a time. The system lifts a lock when its process ends, however it ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::error::FileError;
use super::paths::companions;

/// Locks a file that is added to, until it is closed.
pub fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another process is writing to it")),
        // Some file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}

/// The lock of a file that is replaced at each write, and so cannot hold one. It is on a hidden file beside it.
pub struct Guard {
    path: PathBuf,
    _file: Handle,
}

impl Guard {
    pub fn take(guarded: &Path) -> Result<Guard, FileError> {
        let take = || {
            let (folder, prefix) = companions(guarded)?;
            let path = folder.join(prefix + "lock");
            loop {
                let file = File::options().append(true).create(true).open(&path)?;
                lock(&file)?;
                let file = Handle::from_file(file)?;
                // The last holder may have removed it between the opening and the locking.
                if Handle::from_path(&path).is_ok_and(|now| now == file) {
                    return io::Result::Ok(Guard { path, _file: file });
                }
            }
        };
        take().map_err(|error| FileError::new("write", guarded, error))
    }

    /// The folder that the guarded file is really in.
    pub fn folder(&self) -> &Path {
        self.path.parent().expect("the path was joined to a folder")
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
