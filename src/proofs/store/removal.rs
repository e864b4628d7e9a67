//! Which files of a folder `pack` may replace, and making sure of the others before it does.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::folder::StoredFile;
use crate::files::checksummed::load_file;
use crate::files::{FileError, decoded_lines, resolve, sync};

/// The files that `pack` leaves as they are, one a line.
const KEEP: &str = "keep.txt";

/// Whether a file is the store's own: a plain file in the folder itself, and not a hidden one. What lies below may be
/// another store, and what a link leads to may belong to anybody.
pub fn is_own(folder: &Path, path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    path.parent() == Some(folder) && !is_hidden && !path.is_symlink()
}

/// The real places of the files that `keep.txt` names, and of those that the links in the folder and below it lead to.
pub fn places_to_keep(folder: &Path) -> Result<HashSet<PathBuf>, FileError> {
    let list = folder.join(KEEP);
    let read = |file| decoded_lines(file, None).map(|line| Ok(folder.join(line?.text))).collect();
    let mut paths: Vec<PathBuf> = match File::open(&list).and_then(read) {
        Err(error) if error.kind() == ErrorKind::NotFound && !list.is_symlink() => Vec::new(),
        paths => paths.map_err(|error| FileError::new("read", &list, error))?,
    };
    for entry in WalkDir::new(folder).min_depth(1) {
        let entry = entry.map_err(|error| FileError::new("read", folder, error))?;
        paths.extend(entry.path_is_symlink().then(|| entry.into_path()));
    }
    Ok(paths.iter().filter_map(|path| resolve(path).ok()).collect())
}

/// Makes sure that a new file is on the disk, and that it reads back as it was written.
pub fn confirm(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    sync(path).map_err(|error| FileError::new("write", path, error))?;
    let read = load_file(path)?;
    if read != bytes {
        return Err(FileError::new("write", path, "it does not read back as it was written"));
    }
    StoredFile::new(path.into(), read).account().map(drop).map_err(|fault| FileError::new("read back", path, fault))
}

/// Removes a file unless it has been changed or removed since it was read, and returns whether it did.
pub fn remove(file: &StoredFile) -> Result<bool, FileError> {
    let is_same = |now: fs::Metadata| now.is_file() && now.len() == file.bytes && now.modified().ok() == file.modified;
    if !fs::symlink_metadata(&file.path).is_ok_and(is_same) {
        return Ok(false);
    }
    fs::remove_file(&file.path).map(|()| true).map_err(|error| FileError::new("remove", &file.path, error))
}
