//! One writer at a time. The system lifts a lock when its process ends, however it ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::error::FileError;
use super::paths::companions;

/// Locks a file until it is closed. On Windows it must be open for reading or writing, and not only for appending.
pub fn lock(file: &File) -> io::Result<()> {
    judge(file.try_lock())
}

fn judge(attempt: Result<(), TryLockError>) -> io::Result<()> {
    match attempt {
        Ok(()) => Ok(()),
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another process is writing to it")),
        Err(TryLockError::Error(error)) if has_no_locks(&error) => {
            log::warn!("this file system has no locks, so take care that only one process writes to a file");
            Ok(())
        }
        Err(TryLockError::Error(error)) => Err(io::Error::new(error.kind(), format!("it cannot be locked: {error}"))),
    }
}

/// Whether an error says that the file system has no locks, as some on a network do.
fn has_no_locks(error: &io::Error) -> bool {
    #[cfg(target_os = "linux")]
    if error.raw_os_error() == Some(libc::ENOLCK) {
        return true;
    }
    error.kind() == io::ErrorKind::Unsupported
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
                let file = File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_guard_is_refused_until_the_first_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let first = Guard::take(&path).unwrap();
        assert!(Guard::take(&path).is_err_and(|error| error.to_string().contains("another process")));
        drop(first);
        assert!(Guard::take(&path).is_ok());
    }

    #[test]
    fn a_lock_that_fails_is_an_error_unless_the_file_system_has_none() {
        let failing = |kind: io::ErrorKind| judge(Err(TryLockError::Error(kind.into())));
        assert!(failing(io::ErrorKind::PermissionDenied).is_err());
        assert!(failing(io::ErrorKind::Unsupported).is_ok());
    }
}
