//! Why a file cannot be used.

use std::fmt::Display;
use std::path::Path;

/// A file that cannot be used. It prints as the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

impl FileError {
    /// `action` is what could not be done to the file, such as `write`.
    pub(crate) fn new(action: &str, path: &Path, cause: impl Display) -> FileError {
        FileError(format!("cannot {action} {}: {cause}", path.display()))
    }

    /// For a file that only `--force` replaces.
    pub(crate) fn in_the_way(path: &Path, reason: impl Display) -> FileError {
        FileError(format!("{} exists, and is left as it is: {reason}. Give another name, or --force", path.display()))
    }
}
