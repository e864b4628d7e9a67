//! The whole strategy for a position, from the proofs of a store.

use std::sync::Arc;

use super::lookup::Book;
use super::turn_values::{TurnValues, USUAL_MOVES};
use super::view::StoreView;
use crate::files::Fault;
use crate::proofs::checker::{Bounds, Verified};
use crate::proofs::error::ProofError;
use crate::proofs::store::{CheckOptions, Store, Verifier};
use crate::rules::{Game, Position};

impl Store {
    /// The strategy for all that the store proves of a game's position, which may lie inside a proof or a turn before
    /// some. It rests on nothing, and has been checked as a whole. See [`Verified::turns`].
    pub fn strategy(&self, game: &Game, options: &CheckOptions) -> Result<Verified, ProofError> {
        let view = whole_view(self.verifier(ProofError::rules_of(game)?), options);
        options.install(|| strategy(&view, game, options))?.map_err(ProofError::in_check(game.fen_and_moves()))
    }

    /// The same for each of its proofs in turn, unless one of its files is not whole.
    pub fn strategies(
        &self,
        options: &CheckOptions,
    ) -> Result<impl Iterator<Item = Result<Verified, ProofError>>, ProofError> {
        let views: Vec<_> = self.verifiers().into_iter().map(|verifier| whole_view(verifier, options)).collect();
        for file in views.iter().flat_map(|view| &view.store.files) {
            file.content.as_ref().map_err(Fault::clone).map_err(ProofError::in_file(&file.path))?;
        }
        let entries = |view: Arc<StoreView>| (0..view.store.entries.len()).map(move |index| (Arc::clone(&view), index));
        Ok(views.into_iter().flat_map(entries).map(move |(view, index)| {
            let entry = &view.store.entries[index];
            let may_go_on = || !options.stop.is_requested();
            let whole = match entry.proof.premises.is_empty() {
                true => view.store.replay(entry, &may_go_on),
                false => options.install(|| {
                    view.checking(&may_go_on, |hooks| view.store.check(entry, hooks))?;
                    strategy(&view, &entry.proof.game, options)
                })?,
            };
            whole.map_err(ProofError::in_check(view.store.path(entry).display()))
        }))
    }
}

fn whole_view(store: Verifier, options: &CheckOptions) -> Arc<StoreView> {
    let mut view = StoreView::whole(store);
    view.store.is_unbounded = options.unbounded;
    Arc::new(view)
}

fn strategy(view: &Arc<StoreView>, game: &Game, options: &CheckOptions) -> Result<Verified, Fault> {
    let book = Book::new(view.store.rules, false, vec![Arc::clone(view)]);
    let start = game.position();
    book.check_until(options.stop.clone(), None);
    book.approach(game, usize::MAX);
    let mut bounds = book.bounds(start).0;
    let values = bounds.value().is_none().then(|| book.turn_values(start, 100 * USUAL_MOVES)).flatten();
    bounds = values.iter().fold(bounds, |bounds, values| bounds.and(values.bounds().0));
    if options.stop.is_requested() {
        return Err(Fault::Stopped);
    } else if bounds == Bounds::default() {
        return Err(Fault::at("the store", "no valid proof says anything of this position"));
    }
    let mut guide = |claim, position: &Position, _: &[_]| {
        let first = || Some(values.as_ref().filter(|_| position == start).and_then(TurnValues::best)?.turn.clone());
        first().or_else(|| book.upholds(claim, position)?.turn)
    };
    Verified::by_playing(game, bounds, &mut guide, &|| !options.stop.is_requested())
}
