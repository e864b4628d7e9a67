//! Making few files of many, and taking in the proofs of others.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::account::Account;
use super::checking::{CheckHooks, Store, StoreEntry};
use super::folder::{StoredFile, add_file, load};
use crate::files::{Destination, FileError, Guard, decoded_lines, make_folder, resolve};
use crate::progressive_giveaway::proof::{Proof, ProofFile};

/// The files that `pack` leaves as they are, one a line.
const KEEP: &str = "keep.txt";
/// The bytes after which a file gets no more. One that has half of them is not packed again, so that git and rsync
/// need not carry it twice.
const FULL: usize = 8 << 20;
/// What a line of an index or an account counts as, so that these stay within what a reader takes.
const LINE: usize = 100;

/// What `pack` or `join` has done.
#[derive(Default)]
pub struct Packing {
    /// Each file that is not valid, and why. It is left as it is.
    pub refused: Vec<(PathBuf, String)>,
    pub written: Vec<PathBuf>,
    /// The proofs in those.
    pub proofs: usize,
    pub removed: usize,
}

/// Rewrites a store as few files, or leaves it as it is if any is not valid. The new files are on the disk before an
/// old one goes.
pub fn pack(folder: &Path, checking: CheckHooks) -> Result<Packing, FileError> {
    if !folder.is_dir() {
        return Err(FileError::new("pack", folder, "it is not a folder"));
    }
    let _alone = Guard::take(&folder.join("pack"))?;
    let (names, store) = (names_to_keep(folder)?, Store::open(folder)?);
    let refused = refusals(&store, 0, checking);
    if !refused.is_empty() {
        return Ok(Packing { refused, ..Packing::default() });
    }
    let stays = |file: usize| names.contains(&store.files[file].path) || store.files[file].bytes >= FULL / 2;
    let mut packing = add_news(folder, &store, stays, |_| true, checking)?;
    for (_, old) in
        store.files.iter().enumerate().filter(|(file, old)| !stays(*file) && !packing.written.contains(&old.path))
    {
        fs::remove_file(&old.path).map_err(|error| FileError::new("remove", &old.path, error))?;
        packing.removed += 1;
        // Only an empty folder goes.
        let _ = old.path.ancestors().skip(1).take_while(|&above| above != folder).try_for_each(fs::remove_dir);
    }
    Ok(packing)
}

/// Checks the proofs of `others` beside those of a store, and adds to it what is valid and new.
pub fn join(folder: &Path, others: Vec<StoredFile>, checking: CheckHooks) -> Result<Packing, FileError> {
    make_folder(folder)?;
    let store = Store::new(load(folder, 0)?.into_iter().chain(others).collect());
    let refused = refusals(&store, 1, checking);
    let is_honest = |file: usize| refused.iter().all(|(path, _)| *path != store.files[file].path);
    let packing = add_news(folder, &store, |file| store.files[file].source == 0, is_honest, checking)?;
    Ok(Packing { refused, ..packing })
}

/// All that a store says, unchecked, as the bytes of one file.
pub fn write_as_one(store: &Store) -> Vec<u8> {
    let proofs: Vec<Proof> = store.entries.iter().map(|entry| entry.proof.clone()).collect();
    ProofFile::write(&proofs, &store.account(|_| true).lines().concat())
}

/// The place for that file. It replaces only an earlier copy: a file that says nothing that the store does not.
pub fn copy_destination(path: &Path, folder: &Path, force: bool) -> Result<Destination, FileError> {
    if resolve(path).is_ok_and(|path| resolve(folder).is_ok_and(|folder| path.starts_with(folder))) {
        return Err(FileError::new("write", path, "it is in the store, whose files never change"));
    }
    let (own, folder) = (path.to_owned(), folder.to_owned());
    Destination::claim(path, force, move |_| {
        let [old, store] = [&own, &folder].map(|path| Store::open(path).map_err(|error| error.to_string()));
        let (old, store) = (old?, store?);
        old.account_of(0)?;
        let is_kept =
            |old: &StoreEntry| store.at(old.proof.game.position()).any(|it| it.proof.bounds.implies(old.proof.bounds));
        old.entries.iter().all(is_kept).then_some(()).ok_or("it has proofs that the store lacks".into())
    })
}

fn refusals(store: &Store, first_source: usize, checking: CheckHooks) -> Vec<(PathBuf, String)> {
    let findings = store.findings(first_source, checking).into_iter();
    findings.filter_map(|finding| Some((finding.path.into(), finding.checked.err()?))).collect()
}

fn names_to_keep(folder: &Path) -> Result<HashSet<PathBuf>, FileError> {
    let path = folder.join(KEEP);
    let read = |file| decoded_lines(file, None).map(|line| Ok(folder.join(line?.text.trim()))).collect();
    match File::open(&path).and_then(read) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(HashSet::new()),
        names => names.map_err(|error| FileError::new("read", &path, error)),
    }
}

/// Writes what the other files know beyond those that stay: valid proofs, and the accounts of the honest ones.
fn add_news(
    folder: &Path,
    store: &Store,
    stays: impl Fn(usize) -> bool,
    is_honest: impl Fn(usize) -> bool,
    checking: CheckHooks,
) -> Result<Packing, FileError> {
    // Of proofs of the same claim the quickest is kept, and then one that is in its place already.
    let rank = |entry: &StoreEntry| {
        let size = store.check(entry, checking).ok()?;
        Some((size.length, !stays(entry.file), size.positions, entry.proof.turns.size(), std::ptr::from_ref(entry)))
    };
    let is_needless = |entry: &StoreEntry| {
        let (bounds, own) = (entry.proof.bounds, rank(entry));
        let mut rivals = store.at(entry.proof.game.position()).filter(|other| other.proof.bounds.implies(bounds));
        own.is_none()
            || rivals.any(|other| rank(other).is_some_and(|it| other.proof.bounds != bounds || Some(it) < own))
    };
    let news = store.entries.iter().filter(|entry| !stays(entry.file) && !is_needless(entry));
    let mut proofs: Vec<Proof> = news.map(|entry| entry.proof.clone()).collect();
    proofs.sort_by_cached_key(|proof| {
        (proof.game.position().series(), proof.game.fen_and_moves(), proof.bounds.at_least)
    });

    let (old, Account(mut efforts)) = (store.account(&stays), store.account(|file| !stays(file) && is_honest(file)));
    efforts.retain(|(claim, position), effort| effort.nodes > old.nodes(*claim, position));

    let mut packing = Packing { proofs: proofs.len(), ..Packing::default() };
    let (mut proofs, mut lines) = (&proofs[..], &Account(efforts).lines()[..]);
    while !proofs.is_empty() || !lines.is_empty() {
        let mut bytes = 0;
        let has_room = |proof: &&Proof| {
            let before = bytes;
            bytes += proof.turns.size() + LINE * (1 + proof.premises.len());
            before == 0 || bytes <= FULL
        };
        let (these, these_lines);
        (these, proofs) = proofs.split_at(proofs.iter().take_while(has_room).count());
        (these_lines, lines) = lines.split_at(lines.len().min(4 * FULL / LINE));
        packing.written.push(add_file(folder, &ProofFile::write(these, &these_lines.concat()), "proof")?);
    }
    Ok(packing)
}
