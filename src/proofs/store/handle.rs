//! A store as its users see it: opening it, adding to it, and making one file of it.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::RwLock;

use super::account::Account;
use super::folder::{ReadAhead, StoredFile, add_file, content_name, read_file, read_folder};
use super::verifier::Verifier;
use crate::files::{Destination, Fault, FileError, checksummed, make_folder, resolve};
use crate::proofs::checker::{GIVEAWAY_PROOFS, Proof, ProofFile, ProofRules};
use crate::rules::Game;

/// Files of proofs that may rest on each other, in a folder or in memory. They may be of several games, and each counts
/// only for its own.
///
/// Nothing in a store is believed until it has been checked, so a damaged or false file is no error when it is read.
/// [`Store::verify`] reports it. The clones of a store share its files, and may be used on several threads.
///
/// ```
/// use slavina::proofs::Store;
///
/// # let bytes = include_bytes!("../../../tests/cases/win-1.proof").to_vec();
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path().join("store");
/// let store = Store::create(&folder)?;
/// store.add(bytes)?;
/// assert_eq!(Store::open(&folder)?.proof_count(), 1);
///
/// let copy = Store::from_bytes("copy", store.to_bytes()?);
/// assert_eq!(copy.proof_count(), 1);
/// assert_eq!(copy.folder(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Store {
    folder: Option<PathBuf>,
    pub(super) files: Arc<RwLock<Vec<StoredFile>>>,
}

impl Store {
    /// An empty store that touches no disk.
    pub fn in_memory() -> Store {
        Store::default()
    }

    /// A store in memory that holds one file. Its `name` is for reports.
    pub fn from_bytes(name: impl Into<PathBuf>, bytes: Vec<u8>) -> Store {
        Store::holding(None, vec![StoredFile::new(name.into(), bytes)])
    }

    /// The same from a stream, such as standard input.
    pub fn read(name: impl Into<PathBuf>, input: impl Read) -> Result<Store, FileError> {
        let name = name.into();
        let bytes = checksummed::load(input).map_err(|error| FileError::new("read", &name, error))?;
        Ok(Store::from_bytes(name, bytes))
    }

    /// Reads every `*.proof` in a folder and below it. A single file makes a store in memory.
    pub fn open(path: impl AsRef<Path>) -> Result<Store, FileError> {
        Store::load(path.as_ref(), ReadAhead::Whole)
    }

    /// The same for play, where few of the proofs are ever needed: the rest of a large file is read when one of its
    /// proofs is first checked, and any damage is found only then.
    pub fn open_lazily(path: impl AsRef<Path>) -> Result<Store, FileError> {
        Store::load(path.as_ref(), ReadAhead::IndexOnly)
    }

    /// Opens a folder that is to be added to. It is made if need be, and it must be writable.
    pub fn create(folder: impl AsRef<Path>) -> Result<Store, FileError> {
        let folder = folder.as_ref();
        make_folder(folder)?;
        Destination::claim(&folder.join("new.proof"), true, |_| Ok(()))?;
        Store::open(folder)
    }

    /// A store in memory with the files of several, so that the proofs of each may rest on those of the others.
    pub fn union(stores: &[Store]) -> Store {
        let files_of = |(source, store): (usize, &Store)| {
            store.files.read().iter().map(|file| StoredFile { source, ..file.clone() }).collect::<Vec<_>>()
        };
        Store::holding(None, stores.iter().enumerate().flat_map(files_of).collect())
    }

    fn load(path: &Path, ahead: ReadAhead) -> Result<Store, FileError> {
        Ok(match path.is_dir() {
            true => Store::holding(Some(path.into()), read_folder(path, ahead)?),
            false => Store::holding(None, vec![read_file(path, ahead)?]),
        })
    }

    fn holding(folder: Option<PathBuf>, files: Vec<StoredFile>) -> Store {
        Store { folder, files: Arc::new(RwLock::new(files)) }
    }

    /// Where new files are written, unless the store is in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The number of its files, whole or not.
    pub fn file_count(&self) -> usize {
        self.files.read().len()
    }

    /// The number of its proofs, valid or not.
    pub fn proof_count(&self) -> usize {
        self.files.read().iter().map(|file| file.proofs().len()).sum()
    }

    /// Adds a file of proofs without checking it, and returns its path, which is named after its content.
    /// [`Store::join`] is for the files of strangers.
    pub fn add(&self, bytes: Vec<u8>) -> Result<PathBuf, FileError> {
        let path = match &self.folder {
            Some(folder) => add_file(folder, &bytes, "proof")?,
            None => content_name(&bytes, "proof"),
        };
        let file = StoredFile::new(path.clone(), bytes);
        let mut files = self.files.write();
        files.retain(|old| old.path != path);
        files.push(file);
        Ok(path)
    }

    /// Adds a file with these proofs and efforts, if there are any.
    pub(crate) fn save(&self, rules: &ProofRules, proofs: &[Proof], account: &Account) -> Result<(), FileError> {
        if !proofs.is_empty() || !account.0.is_empty() {
            self.add(ProofFile::write(rules, proofs, &account.lines(rules).concat()))?;
        }
        Ok(())
    }

    /// The names of the variants that its whole files are of.
    pub fn variants(&self) -> Vec<&'static str> {
        self.games().iter().map(|rules| rules.name).collect()
    }

    fn games(&self) -> Vec<&'static ProofRules> {
        let files = self.files.read();
        ProofRules::ALL.iter().filter(|&rules| files.iter().any(|file| file.rules() == Some(rules))).collect()
    }

    /// A store in memory with the whole files that are of the same variant as a game.
    pub fn for_variant_of(&self, game: &Game) -> Store {
        let is_own = |file: &&StoredFile| file.rules().is_some_and(|rules| rules.name == game.variant_name());
        Store::holding(None, self.files.read().iter().filter(is_own).cloned().collect())
    }

    /// For checking the files that the store now has of one game, and those that are not whole.
    pub(crate) fn verifier(&self, rules: &'static ProofRules) -> Verifier {
        Verifier::new(rules, self.files.read().clone())
    }

    /// Verifiers that have each file once between them.
    pub(crate) fn verifiers(&self) -> Vec<Verifier> {
        let games = self.games();
        let (first, others) = games.split_first().unwrap_or((&GIVEAWAY_PROOFS, &[]));
        let whole = || self.files.read().iter().filter(|file| file.content.is_ok()).cloned().collect();
        [self.verifier(first)].into_iter().chain(others.iter().map(|rules| Verifier::new(rules, whole()))).collect()
    }

    /// All that its whole files say, unchecked, as the bytes of one file. That can fail only if the store was
    /// [opened lazily](Store::open_lazily), or is [of several games](Store::for_variant_of).
    pub fn to_bytes(&self) -> Result<Vec<u8>, Fault> {
        let [verifier] = &self.verifiers()[..] else {
            return Err(Fault::at("the store", "it is of several games, and a file is of one"));
        };
        let proofs: Vec<_> = verifier.entries.iter().map(|entry| Proof::clone(&entry.proof)).collect();
        proofs.iter().try_for_each(|proof| proof.turns.load())?;
        Ok(ProofFile::write(verifier.rules, &proofs, &verifier.account(|_| true).lines(verifier.rules).concat()))
    }

    /// The place for that file. Without `force` it replaces only an earlier copy, which is a file that has no proof and
    /// no record of work that the store lacks.
    pub fn copy_destination(&self, path: &Path, force: bool) -> Result<Destination, FileError> {
        let folder = self.folder().and_then(|folder| resolve(folder).ok());
        if folder.is_some_and(|folder| resolve(path).is_ok_and(|path| path.starts_with(folder))) {
            return Err(FileError::new("write", path, "it is in the store, whose files never change"));
        }
        let store = self.clone();
        let old_path = path.to_owned();
        Destination::claim(path, force, move |_| {
            let old = read_file(&old_path, ReadAhead::Whole).map_err(|error| error.to_string())?;
            let old_account = old.account().map_err(|fault| fault.to_string())?;
            let verifier = store.verifier(old.rules().expect("a file with an account is whole"));
            let is_kept =
                |old: &Arc<Proof>| verifier.at(old.game.position()).any(|entry| entry.proof.bounds.implies(old.bounds));
            if !old.proofs().iter().all(is_kept) {
                Err("it has proofs that the store lacks".into())
            } else if !old_account.beyond(&verifier.account(|_| true)).0.is_empty() {
                Err("it has an account of work that the store lacks".into())
            } else {
                Ok(())
            }
        })
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("folder", &self.folder).field("files", &self.file_count()).finish()
    }
}

/// Stores are equal if one is a clone of the other.
impl PartialEq for Store {
    fn eq(&self, other: &Store) -> bool {
        Arc::ptr_eq(&self.files, &other.files)
    }
}
