//! A store as a book. A proof is checked when a position of it is first looked up, and counts only from then on.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::{HashMap, HashSet};
use parking_lot::RwLock;

use super::finishing::{self, Army, army};
use super::known::{ProvenClaim, facts};
use crate::board::{Color, Rank};
use crate::files::{Fault, FileError};
use crate::proofs::checker::{Claim, MayCheck, ProofRules, Verified};
use crate::proofs::store::{CheckHooks, Store, Verifier};
use crate::rules::{Position, Turn};
use crate::search::Options;

/// Beyond so many positions, or about 150 MB, a view keeps finishing turns by their armies, as the built-in book does.
const MOST_WHOLE: usize = 800_000;
const FILTER_WORDS: usize = 1 << 18;

/// A view for each game of a store. All that they learn is shared by those who get them.
#[derive(Clone, Default)]
pub struct StoreViews(Vec<Arc<StoreView>>);

impl StoreViews {
    /// Opens the store of these options, if they have one.
    pub fn open(options: &Options) -> Result<StoreViews, FileError> {
        let store = options.store.as_ref().map(Store::open_lazily).transpose()?;
        Ok(StoreViews(store.iter().flat_map(Store::verifiers).map(StoreView::new).map(Arc::new).collect()))
    }

    pub fn of(&self, rules: &ProofRules) -> Vec<Arc<StoreView>> {
        self.0.iter().filter(|view| view.store.rules == rules).cloned().collect()
    }
}

pub struct StoreView {
    pub store: Verifier,
    /// Whole positions, since a stranger could choose two with one key.
    known: RwLock<HashMap<(Claim, Position), ProvenClaim>>,
    finishing: RwLock<HashMap<Army, HashSet<Turn>>>,
    /// A bit for the key of each position that is known or claimed, which spares nearly every lookup the lock.
    filter: Box<[AtomicU64]>,
    most_whole: usize,
}

impl StoreView {
    pub fn new(store: Verifier) -> StoreView {
        for file in &store.files {
            file.content.as_ref().err().inspect(|fault| warn(&file.path, fault));
        }
        let filter = bytemuck::zeroed_slice_box(FILTER_WORDS);
        let view =
            StoreView { store, known: RwLock::default(), finishing: RwLock::default(), filter, most_whole: MOST_WHOLE };
        view.store.entries.iter().for_each(|entry| view.mark(entry.proof.game.position()));
        view
    }

    /// A view that has the very turn of its proof for each position.
    pub fn whole(store: Verifier) -> StoreView {
        StoreView { most_whole: usize::MAX, ..StoreView::new(store) }
    }

    fn bit(&self, position: &Position) -> (&AtomicU64, u64) {
        let key = position.key();
        (&self.filter[(key >> 6) as usize % FILTER_WORDS], 1 << (key % 64))
    }

    fn mark(&self, position: &Position) {
        let (word, bit) = self.bit(position);
        word.fetch_or(bit, Relaxed);
    }

    #[inline]
    pub fn probe(&self, claim: Claim, position: &Position, may_go_on: MayCheck) -> Option<ProvenClaim> {
        let (word, bit) = self.bit(position);
        if word.load(Relaxed) & bit == 0 {
            return None;
        }
        let known = || self.known.read().get(&(claim, *position)).cloned();
        known().or_else(|| self.stored_length(claim, position, may_go_on).and_then(|_| known()))
    }

    /// The finishing turns for an army, in an order that does not depend on that of the checks.
    pub fn finishing_turns(&self, army: Army) -> Vec<Turn> {
        let mut turns: Vec<Turn> = self.finishing.read().get(&army).into_iter().flatten().cloned().collect();
        finishing::sort(&mut turns);
        turns
    }

    /// The length of a valid proof that makes just this position its claim. Another proof may rest on it.
    pub fn stored_length(&self, claim: Claim, position: &Position, may_go_on: MayCheck) -> Option<u32> {
        self.store.at(position).next()?;
        self.checking(may_go_on, |checking| self.store.length(claim, position, checking).ok())
    }

    /// Lets `check` check proofs of the store, and learns from those that are valid.
    pub fn checking<T>(&self, may_go_on: MayCheck, check: impl FnOnce(CheckHooks) -> T) -> T {
        let on_checked = |path: &Path, checked: Result<Verified, &Fault>| match checked {
            Ok(verified) => self.learn(verified),
            Err(fault) => warn(path, fault),
        };
        check(CheckHooks { may_go_on, on_checked: &on_checked })
    }

    /// Checks the proofs that might pass through a position, the smallest first, up to so many of their bytes.
    pub fn approach(&self, position: &Position, mut bytes: usize, may_go_on: MayCheck) {
        let above = self.store.entries.iter().filter(|entry| may_lead_to(entry.proof.game.position(), position));
        let mut above: Vec<_> = above.map(|entry| (entry.proof.turns.size(), entry)).collect();
        above.sort_by_key(|&(size, _)| size);
        for (size, entry) in above {
            let Some(left) = bytes.checked_sub(size) else { return };
            bytes = left;
            let _ = self.checking(may_go_on, |checking| self.store.check(entry, checking));
        }
    }

    pub fn learn(&self, mut verified: Verified) {
        if self.known.read().len() + 2 * verified.steps.len() > self.most_whole {
            let last_steps = finishing::take_from(&mut verified);
            let mut finishing = self.finishing.write();
            for step in last_steps {
                finishing.entry(army(&step.position)).or_default().insert(step.turn);
            }
        }
        let after_turns: Vec<_> = (verified.steps.iter().filter(|step| !step.is_last))
            .map(|it| {
                (
                    it.claim,
                    self.store.rules.play_all(&it.position, &it.turn),
                    ProvenClaim::new(it.claim, None, it.length - 1),
                )
            })
            .collect();
        let mut all = self.known.write();
        for (claim, position, known) in facts(verified).chain(after_turns) {
            self.mark(&position);
            if all.get(&(claim, position)).is_none_or(|old| known.rank() < old.rank()) {
                all.insert((claim, position), known);
            }
        }
    }
}

fn warn(path: &Path, fault: &Fault) {
    let state = if fault.is_invalid() { "is not valid" } else { "could not be checked" };
    log::warn!("{} {state}, and is not believed: {fault}", path.display());
}

/// False if no game can come from the one position to the other.
fn may_lead_to(from: &Position, to: &Position) -> bool {
    let before = from.board();
    let after = to.board();
    let has_no_more = |side| {
        let unmoved = after.pawns(side) & Rank::Second.relative_to(side).bitboard();
        let moved = after.men(side).iter().filter(|&square| after.man_on(square) != before.man_on(square));
        let series = (from.series()..=to.series()).filter(|&series| Position::side_of_series(series) == side);
        let moves = series.map(|series| usize::from(if series == to.series() { to.moves_made() } else { series }));
        after.men(side).len() <= before.men(side).len()
            && after.pawns(side).len() <= before.pawns(side).len()
            && unmoved.is_subset(before.pawns(side))
            && moved.count() <= moves.sum()
    };
    from.series() <= to.series() && Color::ALL.into_iter().all(has_no_more)
}
