//! An opening book of any size, of which only one batch is in memory.

use std::collections::BTreeMap;

use parking_lot::Mutex;

use super::error::{OpeningError, OpeningFault};
use crate::board::mix;
use crate::rules::Game;

/// A stored match is recognised by its first batch, so this must never change.
const BATCH: usize = 2000;

/// An opening that has been found in its file. Playing its moves can wait until it is known to be wanted.
pub type UnplayedOpening = Box<dyn FnOnce() -> Result<Game, OpeningError>>;

pub type BookEntries = Box<dyn Iterator<Item = Result<UnplayedOpening, OpeningError>>>;

/// Where an opening comes in the order of play: a number that is drawn for it, and its place in the file.
type PlayOrder = (u64, u64);

/// The openings of a match. Of a file of any size, only 2,000 are in memory at a time.
pub struct OpeningBook {
    /// Reads the file from its top.
    read: Box<dyn Fn() -> BookEntries + Sync + Send>,
    /// The seed of the order, unless it is that of the file.
    pub(super) shuffle: Option<u64>,
    first: Batch,
    later: Mutex<LaterBatch>,
}

#[derive(Default)]
struct Batch {
    /// The place of its first opening in the order of play.
    start: usize,
    games: Vec<Game>,
    /// The rank of its last opening, if more follow.
    more_after: Option<PlayOrder>,
}

/// The last batch that was read after the first, and the number of all openings once that is known.
#[derive(Default)]
struct LaterBatch {
    batch: Option<Batch>,
    count: Option<usize>,
}

impl OpeningBook {
    /// Reads the first batch. A shuffled book is read to its end for that, but only the batch is played.
    pub(super) fn open(
        read: impl Fn() -> BookEntries + Sync + Send + 'static,
        shuffle: Option<u64>,
    ) -> Result<Self, OpeningError> {
        let book = OpeningBook { read: Box::new(read), shuffle, first: Batch::default(), later: Mutex::default() };
        Ok(OpeningBook { first: book.read_batch(0, None)?, ..book })
    }

    /// A book of these games, in their order. They must be of one variant and layout, and not be over.
    pub fn of(games: Vec<Game>) -> Result<OpeningBook, OpeningError> {
        let usual = games.first().ok_or_else(|| OpeningError::Empty("the list".into()))?;
        for (game, number) in games.iter().zip(1..) {
            let place = || if games.len() > 1 { format!("opening {number}: ") } else { String::new() };
            check_opening(game, usual).map_err(|fault| fault.at(place()))?;
        }
        let first = Batch { games, ..Batch::default() };
        let read = Box::new(|| Box::new(std::iter::empty()) as BookEntries);
        Ok(OpeningBook { read, shuffle: None, first, later: Mutex::default() })
    }

    pub(super) fn first_batch(&self) -> &[Game] {
        &self.first.games
    }

    /// The number of openings, unless they are too many to have been counted yet.
    pub fn known_length(&self) -> Option<usize> {
        self.first.more_after.is_none().then_some(self.first.games.len())
    }

    /// Every opening of a book that has several batches, in the order of the file.
    pub(super) fn all(&self) -> impl Iterator<Item = Result<Game, OpeningError>> {
        (self.read)().map(|entry| entry?())
    }

    /// The opening at a place in the order of play. After the last comes the first again.
    pub(super) fn get(&self, mut place: usize) -> Result<Game, OpeningError> {
        let mut later = self.later.lock();
        loop {
            place = later.count.map_or(place, |count| place % count);
            let batch = later.batch.as_ref().filter(|batch| batch.start <= place).unwrap_or(&self.first);
            let end = batch.start + batch.games.len();
            match (batch.games.get(place - batch.start), batch.more_after) {
                (Some(game), _) => return Ok(game.clone()),
                (None, None) => later.count = Some(end),
                (None, last) => later.batch = Some(self.read_batch(end, last)?),
            }
        }
    }

    fn read_batch(&self, start: usize, after: Option<PlayOrder>) -> Result<Batch, OpeningError> {
        let mut chosen = BTreeMap::new();
        let mut has_more = false;
        for (entry, index) in (self.read)().zip(0..) {
            let draw = |seed| mix(seed ^ 0x3c6e_f372_fe94_f82b, index ^ 0xa54f_f53a_5f1d_36f1);
            let entry = entry?;
            let rank = (self.shuffle.map_or(0, draw), index);
            chosen.extend((Some(rank) > after).then_some((rank, entry)));
            has_more |= chosen.len() > BATCH && chosen.pop_last().is_some();
            if has_more && self.shuffle.is_none() {
                break;
            }
        }
        let more_after = chosen.last_key_value().map(|(&rank, _)| rank).filter(|_| has_more);
        Ok(Batch { start, games: chosen.into_values().map(|play| play()).collect::<Result<_, _>>()?, more_after })
    }
}

/// Whether engines can take a game over from here, in a match that begins like `usual`.
pub fn check_opening(game: &Game, usual: &Game) -> Result<(), OpeningFault> {
    if game.variant() != usual.variant() {
        Err(OpeningFault::OtherVariant(game.variant(), usual.variant()))
    } else if let Some(layout) = game.areas().filter(|&layout| Some(layout) != usual.areas()) {
        Err(OpeningFault::OtherLayout(Box::new(layout.clone())))
    } else if let Some(outcome) = game.outcome() {
        Err(OpeningFault::Over(outcome))
    } else {
        game.series_moves().is_empty().then_some(()).ok_or(OpeningFault::InsideSeries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    const COUNT: usize = 2 * BATCH + 7;

    /// Opening n is at move n + 1.
    fn numbers(shuffle: Option<u64>, places: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let opening = |number: usize| {
            let fen = format!("7k/8/8/8/8/8/8/KR6 w - - 0 {}", number + 1);
            Ok(Box::new(move || Ok(Variant::chess().game_from_fen(&fen).unwrap())) as UnplayedOpening)
        };
        let book = OpeningBook::open(move || Box::new((0..COUNT).map(opening)), shuffle).unwrap();
        places.into_iter().map(|place| usize::from(book.get(place).unwrap().position().series() / 2)).collect()
    }

    #[test]
    fn each_opening_comes_once_before_any_comes_again() {
        assert_eq!(numbers(None, [5, 2 * BATCH, BATCH, COUNT + 3, 0]), [5, 2 * BATCH, BATCH, 3, 0]);
        let mut shuffled = numbers(Some(1), 0..2 * COUNT);
        assert_eq!(shuffled.split_off(COUNT), shuffled);
        assert_ne!(shuffled[..9], numbers(Some(2), 0..9));
        assert!(shuffled[..20].iter().any(|&number| number > BATCH));
        shuffled.sort();
        assert!(shuffled.into_iter().eq(0..COUNT));
    }
}
