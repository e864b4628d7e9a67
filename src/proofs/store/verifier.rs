//! One run of checks over the proofs that a store has of one game. Each is checked when it is first needed, and only once.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use parking_lot::Mutex;

use super::account::Account;
use super::folder::StoredFile;
use crate::files::Fault;
use crate::proofs::checker::{
    Bounds, CheckAllowance, Claim, Excess, Flaw, MayCheck, Proof, ProofRules, Reserve, Verified, lock_unless_stopped,
};
use crate::rules::Position;

pub struct Verifier {
    pub rules: &'static ProofRules,
    pub files: Vec<StoredFile>,
    pub entries: Vec<StoreEntry>,
    /// Whether a check may take any work and memory, whatever the size of its proof.
    pub is_unbounded: bool,
    by_position: HashMap<Position, Vec<usize>>,
    /// One for each file.
    reserves: Vec<Reserve>,
    /// The answers of [`Verifier::length`] so far.
    lengths: Mutex<HashMap<(Claim, Position), Result<u32, Flaw>>>,
}

pub struct StoreEntry {
    pub proof: Arc<Proof>,
    /// The index of its file.
    pub file: usize,
    checked: Mutex<Option<Result<ValidProof, Fault>>>,
}

/// What a valid proof shows, and how large it is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ValidProof {
    /// What it proves for the side to move.
    pub bounds: Bounds,
    /// In a win or a loss, the most series that the game lasts.
    pub length: u32,
    /// The positions that have a turn, without those of the proofs that it rests on.
    pub positions: usize,
    /// The size that pays for its check.
    pub(super) bytes_used: usize,
}

/// How proofs are checked.
#[derive(Clone, Copy)]
pub struct CheckHooks<'a> {
    /// A check that this stops is made again when it is next needed.
    pub may_go_on: MayCheck<'a>,
    /// Hears once of each proof that is checked, and of its file.
    pub on_checked: &'a (dyn Fn(&Path, Result<Verified, &Fault>) + Sync),
}

impl<'a> CheckHooks<'a> {
    /// With no way to stop.
    pub fn heard_by(on_checked: &'a (dyn Fn(&Path, Result<Verified, &Fault>) + Sync)) -> CheckHooks<'a> {
        CheckHooks { may_go_on: &|| true, on_checked }
    }
}

impl Verifier {
    pub fn new(rules: &'static ProofRules, mut files: Vec<StoredFile>) -> Verifier {
        files.retain(|file| file.rules().is_none_or(|own| own == rules));
        let count = files.iter().map(|file| file.proofs().len()).sum();
        let mut entries = Vec::with_capacity(count);
        let mut by_position = HashMap::<_, Vec<_>>::with_capacity(count);
        for (file, stored) in files.iter().enumerate() {
            for proof in stored.proofs() {
                by_position.entry(*proof.game.position()).or_default().push(entries.len());
                entries.push(StoreEntry { proof: Arc::clone(proof), file, checked: Mutex::default() });
            }
        }
        let reserves = files.iter().map(|file| Reserve::of_file(file.bytes as usize)).collect();
        Verifier { rules, files, entries, is_unbounded: false, by_position, reserves, lengths: Mutex::default() }
    }

    #[cfg(test)]
    pub fn set_reserves(&mut self, bytes: usize) {
        self.reserves.fill_with(|| Reserve::of_bytes(bytes));
    }

    /// The entries that are about a position.
    pub fn at(&self, position: &Position) -> impl Iterator<Item = &StoreEntry> {
        self.by_position.get(position).into_iter().flatten().map(|&index| &self.entries[index])
    }

    /// The entries that would show a claim.
    fn making(&self, claim: Claim, position: &Position) -> impl Iterator<Item = &StoreEntry> {
        self.at(position).filter(move |entry| entry.proof.makes(claim))
    }

    pub fn path(&self, entry: &StoreEntry) -> &Path {
        &self.files[entry.file].path
    }

    /// Checks a proof and what it rests on, the latest series first. A stranger's chain of premises may be too long for
    /// the stack.
    pub fn check(&self, entry: &StoreEntry, hooks: CheckHooks) -> Result<ValidProof, Fault> {
        let mut due = HashSet::new();
        let mut resting = vec![&entry.proof];
        while let Some(proof) = resting.pop() {
            for premise @ (claim, position) in &proof.premises {
                let is_later = position.series() > proof.game.position().series();
                if is_later && !self.lengths.lock().contains_key(premise) && due.insert(premise) {
                    resting.extend(self.making(*claim, position).map(|below| &below.proof));
                }
            }
        }
        let mut due = Vec::from_iter(due);
        due.sort_by_key(|(_, position)| Reverse(position.series()));
        for (claim, position) in due {
            if self.length(*claim, position, hooks).is_err_and(|flaw| flaw.is_stop()) {
                return Err(Fault::Stopped);
            }
        }
        self.check_alone(entry, hooks)
    }

    /// Checks a proof, or waits for the thread that does. Each waits only for later series, so none waits for ever.
    fn check_alone(&self, entry: &StoreEntry, hooks: CheckHooks) -> Result<ValidProof, Fault> {
        let mut checked = lock_unless_stopped(&entry.checked, hooks.may_go_on)?;
        if let Some(checked) = &*checked {
            return checked.clone();
        } else if !(hooks.may_go_on)() {
            return Err(Fault::Stopped);
        }
        let valid = match self.play(entry, hooks) {
            Ok((verified, bytes_used)) => {
                let Verified { bounds, length, .. } = verified;
                let positions = verified.steps.len();
                (hooks.on_checked)(self.path(entry), Ok(verified));
                Ok(ValidProof { bounds, length, positions, bytes_used })
            }
            Err(Fault::Stopped) => return Err(Fault::Stopped),
            Err(fault) => {
                (hooks.on_checked)(self.path(entry), Err(&fault));
                Err(fault)
            }
        };
        checked.insert(valid).clone()
    }

    /// Checks a proof for the sake of its steps, whether or not it has been checked before.
    pub fn replay(&self, entry: &StoreEntry, may_go_on: MayCheck) -> Result<Verified, Fault> {
        self.play(entry, CheckHooks { may_go_on, on_checked: &|_, _| {} }).map(|(verified, _)| verified)
    }

    /// Plays a proof within its allowance, and also returns the size that pays for that.
    fn play(&self, entry: &StoreEntry, hooks: CheckHooks) -> Result<(Verified, usize), Fault> {
        let bytes = entry.proof.turns.size();
        let reserve = &self.reserves[entry.file];
        let mut allowance = match self.is_unbounded {
            true => CheckAllowance::unbounded(hooks.may_go_on),
            false => reserve.lend(bytes, hooks.may_go_on),
        };
        let verified = entry.proof.check(|claim, position| self.length(claim, position, hooks), &mut allowance);
        if !matches!(verified, Err(Fault::Stopped)) {
            log::trace!("a proof of {bytes} bytes has used {}: {}", allowance.bytes_used(), entry.proof.game.fen());
            reserve.charge(bytes, &allowance);
        }
        Ok((verified?, allowance.bytes_used()))
    }

    /// The length of the quickest valid proof of a claim, or why there is none.
    pub fn length(&self, claim: Claim, position: &Position, hooks: CheckHooks) -> Result<u32, Flaw> {
        if let Some(length) = self.lengths.lock().get(&(claim, *position)) {
            return length.clone();
        }
        let mut length = Err(Flaw::MissingPremise);
        for entry in self.making(claim, position) {
            length = match (self.check(entry, hooks), length) {
                (Err(Fault::Stopped), _) => return Err(Fault::Stopped.into()),
                (Ok(valid), known) => Ok(valid.length.min(known.unwrap_or(u32::MAX))),
                (Err(_), Ok(known)) => Ok(known),
                (Err(Fault::At { .. }), Err(Flaw::MissingPremise)) => {
                    Err(Flaw::InvalidPremise(self.path(entry).into()))
                }
                (Err(Fault::At { .. }), flaw) => flaw,
                (Err(Fault::TooLarge { .. }), _) => Err(Excess::Premise(self.path(entry).into()).into()),
                (Err(unreadable), _) => Err(unreadable.into()),
            };
        }
        self.lengths.lock().insert((claim, *position), length.clone());
        length
    }

    /// The accounts of the files that are `wanted` and whole, as one.
    pub fn account(&self, wanted: impl Fn(usize) -> bool) -> Account {
        let files = self.files.iter().enumerate().filter(|&(index, _)| wanted(index));
        files.filter_map(|(_, file)| file.account().ok()).collect()
    }
}
