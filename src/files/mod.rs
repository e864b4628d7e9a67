//! Writing files without losing any: what may be replaced, whole writes, and one writer at a time.

pub mod checksummed;
mod destination;
mod lines;
mod lock;

pub use destination::Destination;
pub use lines::{LONGEST_LINE, Line, Lines, UNDECODED, printable};
pub use lock::{Guard, lock};

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{fs, io};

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

pub fn make_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(|error| FileError::new("make the folder", path, error))
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same_place(one: &Path, other: &Path) -> bool {
    resolve(one).is_ok_and(|one| resolve(other).is_ok_and(|other| one == other))
}

/// The path without links and detours. Only the folder must exist.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            if let Ok(target) = fs::read_link(path) {
                return resolve(&folder.join(target));
            }
            let no_folder = |_| io::Error::other(format!("there is no folder {}", folder.display()));
            Ok(fs::canonicalize(folder).map_err(no_folder)?.join(path.file_name().ok_or(error)?))
        }
        found => found,
    }
}

/// The folder of a file, and how the names of its hidden companions there begin: `.NAME.`.
fn companions(path: &Path) -> io::Result<(PathBuf, String)> {
    // What is added must still fit into the 255 bytes of a name.
    const LONGEST_NAME: usize = 230;
    let mut path = resolve(path)?;
    let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    while name.len() > LONGEST_NAME {
        name.pop();
    }
    path.pop();
    Ok((path, format!(".{name}.")))
}
