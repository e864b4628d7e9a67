//! Looking a position up in the built-in book and in stores.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use web_time::Instant;

use super::compiled::BUILT_IN;
use super::finishing::{self, army};
use super::known::ProvenClaim;
use super::view::{StoreView, StoreViews};
use crate::board::{Color, Move};
use crate::files::FileError;
use crate::proofs::checker::{Bounds, Claim, GIVEAWAY_PROOFS, GameValue, ProofRules};
use crate::proofs::store::Account;
use crate::rules::{Game, Position, Turn};
use crate::search::{Options, Stop, Task};

/// The bytes of the proofs that a search checks in case its position lies in one: about a tenth of a second.
pub const BYTES_APPROACHED: usize = 64 << 10;

/// Makes the engines and solvers that get these options use a store, which is a folder of proofs or one file, beside
/// the built-in book. They open it as they start, and check each proof before it counts.
///
/// ```
/// use slavina::{Engine, Limits, Options, Variant, Verdict};
///
/// let mut options = Options::default();
/// options.own_book = false;
/// slavina::proofs::use_store(&mut options, "proofs/b3.proof".as_ref())?;
///
/// let mut game = Variant::named("progressive-giveaway").unwrap().new_game();
/// game.play("b3")?;
/// let mut limits = Limits::default();
/// limits.nodes = Some(1);
/// let report = Engine::new(game.variant(), options)?.solve(&game, &limits);
/// assert!(matches!(report.verdict, Verdict::Win(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn use_store(options: &mut Options, path: &Path) -> Result<(), FileError> {
    path.metadata().map_err(|error| FileError::new("read", path, error))?;
    options.store = Some(path.into());
    Ok(())
}

/// What is proven of one game before any search.
pub struct Book {
    pub rules: &'static ProofRules,
    views: Vec<Arc<StoreView>>,
    has_built_in: AtomicBool,
    has_views: AtomicBool,
    /// When to check no more proofs.
    patience: Mutex<(Stop, Option<Instant>)>,
    /// The limit of the search, if it has one.
    pub(super) nodes: Mutex<Option<u64>>,
}

/// One of Progressive Giveaway that knows nothing.
impl Default for Book {
    fn default() -> Book {
        Book::new(GIVEAWAY_PROOFS, false, Vec::new())
    }
}

impl Book {
    /// Only Progressive Giveaway has a built-in book.
    pub fn new(rules: &'static ProofRules, wants_built_in: bool, views: Vec<Arc<StoreView>>) -> Book {
        let has_built_in = (wants_built_in && rules == GIVEAWAY_PROOFS).into();
        let has_views = (!views.is_empty()).into();
        Book { rules, views, has_built_in, has_views, patience: Mutex::default(), nodes: Mutex::default() }
    }

    /// The books of these options, whose store has been opened.
    pub fn of(rules: &'static ProofRules, options: &Options, views: &StoreViews) -> Book {
        Book::new(rules, options.own_book, views.of(rules))
    }

    /// The same with one more store, which is asked before the others.
    pub fn with(self, view: Arc<StoreView>) -> Book {
        Book::new(self.rules, self.has_built_in.into_inner(), [vec![view], self.views].concat())
    }

    /// Uses what a search may use. Checking proofs gets the first half of its time at most.
    pub fn fit_to(&self, task: &Task) {
        self.has_built_in.store(task.has_book && self.rules == GIVEAWAY_PROOFS, Relaxed);
        self.has_views.store(task.has_store && !self.views.is_empty(), Relaxed);
        *self.nodes.lock() = task.limits.nodes;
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
        let start = *game.at_start().position();
        let may_go_on = || self.is_patient();
        for view in self.views().iter().filter(|_| !self.bounds(game.position()).0.has_winner()) {
            let mut position = start;
            for mv in game.moves() {
                Claim::all().for_each(|claim| drop(view.probe(claim, &position, &may_go_on)));
                position = self.rules.play(&position, mv);
            }
            if self.bounds(&position).0.value().is_none() {
                view.approach(&start, bytes, &may_go_on);
            }
        }
    }

    /// What is known of just this claim. It is quick enough for the search, and passes over the finishing turns.
    #[inline]
    pub fn probe(&self, claim: Claim, position: &Position) -> Option<ProvenClaim> {
        let built_in = self.has_built_in.load(Relaxed).then(|| BUILT_IN.probe(claim, position)).flatten();
        built_in.or_else(|| self.views().iter().find_map(|view| view.probe(claim, position, &|| self.is_patient())))
    }

    /// What is known of a claim, or of the win that bears it out. This holds for every position of a proof where the
    /// claim's side is to move.
    pub fn upholds(&self, claim: Claim, position: &Position) -> Option<ProvenClaim> {
        self.upholds_after(claim, position, &[])
    }

    /// The same with the rest of a turn that begins with the moves `made`.
    fn upholds_after(&self, claim: Claim, start: &Position, made: &[Move]) -> Option<ProvenClaim> {
        let quickest = |claim: Claim| {
            let finish = (claim.side == start.side()).then(|| self.finishing_turn(claim, start, made)).flatten();
            let known = self.probe(claim, start).into_iter().chain(finish);
            known.filter_map(|known| known.after(made)).min_by_key(ProvenClaim::rank)
        };
        let win = Claim::wins(claim.side);
        quickest(win).or_else(|| (claim != win).then(|| quickest(claim))?)
    }

    fn finishing_turn(&self, claim: Claim, start: &Position, made: &[Move]) -> Option<ProvenClaim> {
        let find = |turns: &[Turn]| finishing::find(self.rules, claim, start, made, turns);
        let built_in = self.has_built_in.load(Relaxed).then(|| find(BUILT_IN.lists.get(army(start)))).flatten();
        built_in.or_else(|| self.views().iter().find_map(|view| find(&view.finishing_turns(army(start)))))
    }

    /// What is known of a claim where a game stands, also inside a series. For the side to move it has a turn, or the
    /// rest of one. For the other side it is enough that its last turn was the book's.
    pub fn upholds_in(&self, claim: Claim, game: &Game) -> Option<ProvenClaim> {
        if game.outcome().is_some() {
            return None;
        }
        let (start, made) = game.series_so_far();
        let position = game.position();
        let here = || (!made.is_empty()).then(|| self.upholds(claim, position))?;
        if claim.side == game.side() {
            self.upholds_after(claim, &start, &made).or_else(here).filter(|known| known.turn.is_some())
        } else {
            here().or_else(|| self.upholds(claim, &start)).or_else(|| self.after_last_turn(claim, game))
        }
    }

    /// What is known of a claim of the waiting side, if its last turn has ended where the book's does.
    fn after_last_turn(&self, claim: Claim, game: &Game) -> Option<ProvenClaim> {
        let (before, last_turn) = game.last_whole_turn()?;
        let end = self.rules.play_all(&before, &last_turn);
        let is_alike =
            |known: &ProvenClaim| known.turn.as_ref().is_some_and(|turn| self.rules.play_all(&before, turn) == end);
        let known = self.upholds(claim, &before).filter(is_alike);
        let known = known.or_else(|| self.upholds_after(claim, &before, &last_turn))?;
        Some(ProvenClaim { turn: None, length: known.length.saturating_sub(1) })
    }

    /// The strongest claim of each side that is known to hold where a game stands.
    pub fn claims_in(&self, game: &Game) -> Vec<(Claim, ProvenClaim)> {
        let known = |claim| Some((claim, self.upholds_in(claim, game)?));
        let sides = [game.side(), !game.side()].into_iter();
        match sides.clone().find_map(|side| known(Claim::wins(side))) {
            Some(win) => vec![win],
            None => sides.filter_map(|side| known(Claim::does_not_lose(side))).collect(),
        }
    }

    #[inline]
    pub fn winner(&self, position: &Position) -> Option<(Color, ProvenClaim)> {
        let win = |side| Some((side, self.probe(Claim::wins(side), position)?));
        win(position.side()).or_else(|| win(!position.side()))
    }

    /// What the book and the rules say of a position, and the most series that a win or a loss takes.
    pub fn bounds(&self, position: &Position) -> (Bounds, u32) {
        let mover = position.side();
        if let Some(outcome) = self.rules.outcome(position) {
            return (GameValue::of(outcome.winner(), mover).into(), 0);
        } else if let Some((winner, known)) = self.winner(position) {
            return (Bounds::of(Claim::wins(winner), mover), known.length);
        }
        let draws = Color::ALL.into_iter().map(Claim::does_not_lose);
        let held = draws.filter(|&claim| {
            self.rules.endings.cannot_win(position.board(), !claim.side) || self.probe(claim, position).is_some()
        });
        (Bounds::of_all(held, mover), 0)
    }
}
