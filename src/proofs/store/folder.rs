//! The files of a store: reading them all, and adding one.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::SystemTime;

use rayon::prelude::*;
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use super::account::Account;
use crate::files::checksummed::{self, load_file};
use crate::files::{Destination, Fault, FileError};
use crate::proofs::checker::{Packed, Proof, ProofFile, ProofRules};

/// The bytes of a file that is worth reading in part.
const LARGE: u64 = 1 << 16;
/// Such a file is kept open, so that it can still be read after a `pack` has removed it. A process may have only some
/// hundreds open, so any beyond these are read whole.
const MOST_KEPT_OPEN: usize = 128;
/// Far more than it takes to outlast a `pack`.
const MOST_LISTINGS: usize = 10_000;

#[derive(Clone)]
pub struct StoredFile {
    pub path: PathBuf,
    /// Which of several stores that are checked together it came from.
    pub source: usize,
    pub bytes: u64,
    /// When it was last changed, if it is on a disk.
    pub modified: Option<SystemTime>,
    pub content: Result<FileContent, Fault>,
}

/// A [`ProofFile`] whose proofs can be shared.
#[derive(Clone)]
pub struct FileContent {
    rules: &'static ProofRules,
    proofs: Vec<Arc<Proof>>,
    pub account: Option<Packed>,
}

/// How much of a large file is read when its store is opened.
#[derive(Clone, Copy, PartialEq)]
pub enum ReadAhead {
    Whole,
    IndexOnly,
}

impl StoredFile {
    pub fn new(path: PathBuf, bytes: Vec<u8>) -> StoredFile {
        StoredFile::holding(path, bytes.len() as u64, ProofFile::read(bytes))
    }

    fn holding(path: PathBuf, bytes: u64, content: Result<ProofFile, Fault>) -> StoredFile {
        let share = |ProofFile { rules, proofs, account }| FileContent {
            rules,
            proofs: proofs.into_iter().map(Arc::new).collect(),
            account,
        };
        StoredFile { path, source: 0, bytes, modified: None, content: content.map(share) }
    }

    /// Of a large file it reads only the index, if that `may_stay_open`.
    fn read(path: &Path, may_stay_open: &dyn Fn() -> bool) -> io::Result<StoredFile> {
        let file = File::open(path)?;
        let about = file.metadata()?;
        let stored = if about.len() > LARGE && may_stay_open() {
            match ProofFile::read_lazily(file, about.len()) {
                Some(content) => StoredFile::holding(path.into(), about.len(), Ok(content)),
                None => return StoredFile::read(path, &|| false),
            }
        } else {
            StoredFile::new(path.into(), checksummed::load(file)?)
        };
        Ok(StoredFile { modified: about.modified().ok(), ..stored })
    }

    /// A file that is not whole has none.
    pub fn proofs(&self) -> &[Arc<Proof>] {
        self.content.as_ref().map_or(&[], |content| &content.proofs)
    }

    /// Its account, or what is wrong with the file.
    pub fn account(&self) -> Result<Account, Fault> {
        let FileContent { rules, account, .. } = self.content.as_ref().map_err(Fault::clone)?;
        account.as_ref().map_or(Ok(Account::default()), |account| Account::read(rules, account))
    }

    /// Its game, if it is whole.
    pub fn rules(&self) -> Option<&'static ProofRules> {
        self.content.as_ref().ok().map(|content| content.rules)
    }

    /// Whether it is what macOS puts beside a file on a foreign disk, or in an archive.
    fn is_apple_double(&self) -> bool {
        self.content.is_err() && self.path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
    }
}

pub fn read_file(path: &Path, ahead: ReadAhead) -> Result<StoredFile, FileError> {
    StoredFile::read(path, &|| ahead == ReadAhead::IndexOnly).map_err(|error| FileError::new("read", path, error))
}

/// Every `*.proof` in a folder and below it, by name. One that cannot be read has that as its fault.
///
/// A `pack` may be at work, which writes its new files before it removes the old ones. So the folder is listed until no
/// file has gone since the listing before.
pub fn read_folder(folder: &Path, ahead: ReadAhead) -> Result<Vec<StoredFile>, FileError> {
    let kept_open = AtomicUsize::new(0);
    let may_stay_open = || ahead == ReadAhead::IndexOnly && kept_open.fetch_add(1, Relaxed) < MOST_KEPT_OPEN;
    let read = |path: PathBuf| {
        let fault = match StoredFile::read(&path, &may_stay_open) {
            Ok(file) => return Some((path, file)),
            Err(error) if error.kind() != ErrorKind::NotFound => error,
            Err(error) => {
                let target = fs::read_link(&path).ok()?;
                io::Error::new(error.kind(), format!("it is a link to {}, which is not there", target.display()))
            }
        };
        Some((path.clone(), StoredFile::holding(path, 0, Err(fault.into()))))
    };
    let mut files = BTreeMap::new();
    for round in 0..MOST_LISTINGS {
        let listing = FolderListing::of(folder)?;
        let known = files.len();
        files.retain(|path, _| listing.proofs.contains(path));
        let none_removed = files.len() == known;
        let new: Vec<_> = listing.proofs.iter().filter(|&path| !files.contains_key(path)).cloned().collect();
        files.extend(new.into_par_iter().filter_map(read).collect::<Vec<_>>());
        if round > 0 && none_removed && files.len() == listing.proofs.len() {
            listing.warnings.iter().for_each(|warning| log::warn!("{warning}"));
            return Ok(files.into_values().filter(|file| !file.is_apple_double()).collect());
        }
    }
    Err(FileError::new("read", folder, "its files keep vanishing"))
}

#[derive(Default)]
struct FolderListing {
    proofs: HashSet<PathBuf>,
    /// About what may have been meant as a part of the store, and is none.
    warnings: Vec<String>,
}

impl FolderListing {
    /// It follows links, and enters each folder once.
    fn of(folder: &Path) -> Result<FolderListing, FileError> {
        let mut listing = FolderListing::default();
        let mut entered = HashSet::new();
        let is_new = |entry: &DirEntry| {
            !entry.file_type().is_dir() || fs::canonicalize(entry.path()).map_or(true, |place| entered.insert(place))
        };
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_new) {
            match entry {
                Ok(entry) if !is_named_proof(entry.path()) || entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() => _ = listing.proofs.insert(entry.into_path()),
                Ok(entry) => listing.pass_over(entry.path(), "it is not a plain file"),
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) => match error.path().filter(|_| error.depth() > 0) {
                    Some(link) if link.is_symlink() && is_named_proof(link) => _ = listing.proofs.insert(link.into()),
                    Some(link) if link.is_symlink() && !link.exists() => listing.pass_over(link, "it leads nowhere"),
                    Some(_) if error.io_error().is_some_and(|error| error.kind() == ErrorKind::NotFound) => {}
                    _ => return Err(FileError::new("read", folder, error)),
                },
            }
        }
        Ok(listing)
    }

    fn pass_over(&mut self, path: &Path, reason: &str) {
        self.warnings.push(format!("{} is passed over: {reason}", path.display()));
    }
}

fn is_named_proof(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "proof")
}

/// The first half of the SHA-256, in hexadecimal digits, and an extension.
pub fn content_name(bytes: &[u8], extension: &str) -> PathBuf {
    let digits: String = Sha256::digest(bytes)[..16].iter().map(|byte| format!("{byte:02x}")).collect();
    Path::new(&digits).with_extension(extension)
}

/// Writes a file under the name of its content. What is there already can differ only by damage.
pub fn add_file(folder: &Path, bytes: &[u8], extension: &str) -> Result<PathBuf, FileError> {
    let path = folder.join(content_name(bytes, extension));
    if !load_file(&path).is_ok_and(|old| old == bytes) {
        Destination::claim(&path, true, |_| Ok(()))?.write(bytes)?;
    }
    Ok(path)
}
