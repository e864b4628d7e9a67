//! Making few files of many, and taking in the proofs of others.

use std::collections::HashSet;
use std::path::PathBuf;

use foldhash::HashMap;

use super::account::Account;
use super::folder::{ReadAhead, StoredFile, read_folder};
use super::handle::Store;
use super::removal::{confirm, is_own, places_to_keep, remove};
use super::verifier::{CheckHooks, StoreEntry, ValidProof, Verifier};
use super::verify::{CheckOptions, StoreFinding};
use crate::files::{Fault, FileError, Guard, resolve, sync};
use crate::proofs::checker::{LOAN_BYTES, Proof, ProofFile, ProofRules};
use crate::proofs::error::ProofError;

/// The bytes after which a file gets no more. One that has half of them is not packed again, so that git and rsync
/// need not carry it twice.
const FULL: usize = 8 << 20;
/// What a line of an index or an account counts as, so that these stay within what a reader takes.
const LINE: usize = 100;

/// What [`Store::pack`] or [`Store::join`] has done.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Packing {
    /// Each file with something that is not valid or could not be checked, and why. It is left as it is.
    pub refused: Vec<(PathBuf, Fault)>,
    /// The new files.
    pub written: Vec<PathBuf>,
    /// The number of proofs in those.
    pub proofs: usize,
    /// The number of old files that are gone.
    pub removed: usize,
}

impl Store {
    /// Rewrites the store as few files, with the quickest proof of each claim. It changes nothing unless every proof is
    /// valid.
    ///
    /// In a folder it replaces only the plain files of the folder itself. It leaves hidden files, links, the files that
    /// links lead to, those that `keep.txt` lists, and all that is in the folders below. It removes nothing before the
    /// new files are on the disk and have been read back.
    ///
    /// ```
    /// use slavina::proofs::{CheckOptions, Store};
    ///
    /// # let win = include_bytes!("../../../tests/cases/win-1.proof").to_vec();
    /// # let draw = include_bytes!("../../../tests/cases/draw-1.proof").to_vec();
    /// let store = Store::in_memory();
    /// store.add(win)?;
    /// store.add(draw)?;
    ///
    /// let packing = store.pack(&CheckOptions::default())?;
    /// assert_eq!(packing.removed, 2);
    /// assert_eq!(store.file_count(), 1);
    /// assert_eq!(store.proof_count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pack(&self, options: &CheckOptions) -> Result<Packing, ProofError> {
        let _alone = self.folder().map(|folder| Guard::take(&folder.join("pack"))).transpose()?;
        if let Some(folder) = self.folder() {
            // Another pack may have ended since the store was opened.
            *self.files.write() = read_folder(folder, ReadAhead::Whole)?;
        }
        let mut plan = PackPlan::default();
        let mut news = Vec::new();
        for planned in options.run(self, |verifier, hooks| self.plan_pack(verifier, hooks))? {
            let (more, files) = planned?;
            plan.replaced.extend(more.replaced);
            plan.relied_on.extend(more.relied_on);
            news.push(files);
        }
        let refused: Vec<_> = news.iter().flat_map(|news| news.refused.clone()).collect();
        if !refused.is_empty() {
            return Ok(Packing { refused, ..Packing::default() });
        }
        let mut packing = self.add_files(news)?;
        if let Some(folder) = self.folder().filter(|_| !plan.replaced.is_empty()) {
            for path in plan.relied_on.iter().map(PathBuf::as_path).chain([folder]) {
                sync(path).map_err(|error| FileError::new("write", path, error))?;
            }
        }
        let mut removed = HashSet::new();
        for old in plan.replaced.iter().filter(|old| !packing.written.contains(&old.path)) {
            if self.folder().is_none() || remove(old)? {
                removed.insert(&old.path);
                packing.removed += 1;
            }
        }
        self.files.write().retain(|file| !removed.contains(&file.path));
        Ok(packing)
    }

    fn plan_pack(&self, verifier: &Verifier, hooks: CheckHooks) -> Result<(PackPlan, NewFiles), FileError> {
        let refused = refusals(verifier.findings(0, hooks));
        if !refused.is_empty() {
            return Ok((PackPlan::default(), NewFiles { refused, ..NewFiles::default() }));
        }
        let kept = self.folder().map(places_to_keep).transpose()?.unwrap_or_default();
        let role = |file: &StoredFile| match self.folder() {
            Some(folder) if !is_own(folder, &file.path) => FileRole::Apart,
            Some(_) if resolve(&file.path).map_or(true, |place| kept.contains(&place)) => FileRole::Stays,
            _ if file.bytes >= FULL as u64 / 2 => FileRole::Stays,
            _ => FileRole::Copied,
        };
        let roles: Vec<_> = verifier.files.iter().map(role).collect();
        let files = |wanted| verifier.files.iter().zip(&roles).filter(move |&(_, &role)| role == wanted);
        let account = |wanted| verifier.account(|file| roles[file] == wanted);
        let efforts = account(FileRole::Copied).beyond(&account(FileRole::Stays));
        let plan = PackPlan {
            replaced: files(FileRole::Copied).map(|(file, _)| file.clone()).collect(),
            relied_on: files(FileRole::Stays).map(|(file, _)| file.path.clone()).collect(),
        };
        Ok((plan, NewFiles::of(verifier.rules, &new_proofs(verifier, &roles, hooks), &efforts)))
    }

    /// Checks the proofs of other stores, which may rest on this one and on each other, and adds those that are valid
    /// and new.
    ///
    /// An account of work cannot be checked. It is taken only from a file that has no fault, and it can raise a figure
    /// only by most of a day's work of one core.
    ///
    /// ```
    /// use slavina::proofs::{CheckOptions, Store};
    ///
    /// # let bytes = include_bytes!("../../../tests/cases/win-1.proof").to_vec();
    /// let sent = [Store::from_bytes("good", bytes), Store::from_bytes("bad", b"hello".to_vec())];
    /// let store = Store::in_memory();
    ///
    /// let packing = store.join(&sent, &CheckOptions::default())?;
    /// assert_eq!(store.proof_count(), 1);
    /// let (file, fault) = &packing.refused[0];
    /// assert!(file.ends_with("bad") && fault.is_invalid());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn join(&self, others: &[Store], options: &CheckOptions) -> Result<Packing, ProofError> {
        let all = Store::union(&[std::slice::from_ref(self), others].concat());
        let news = options.run(&all, |verifier, hooks| {
            let findings = verifier.findings(1, hooks);
            let faulty: HashSet<_> = findings.iter().filter(|it| it.checked.is_err()).map(|it| it.file).collect();
            let role = |file: &StoredFile| if file.source == 0 { FileRole::Stays } else { FileRole::Copied };
            let roles: Vec<_> = verifier.files.iter().map(role).collect();
            let theirs = verifier.account(|file| roles[file] == FileRole::Copied && !faulty.contains(&file));
            let efforts = theirs.credible_beyond(&verifier.account(|file| roles[file] == FileRole::Stays));
            NewFiles {
                refused: refusals(findings),
                ..NewFiles::of(verifier.rules, &new_proofs(verifier, &roles, hooks), &efforts)
            }
        })?;
        Ok(self.add_files(news)?)
    }

    fn add_files(&self, news: Vec<NewFiles>) -> Result<Packing, FileError> {
        let mut packing = Packing::default();
        for NewFiles { files, proofs, refused } in news {
            for bytes in files {
                let path = self.add(bytes.clone())?;
                if self.folder().is_some() {
                    confirm(&path, &bytes)?;
                }
                packing.written.push(path);
            }
            packing.proofs += proofs;
            packing.refused.extend(refused);
        }
        Ok(packing)
    }
}

/// What a file is to the new ones.
#[derive(Clone, Copy, PartialEq)]
enum FileRole {
    /// They get what it knows.
    Copied,
    /// They leave out what it knows.
    Stays,
    /// It may be taken away at any time, so they neither copy it nor count on it.
    Apart,
}

#[derive(Default)]
struct PackPlan {
    replaced: Vec<StoredFile>,
    /// The files that stay, and that may have made a proof of a replaced one needless.
    relied_on: Vec<PathBuf>,
}

/// The bytes of the files that are to be added, and what was refused.
#[derive(Default)]
struct NewFiles {
    files: Vec<Vec<u8>>,
    proofs: usize,
    refused: Vec<(PathBuf, Fault)>,
}

impl NewFiles {
    fn of(rules: &ProofRules, mut proofs: &[Proof], efforts: &Account) -> NewFiles {
        let mut news = NewFiles { proofs: proofs.len(), ..NewFiles::default() };
        let mut lines = &efforts.lines(rules)[..];
        while !proofs.is_empty() || !lines.is_empty() {
            let mut bytes = 0;
            let has_room = |proof: &&Proof| {
                let before = bytes;
                bytes += proof.turns.size() + LINE * (1 + proof.premises.len());
                before == 0 || bytes <= FULL
            };
            let (these, later) = proofs.split_at(proofs.iter().take_while(has_room).count());
            let (these_lines, later_lines) = lines.split_at(lines.len().min(4 * FULL / LINE));
            news.files.push(ProofFile::write(rules, these, &these_lines.concat()));
            proofs = later;
            lines = later_lines;
        }
        news
    }
}

fn refusals(findings: Vec<StoreFinding>) -> Vec<(PathBuf, Fault)> {
    findings.into_iter().filter_map(|finding| Some((finding.path, finding.checked.err()?))).collect()
}

/// The valid proofs of the files that are copied, unless another proof says more, or says the same and is better.
fn new_proofs(verifier: &Verifier, roles: &[FileRole], hooks: CheckHooks) -> Vec<Proof> {
    let is_copied = |entry: &StoreEntry| roles[entry.file] == FileRole::Copied;
    // The quickest is best, and then one that is in its place already.
    let rank = |(entry, valid): &(&StoreEntry, ValidProof)| {
        (valid.length, is_copied(entry), valid.positions, entry.proof.turns.size())
    };
    let positions: HashSet<_> =
        verifier.entries.iter().filter(|entry| is_copied(entry)).map(|entry| entry.proof.game.position()).collect();
    let mut chosen = Vec::new();
    for position in positions {
        let mut best = HashMap::default();
        for entry in verifier.at(position).filter(|entry| roles[entry.file] != FileRole::Apart) {
            let Ok(valid) = verifier.check(entry, hooks) else { continue };
            let known = best.entry(valid.bounds).or_insert((entry, valid));
            *known = std::cmp::min_by_key(*known, (entry, valid), rank);
        }
        let is_outdone = |valid: &ValidProof| best.keys().any(|&it| it != valid.bounds && it.implies(valid.bounds));
        chosen.extend(best.values().filter(|(entry, valid)| is_copied(entry) && !is_outdone(valid)));
    }
    let mut proofs = padded(&chosen, LOAN_BYTES);
    proofs.sort_by_cached_key(|proof| {
        (proof.game.position().series(), proof.game.fen_and_moves(), proof.bounds.at_least)
    });
    proofs
}

/// Proofs from several files could each borrow from their own. If they borrow too much together, they are made large
/// enough to pay for their checks.
pub fn padded(proofs: &[(&StoreEntry, ValidProof)], most_borrowed: usize) -> Vec<Proof> {
    let loans = proofs.iter().map(|(entry, valid)| valid.bytes_used.saturating_sub(entry.proof.turns.size()));
    let must_pay = loans.sum::<usize>() > most_borrowed;
    let pad = |(entry, valid): &(&StoreEntry, ValidProof)| {
        let proof = Proof::clone(&entry.proof);
        if must_pay { Proof { turns: proof.turns.padded_to(valid.bytes_used), ..proof } } else { proof }
    };
    proofs.iter().map(pad).collect()
}
