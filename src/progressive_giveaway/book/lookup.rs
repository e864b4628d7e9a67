//! Looking a position up in the built-in book and in stores.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use parking_lot::Mutex;

use super::compiled::BUILT_IN;
use super::known::ProvenClaim;
use super::view::StoreView;
use crate::board::Color;
use crate::files::FileError;
use crate::progressive_giveaway::proof::{Bounds, Claim, GameValue, cannot_win};
use crate::progressive_giveaway::store::{Account, Store};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};
use crate::search::{Attachment, Options, Stop, Task};

/// The bytes of the proofs that a search checks in case its position lies in one: about a tenth of a second.
pub const BYTES_APPROACHED: usize = 64 << 10;

/// Makes searches with these options use a store, which is a folder of proofs or one file, beside the built-in book.
/// Each proof is checked before it counts.
pub fn use_store(options: &mut Options, path: &Path) -> Result<(), FileError> {
    options.store = Some(Attachment(Arc::new(StoreView::new(&Store::open_lazily(path)?))));
    Ok(())
}

/// What is proven before any search.
#[derive(Default)]
pub struct Book {
    views: Vec<Arc<StoreView>>,
    has_built_in: AtomicBool,
    has_views: AtomicBool,
    /// When to check no more proofs.
    patience: Mutex<(Stop, Option<Instant>)>,
}

impl Book {
    pub fn new(has_built_in: bool, views: Vec<Arc<StoreView>>) -> Book {
        Book { has_built_in: has_built_in.into(), has_views: (!views.is_empty()).into(), views, ..Book::default() }
    }

    pub fn of(options: &Options) -> Book {
        let view = options.store.clone().and_then(|store| store.0.downcast().ok());
        Book::new(options.own_book, Vec::from_iter(view))
    }

    /// The same with one more store, which is asked before the others.
    pub fn with(self, view: Arc<StoreView>) -> Book {
        Book::new(self.has_built_in.into_inner(), [vec![view], self.views].concat())
    }

    /// Uses what a search may use. Checking proofs gets the first half of its time at most.
    pub fn fit_to(&self, task: &Task) {
        self.has_built_in.store(task.has_book, Relaxed);
        self.has_views.store(task.has_store && !self.views.is_empty(), Relaxed);
        let time = task.limits.time(task.game.position().series());
        self.check_until(task.limits.stop.clone(), time.and_then(|time| task.started.checked_add(time / 2)));
    }

    pub fn check_until(&self, stop: Stop, deadline: Option<Instant>) {
        *self.patience.lock() = (stop, deadline);
    }

    pub(super) fn has_time(&self) -> bool {
        self.patience.lock().1.is_none_or(|deadline| Instant::now() < deadline)
    }

    fn is_patient(&self) -> bool {
        self.has_time() && !self.patience.lock().0.is_requested()
    }

    #[inline]
    fn views(&self) -> &[Arc<StoreView>] {
        if self.has_views.load(Relaxed) { &self.views } else { &[] }
    }

    pub fn has_stores(&self) -> bool {
        !self.views().is_empty()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_stores() && !self.has_built_in.load(Relaxed)
    }

    /// Whether a store makes a claim about the start of this series.
    pub fn has_claims_in(&self, series: u16) -> bool {
        self.views().iter().flat_map(|view| &view.store.entries).any(|it| it.proof.game.position().series() == series)
    }

    /// The accounts of all its stores.
    pub fn account(&self) -> Account {
        let mut account = Account::default();
        self.views().iter().for_each(|view| account.merge(view.store.account(|_| true)));
        account
    }

    /// Checks the proofs that a game has gone through, so that their later positions are known. If it began from a
    /// set-up position, the same for so many bytes of those that might lead there.
    pub fn approach(&self, game: &Game, bytes: usize) {
        let (start, may_go_on) = (*game.at_start().position(), || self.is_patient());
        for view in self.views().iter().filter(|_| !self.bounds(game.position()).0.has_winner()) {
            let mut position = start;
            for mv in game.moves() {
                Claim::all().for_each(|claim| drop(view.probe(claim, &position, &may_go_on)));
                position = RULES.play(&position, mv);
            }
            if self.bounds(&position).0.value().is_none() {
                view.approach(&start, bytes, &may_go_on);
            }
        }
    }

    /// What is known of just this claim.
    #[inline]
    pub fn probe(&self, claim: Claim, position: &Position) -> Option<ProvenClaim> {
        let built_in = self.has_built_in.load(Relaxed).then(|| BUILT_IN.probe(claim, position)).flatten();
        built_in.or_else(|| self.views().iter().find_map(|view| view.probe(claim, position, &|| self.is_patient())))
    }

    /// What is known of a claim, or of the win that bears it out.
    pub fn upholds(&self, claim: Claim, position: &Position) -> Option<ProvenClaim> {
        let win = Claim::wins(claim.side);
        self.probe(win, position).or_else(|| (claim != win).then(|| self.probe(claim, position))?)
    }

    /// The same with a turn, also for the rest of one that has been begun.
    pub fn upholds_in(&self, claim: Claim, game: &Game) -> Option<ProvenClaim> {
        let (start, made) = game.series_so_far();
        let rest = |known: ProvenClaim| known.after(&made);
        let known = || self.upholds(claim, &start).and_then(rest).or_else(|| self.upholds(claim, game.position()));
        game.outcome().is_none().then(known)?.filter(|known| known.turn.is_some())
    }

    #[inline]
    pub fn winner(&self, position: &Position) -> Option<(Color, ProvenClaim)> {
        let win = |side| Some((side, self.probe(Claim::wins(side), position)?));
        win(position.side()).or_else(|| win(!position.side()))
    }

    /// What the book and the rules say of a position, and the most series that a win or a loss takes.
    pub fn bounds(&self, position: &Position) -> (Bounds, u32) {
        let mover = position.side();
        if let Some(outcome) = RULES.outcome(position) {
            return (GameValue::of(outcome.winner(), mover).into(), 0);
        } else if let Some((winner, known)) = self.winner(position) {
            return (Bounds::of(Claim::wins(winner), mover), known.length);
        }
        let draws = Color::ALL.into_iter().map(Claim::does_not_lose);
        let held =
            draws.filter(|&claim| cannot_win(position.board(), !claim.side) || self.probe(claim, position).is_some());
        (Bounds::of_all(held, mover), 0)
    }
}
