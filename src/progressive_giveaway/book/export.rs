//! The whole strategy for a position, from the proofs of a store.

use std::sync::Arc;

use super::lookup::Book;
use super::survey::{Survey, USUAL_MOVES};
use super::view::StoreView;
use crate::files::Fault;
use crate::progressive_giveaway::proof::{Bounds, Proof, Verified};
use crate::rules::{Game, Position};

/// The strategy for all that a store proves of a position, which may lie inside a proof or a turn before some. It
/// rests on nothing, and has been checked as a whole. The view must be a [whole](StoreView::whole) one.
pub fn strategy(view: &Arc<StoreView>, game: &Game) -> Result<Verified, Fault> {
    let (book, start) = (Book::new(false, vec![Arc::clone(view)]), game.position());
    book.approach(game, usize::MAX);
    let mut bounds = book.bounds(start).0;
    let survey = bounds.value().is_none().then(|| book.survey(start, 100 * USUAL_MOVES)).flatten();
    bounds = survey.iter().fold(bounds, |bounds, survey| bounds.and(survey.bounds().0));
    if bounds == Bounds::default() {
        return Err(Fault::at(game.fen_and_moves(), "no valid proof says anything of this position"));
    }
    let mut guide = |claim, position: &Position, _: &[_]| {
        let first = || Some(survey.as_ref().filter(|_| position == start).and_then(Survey::best)?.turn.clone());
        first().or_else(|| book.upholds(claim, position)?.turn)
    };
    Proof::make(game, bounds, &mut guide, &|_, _| None, &|| true).map(|(_, verified)| verified)
}
