//! The first turns of a game, which the book narrows down to a few.

use crate::book::Book;
use crate::rules::Turn;
use crate::search::{Purpose, Task};

/// Up to this series no search can tell the open turns apart.
const LAST_SERIES_BY_LOT: u16 = 2;

/// One of the few turns that the book leaves open at the start of a game, by lot.
pub fn draw_lots(book: &Book, task: &Task) -> Option<Turn> {
    let position = task.game.position();
    if position.series() > LAST_SERIES_BY_LOT {
        return None;
    }
    let survey = book.survey(position)?;
    // Games must differ although no seed is given, while a script's analysis must not.
    let seed = if task.purpose == Purpose::Play && task.seed == 0 { fastrand::u64(..) } else { task.seed };
    fastrand::Rng::with_seed(seed).choice(survey.open)
}
