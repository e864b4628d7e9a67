//! The proofs of a store, each checked when it is first needed.

use std::cmp::Reverse;
use std::path::Path;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use parking_lot::Mutex;

use super::account::Account;
use super::folder::{StoredFile, load};
use crate::files::{Fault, FileError};
use crate::progressive_giveaway::proof::{Claim, MayCheck, Proof, Verified};
use crate::rules::Position;

pub struct Store {
    pub files: Vec<StoredFile>,
    pub entries: Vec<StoreEntry>,
    by_position: HashMap<Position, Vec<usize>>,
}

pub struct StoreEntry {
    pub proof: Proof,
    /// The index of its file.
    pub file: usize,
    checked: Mutex<Option<Result<ProofSize, String>>>,
}

/// What is kept of a valid proof.
#[derive(Clone, Copy, Debug)]
pub struct ProofSize {
    /// In a win or a loss, the most series that the game lasts.
    pub length: u32,
    /// The positions that have a turn.
    pub positions: usize,
}

/// How proofs are checked.
#[derive(Clone, Copy)]
pub struct CheckHooks<'a> {
    /// A check that this stops counts as failed, but only for now.
    pub may_go_on: MayCheck<'a>,
    /// Hears once of each proof that is checked, and of its file.
    pub on_checked: &'a (dyn Fn(&Path, Result<Verified, &Fault>) + Sync),
}

impl<'a> CheckHooks<'a> {
    /// With no limit.
    pub fn heard_by(on_checked: &'a (dyn Fn(&Path, Result<Verified, &Fault>) + Sync)) -> CheckHooks<'a> {
        CheckHooks { may_go_on: &|| true, on_checked }
    }
}

impl Store {
    /// Reads a folder or a file, and checks nothing but the checksums.
    pub fn open(path: &Path) -> Result<Store, FileError> {
        load(path, 0).map(Store::new)
    }

    pub fn new(mut files: Vec<StoredFile>) -> Store {
        let count = files.iter().flat_map(|file| &file.content).map(|content| content.proofs.len()).sum();
        let (mut entries, mut by_position) = (Vec::with_capacity(count), HashMap::<_, Vec<_>>::with_capacity(count));
        for (file, stored) in files.iter_mut().enumerate() {
            for proof in stored.content.iter_mut().flat_map(|content| content.proofs.drain(..)) {
                by_position.entry(*proof.game.position()).or_default().push(entries.len());
                entries.push(StoreEntry { proof, file, checked: Mutex::default() });
            }
        }
        Store { files, entries, by_position }
    }

    /// The entries that are about a position.
    pub fn at(&self, position: &Position) -> impl Iterator<Item = &StoreEntry> {
        self.by_position.get(position).into_iter().flatten().map(|&index| &self.entries[index])
    }

    pub fn path(&self, entry: &StoreEntry) -> &Path {
        &self.files[entry.file].path
    }

    /// Checks a proof and what it rests on, the latest series first. A stranger's chain of premises may be too long for
    /// the stack.
    pub fn check(&self, entry: &StoreEntry, checking: CheckHooks) -> Result<ProofSize, String> {
        let (mut due, mut met, mut next) = (vec![entry], HashSet::new(), 0);
        while let Some(above) = due.get(next).copied().filter(|_| (checking.may_go_on)()) {
            let is_open = !above.proof.premises.is_empty() && above.checked.lock().is_none();
            for (claim, position) in above.proof.premises.iter().take_while(|_| is_open) {
                if position.series() > above.proof.game.position().series() && met.insert((claim, position)) {
                    due.extend(self.at(position).filter(|below| below.proof.makes(*claim)));
                }
            }
            next += 1;
        }
        due[1..].sort_by_key(|below| Reverse(below.proof.game.position().series()));
        due[1..].iter().for_each(|below| drop(self.check_alone(below, checking)));
        self.check_alone(entry, checking)
    }

    /// Checks a proof, or waits for the thread that does. Each waits only for later series, so none waits for ever.
    fn check_alone(&self, entry: &StoreEntry, checking: CheckHooks) -> Result<ProofSize, String> {
        let mut checked = entry.checked.lock();
        if let Some(checked) = &*checked {
            return checked.clone();
        } else if !(checking.may_go_on)() {
            return Err("the check was stopped".into());
        }
        let size = match entry.proof.check(|claim, position| self.length(claim, position, checking), checking.may_go_on)
        {
            Ok(verified) => {
                let size = ProofSize { length: verified.length, positions: verified.steps.len() };
                (checking.on_checked)(self.path(entry), Ok(verified));
                Ok(size)
            }
            Err(fault) if !(checking.may_go_on)() => return Err(fault.to_string()),
            Err(fault) => {
                (checking.on_checked)(self.path(entry), Err(&fault));
                Err(fault.to_string())
            }
        };
        checked.insert(size).clone()
    }

    /// The length of the quickest valid proof of a claim, or why there is none.
    pub fn length(&self, claim: Claim, position: &Position, checking: CheckHooks) -> Result<u32, String> {
        let proofs = || self.at(position).filter(|entry| entry.proof.makes(claim));
        let quickest = proofs().filter_map(|entry| self.check(entry, checking).ok()).map(|size| size.length).min();
        quickest.ok_or_else(|| match proofs().next() {
            Some(entry) => format!("its proof in {} is not valid", self.path(entry).display()),
            None => "its proof is missing from the files that are checked".into(),
        })
    }

    /// The accounts of the files that are `wanted` and whole, as one.
    pub fn account(&self, wanted: impl Fn(usize) -> bool) -> Account {
        let mut account = Account::default();
        let files = (0..self.files.len()).filter(|&file| wanted(file));
        files.filter_map(|file| self.account_of(file).ok()).for_each(|more| account.merge(more));
        account
    }

    /// The account in a file, or what is wrong with the file.
    pub(super) fn account_of(&self, file: usize) -> Result<Account, String> {
        let packed = self.files[file].content.as_ref().map_err(Fault::to_string)?.account.as_ref();
        packed.map_or(Ok(Account::default()), Account::read).map_err(|fault| fault.to_string())
    }
}
