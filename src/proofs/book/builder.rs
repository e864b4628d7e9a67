//! Making a book from proofs that have been checked.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use foldhash::HashMap;
use parking_lot::Mutex;
use rayon::prelude::*;

use super::compiled::{self, BOOK, BOOK_WITHOUT_LISTS, key};
use super::finishing::{self, Army, LONGEST_FINISH, army};
use super::known::{ProvenClaim, facts};
use crate::files::checksummed::is_of_kind;
use crate::files::{Destination, FileError};
use crate::proofs::checker::{Aim, Claim, GIVEAWAY_PROOFS, ProofRules, ProofStep, Verified};
use crate::rules::{Position, Turn};
use crate::search::{EngineError, new_pool};

/// Makes the file that is built into the program as its opening book.
///
/// The book holds a turn for every position of the proofs, and does not depend on their order.
///
/// ```
/// use slavina::proofs::{BookBuilder, verify};
///
/// let builder = BookBuilder::default();
/// builder.add(verify(include_bytes!("../../../tests/cases/win-1.proof"))?);
/// assert!(builder.positions() > 1);
/// assert!(builder.finish(1)?.starts_with(b"slavina book 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct BookBuilder {
    entries: Mutex<BTreeMap<u64, ProvenClaim>>,
    finishes: Mutex<BTreeMap<Army, Finishes>>,
}

/// The finishing turns that the proofs have for one army, each with the positions that it serves.
type Finishes = HashMap<Turn, Vec<Finish>>;

struct Finish {
    position: Position,
    claim: Claim,
    /// The parent's length may count on a win in one series.
    is_win_in_one: bool,
}

impl BookBuilder {
    /// The place for a book. A file that is there must be a book, unless `force` is given.
    pub fn destination(path: &Path, force: bool) -> Result<Destination, FileError> {
        Destination::claim(path, force, |head| is_of_kind(head, BOOK_WITHOUT_LISTS).or_else(|_| is_of_kind(head, BOOK)))
    }

    /// The positions that have been taken in. One that ends lines of several proofs counts for each.
    pub fn positions(&self) -> usize {
        self.entries.lock().len()
            + self.finishes.lock().values().flat_map(Finishes::values).map(Vec::len).sum::<usize>()
    }

    /// Takes in a proof, unless it is of another game than Progressive Giveaway. Several threads may do so at once.
    pub fn add(&self, mut verified: Verified) {
        if ProofRules::of(&verified.game) != GIVEAWAY_PROOFS {
            return;
        }
        let last_steps = finishing::take_from(&mut verified);
        let mut finishes = self.finishes.lock();
        for ProofStep { claim, position, turn, length, .. } in last_steps {
            let finish = Finish { position, claim, is_win_in_one: claim.aim == Aim::Win && length < LONGEST_FINISH };
            finishes.entry(army(&position)).or_default().entry(turn).or_default().push(finish);
        }
        drop(finishes);

        let rank = |known: &ProvenClaim| (known.rank(), known.turn.as_ref().map(|turn| turn.to_string()));
        let mut entries = self.entries.lock();
        for (claim, position, known) in facts(verified) {
            let key = key(claim, &position);
            if entries.get(&key).is_none_or(|old| rank(&known) < rank(old)) {
                entries.insert(key, known);
            }
        }
    }

    /// The bytes of the book, worked out on so many threads.
    pub fn finish(self, threads: u32) -> Result<Vec<u8>, EngineError> {
        let finishes = self.finishes.into_inner().into_par_iter();
        let lists = finishes.map(|(army, finishes)| (army, few_turns_for_all(finishes)));
        let lists: Vec<_> = new_pool(threads)?.install(|| lists.collect());
        Ok(compiled::write(self.entries.into_inner().iter(), &lists).expect("a vector takes every write"))
    }
}

/// Goes through the turns from the most used on, and keeps each that has a position which those before do not serve.
/// That halves the lists.
fn few_turns_for_all(finishes: Finishes) -> Vec<Turn> {
    let mut finishes = Vec::from_iter(finishes);
    finishes
        .sort_by_cached_key(|(turn, served)| (Reverse(served.len()), Vec::from_iter(turn.iter().map(|mv| mv.bits()))));
    let mut kept = Vec::new();
    for (turn, served) in finishes {
        if !served.iter().all(|finish| is_served(finish, &mut kept)) {
            kept.push(turn);
        }
    }
    finishing::sort(&mut kept);
    kept
}

/// The turn that serves is moved to the front, since it is likely to serve the next position too.
fn is_served(Finish { position, claim, is_win_in_one }: &Finish, turns: &mut [Turn]) -> bool {
    let serves = |turn| {
        let found = finishing::find(GIVEAWAY_PROOFS, *claim, position, &[], std::slice::from_ref(turn));
        found.is_some_and(|found| found.length == 1 || !is_win_in_one)
    };
    let found = turns.iter().position(serves);
    found.inspect(|&place| turns[..=place].rotate_right(1)).is_some()
}
