//! The first turns of a game, which the book narrows down to one each.

use crate::proofs::book::{Book, TurnValues, USUAL_MOVES};
use crate::rules::{Position, Turn};

/// A later series has too many turns to look up before each search.
const LAST_SERIES_LISTED: u16 = 2;

/// The one turn that is not proven to lose, at the start of a game.
pub fn only_turn(book: &Book, position: &Position) -> Option<Turn> {
    if position.series() > LAST_SERIES_LISTED || book.is_empty() {
        return None;
    }
    let [only] = book.turn_values(position, USUAL_MOVES).filter(TurnValues::is_known)?.open.try_into().ok()?;
    Some(only.turn)
}
