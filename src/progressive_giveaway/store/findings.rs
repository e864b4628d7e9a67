//! Checking a whole store, and what comes of that for each position.

use std::cmp::Reverse;
use std::path::Path;

use foldhash::HashMap;
use rayon::prelude::*;

use super::checking::{CheckHooks, ProofSize, Store};
use crate::progressive_giveaway::proof::Bounds;
use crate::rules::Game;

/// What the valid proofs say of one position, or one fault.
pub struct StoreFinding<'a> {
    /// The index of its file: the first, if several add up.
    pub file: usize,
    pub path: &'a Path,
    /// Nothing for a fault of the file as a whole.
    pub game: Option<&'a Game>,
    pub checked: Result<(Bounds, ProofSize), String>,
}

impl StoreFinding<'_> {
    /// Its file and what is wrong there, if anything is.
    pub fn fault(&self) -> Option<(&Path, &String)> {
        Some((self.path, self.checked.as_ref().err()?))
    }
}

impl Store {
    /// Checks the files of the sources from `first` on, on the current rayon pool. Each source gets one finding for a
    /// position.
    pub fn findings(&self, first: usize, checking: CheckHooks) -> Vec<StoreFinding<'_>> {
        let is_wanted = |file: usize| self.files[file].source >= first;
        let entries = || self.entries.iter().filter(|entry| is_wanted(entry.file));
        // Premises come before what rests on them, and long proofs first so that the threads end together.
        let mut due: Vec<_> = entries().collect();
        due.sort_by_key(|it| Reverse((it.proof.game.position().series(), it.proof.turns.size())));
        due.sort_by_key(|entry| !entry.proof.premises.is_empty());
        due.into_iter().par_bridge().for_each(|entry| drop(self.check(entry, checking)));

        let finding = |file: usize, game, checked| StoreFinding { file, path: &self.files[file].path, game, checked };
        let files = (0..self.files.len()).filter(|&file| is_wanted(file));
        let mut findings: Vec<_> =
            files.filter_map(|file| Some(finding(file, None, Err(self.account_of(file).err()?)))).collect();
        let mut places = HashMap::default();
        for entry in entries() {
            let game = &entry.proof.game;
            let checked = self.check(entry, checking).map(|size| (entry.proof.bounds, size));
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
fn together(one: (Bounds, ProofSize), other: (Bounds, ProofSize)) -> (Bounds, ProofSize) {
    match (one.0.implies(other.0), other.0.implies(one.0)) {
        (true, true) => std::cmp::min_by_key(one, other, |(_, size)| (size.length, size.positions)),
        (true, false) => one,
        (false, true) => other,
        (false, false) => (one.0.and(other.0), ProofSize { positions: one.1.positions + other.1.positions, ..one.1 }),
    }
}
