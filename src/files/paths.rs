//! Where a file really is, whatever it is called.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::FileError;

/// Makes a folder and those above it, unless they are there.
pub fn make_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(|error| FileError::new("make the folder", path, error))
}

/// Waits until a file, or the list of the names in a folder, is on the disk. Only Unix can be asked for that without
/// the right to write, and not on every file system.
pub fn sync(path: &Path) -> io::Result<()> {
    if cfg!(not(unix)) {
        return Ok(());
    }
    match fs::File::open(path)?.sync_all() {
        Err(error) if matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => Ok(()),
        synced => synced,
    }
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same_place(one: &Path, other: &Path) -> bool {
    resolve(one).is_ok_and(|one| resolve(other).is_ok_and(|other| one == other))
}

/// The path without links and detours. Only the folder must exist.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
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
pub fn companions(path: &Path) -> io::Result<(PathBuf, String)> {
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
