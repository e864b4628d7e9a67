//! Checking a whole store, and what comes of that for each position.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use rayon::prelude::*;

use super::handle::Store;
use super::verifier::{CheckHooks, StoreEntry, ValidProof, Verifier};
use crate::files::Fault;
use crate::proofs::checker::{Bounds, CheckAllowance, Evidence, LOAN_BYTES, Verified};
use crate::proofs::error::ProofError;
use crate::rules::Game;
use crate::search::{Stop, new_pool};

/// Hears of a proof that has been checked, on the thread that checked it.
pub type OnChecked<'a> = &'a (dyn Fn(Result<Verified, &Fault>) + Sync);

/// How the proofs of a store are checked. The default is on the calling thread, and to the end.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct CheckOptions<'a> {
    /// The threads to start. With 0 or 1, the calling thread does the work.
    pub threads: u32,
    /// Ends the checks from another thread, or from `on_checked`, with [`ProofError::Stopped`].
    pub stop: Stop,
    /// Lets a check take any time and memory. Otherwise these are in proportion to the size of its proof, and a proof
    /// that asks for more is [too large](Fault::TooLarge).
    pub unbounded: bool,
    /// Hears once of each proof.
    pub on_checked: Option<OnChecked<'a>>,
}

/// What comes of checking a store.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verification {
    /// One for each position that the store makes a claim about, and one for each fault, in the order of the games
    /// and the files.
    pub findings: Vec<StoreFinding>,
    /// What the valid proofs show for the side to move in the game that was asked about.
    pub bounds: Bounds,
    /// If that is a win or a loss, the most series that the game lasts.
    pub within: Option<u32>,
}

/// What the valid proofs say of one position, or one fault.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoreFinding {
    /// The index of its file.
    pub(crate) file: usize,
    /// Its file: the first, if several add up.
    pub path: PathBuf,
    /// The position. There is none for a fault of the file as a whole.
    pub game: Option<Game>,
    /// What is proven, or why nothing is.
    pub checked: Result<ValidProof, Fault>,
}

impl StoreFinding {
    /// Its file and what is wrong there, if anything is.
    pub fn fault(&self) -> Option<(&Path, &Fault)> {
        Some((&self.path, self.checked.as_ref().err()?))
    }
}

impl Verification {
    /// Each file or proof that is not valid or could not be checked.
    pub fn faults(&self) -> impl Iterator<Item = (&Path, &Fault)> {
        self.findings.iter().filter_map(StoreFinding::fault)
    }
}

impl Store {
    /// Checks every proof, and says what the valid ones show of a game. Its position may be that of a proof, lie inside
    /// one, or come one turn before some.
    ///
    /// ```
    /// use slavina::Variant;
    /// use slavina::proofs::{CheckOptions, GameValue, Store};
    ///
    /// # let bytes = include_bytes!("../../../tests/cases/win-1.proof").to_vec();
    /// let store = Store::from_bytes("d4.proof", bytes);
    /// let mut game = Variant::named("progressive-giveaway").unwrap().new_game();
    /// game.play("d4")?;
    ///
    /// let verification = store.verify(&game, &CheckOptions::default())?;
    /// assert_eq!(verification.faults().count(), 0);
    /// assert_eq!(verification.bounds.value(), Some(GameValue::Win));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self, game: &Game, options: &CheckOptions) -> Result<Verification, ProofError> {
        ProofError::rules_of(game)?;
        let evidence = Evidence::about(game);
        let learn = |checked: Result<Verified, &Fault>| {
            checked.iter().for_each(|verified| evidence.learn(verified));
            if let Some(on_checked) = options.on_checked {
                on_checked(checked);
            }
        };
        let options = CheckOptions { on_checked: Some(&learn), ..options.clone() };
        let findings = options.run(self, |verifier, hooks| verifier.findings(0, hooks))?.concat();
        let bytes = if options.unbounded { usize::MAX } else { LOAN_BYTES };
        let may_go_on = || !options.stop.is_requested();
        let (bounds, within) = evidence.conclude(&mut CheckAllowance::of_bytes(bytes, &may_go_on));
        may_go_on().then_some(Verification { findings, bounds, within }).ok_or(ProofError::Stopped)
    }
}

impl CheckOptions<'_> {
    /// The default, but on so many threads.
    pub fn on_threads(threads: u32) -> Self {
        CheckOptions { threads, ..CheckOptions::default() }
    }

    /// Lets `check` use the verifier of each game in a store, and returns its results unless it was stopped.
    pub(crate) fn run<T: Send>(
        &self,
        store: &Store,
        check: impl Fn(&Verifier, CheckHooks) -> T + Sync,
    ) -> Result<Vec<T>, ProofError> {
        let mut verifiers = store.verifiers();
        verifiers.iter_mut().for_each(|verifier| verifier.is_unbounded = self.unbounded);
        let on_checked = |_: &Path, checked: Result<Verified, &Fault>| {
            if let Some(on_checked) = self.on_checked {
                on_checked(checked);
            }
        };
        let hooks = CheckHooks { may_go_on: &|| !self.stop.is_requested(), on_checked: &on_checked };
        let checked = self.install(|| verifiers.iter().map(|verifier| check(verifier, hooks)).collect())?;
        if self.stop.is_requested() { Err(ProofError::Stopped) } else { Ok(checked) }
    }

    /// Does some work on its threads.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, ProofError> {
        Ok(if self.threads > 1 { new_pool(self.threads)?.install(work) } else { work() })
    }
}

impl Verifier {
    /// Checks the files of the sources from `first` on, on the rayon pool that it is called in, if there is one. Each
    /// source gets one finding for a position.
    pub fn findings(&self, first: usize, hooks: CheckHooks) -> Vec<StoreFinding> {
        let is_wanted = |file: usize| self.files[file].source >= first;
        let entries = || self.entries.iter().filter(|entry| is_wanted(entry.file));
        // Premises come before what rests on them, and long proofs first so that the threads end together.
        let mut due: Vec<_> = entries().collect();
        due.sort_by_key(|it| Reverse((it.proof.game.position().series(), it.proof.turns.size())));
        due.sort_by_key(|entry| !entry.proof.premises.is_empty());
        let check = |entry: &StoreEntry| drop(self.check(entry, hooks));
        match rayon::current_thread_index() {
            Some(_) => due.into_iter().par_bridge().for_each(check),
            None => due.into_iter().for_each(check),
        }

        let finding = |file: usize, game: Option<&Game>, checked| StoreFinding {
            file,
            path: self.files[file].path.clone(),
            game: game.cloned(),
            checked,
        };
        let files = (0..self.files.len()).filter(|&file| is_wanted(file));
        let mut findings: Vec<_> =
            files.filter_map(|file| Some(finding(file, None, Err(self.files[file].account().err()?)))).collect();
        let mut places = HashMap::default();
        for entry in entries() {
            let game = &entry.proof.game;
            let checked = self.check(entry, hooks);
            let about = (self.files[entry.file].source, game.position());
            let place = if checked.is_ok() { *places.entry(about).or_insert(findings.len()) } else { findings.len() };
            match (findings.get_mut(place), checked) {
                (Some(StoreFinding { checked: Ok(known), .. }), Ok(more)) => *known = together(*known, more),
                (_, checked) => findings.push(finding(entry.file, Some(game), checked)),
            }
        }
        findings.sort_by_key(|finding| finding.file);
        findings
    }
}

/// What two proofs of one position come to: the stronger or the quicker, or else a draw from two bounds.
fn together(one: ValidProof, other: ValidProof) -> ValidProof {
    match (one.bounds.implies(other.bounds), other.bounds.implies(one.bounds)) {
        (true, true) => std::cmp::min_by_key(one, other, |valid| (valid.length, valid.positions)),
        (true, false) => one,
        (false, true) => other,
        (false, false) => {
            ValidProof { bounds: one.bounds.and(other.bounds), positions: one.positions + other.positions, ..one }
        }
    }
}
