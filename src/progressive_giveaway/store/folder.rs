//! The files of a store: reading them all, and adding one.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::files::checksummed::load_file;
use crate::files::{Destination, Fault, FileError};
use crate::progressive_giveaway::proof::ProofFile;

pub struct StoredFile {
    pub path: PathBuf,
    /// Which of the folders and files that were named it came from.
    pub source: usize,
    /// Its length, if it has been read whole.
    pub bytes: usize,
    pub content: Result<ProofFile, Fault>,
}

impl StoredFile {
    pub fn new(path: PathBuf, source: usize, bytes: Vec<u8>) -> StoredFile {
        StoredFile { path, source, bytes: bytes.len(), content: ProofFile::read(bytes) }
    }
}

/// The file itself, or every `*.proof` in a folder and below it, by name. There, one that cannot be read counts as
/// damaged.
pub fn load(path: &Path, source: usize) -> Result<Vec<StoredFile>, FileError> {
    read_each(path, source, |path| Ok(StoredFile::new(path.into(), source, load_file(path)?)))
}

/// The same for play, where few of the proofs are ever needed: large files are read only as far as their index.
pub fn peek(path: &Path) -> Result<Vec<StoredFile>, FileError> {
    read_each(path, 0, |path| match ProofFile::peek(path) {
        Some(content) => Ok(StoredFile { path: path.into(), source: 0, bytes: 0, content: Ok(content) }),
        None => Ok(StoredFile::new(path.into(), 0, load_file(path)?)),
    })
}

fn read_each(
    path: &Path,
    source: usize,
    read: impl Fn(&Path) -> Result<StoredFile, FileError> + Sync,
) -> Result<Vec<StoredFile>, FileError> {
    if !path.is_dir() {
        return Ok(vec![read(path)?]);
    }
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.map(walkdir::DirEntry::into_path)).collect::<Result<Vec<_>, _>>();
    let paths = paths.map_err(|error| FileError::new("read", path, error))?.into_par_iter();
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "proof") && path.is_file());
    let read = |path: PathBuf| match read(&path) {
        Ok(file) => file,
        Err(error) => StoredFile { path, source, bytes: 0, content: Err(std::io::Error::other(error).into()) },
    };
    Ok(paths.map(read).collect())
}

/// The first half of the SHA-256, in hexadecimal digits.
fn content_name(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Writes a file under the name of its content. What is there already can differ only by damage.
pub fn add_file(folder: &Path, bytes: &[u8], extension: &str) -> Result<PathBuf, FileError> {
    let path = folder.join(content_name(bytes)).with_extension(extension);
    if !load_file(&path).is_ok_and(|old| old == bytes) {
        Destination::claim(&path, true, |_| Ok(()))?.write(bytes)?;
    }
    Ok(path)
}
