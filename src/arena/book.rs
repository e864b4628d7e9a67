//! An opening book of any size, of which only one batch is in memory.

use std::collections::BTreeMap;

use parking_lot::Mutex;

use crate::board::mix;
use crate::rules::Game;

/// A stored match is recognised by its first batch, so this must never change.
const BATCH: usize = 2000;

/// An opening that has been found in its file. Playing its moves can wait until it is known to be wanted.
pub type UnplayedOpening = Box<dyn FnOnce() -> Result<Game, String>>;

pub type BookEntries = Box<dyn Iterator<Item = Result<UnplayedOpening, String>>>;

/// Where an opening comes in the order of play: its lot, and its place in the file.
type Lot = (u64, u64);

pub struct OpeningBook {
    /// Reads the file from its top.
    read: Box<dyn Fn() -> BookEntries + Sync + Send>,
    /// The seed of the order, unless it is that of the file.
    pub shuffle: Option<u64>,
    first: Batch,
    later: Mutex<LaterBatch>,
}

#[derive(Default)]
struct Batch {
    /// The place of its first opening in the order of play.
    start: usize,
    games: Vec<Game>,
    /// The lot of its last opening, if more follow.
    more_after: Option<Lot>,
}

/// The last batch that was read after the first, and the number of all openings once that is known.
#[derive(Default)]
struct LaterBatch {
    batch: Option<Batch>,
    count: Option<usize>,
}

impl OpeningBook {
    /// Reads the first batch. A shuffled book is read to its end for that, but only the batch is played.
    pub fn open(read: impl Fn() -> BookEntries + Sync + Send + 'static, shuffle: Option<u64>) -> Result<Self, String> {
        let book = OpeningBook { read: Box::new(read), shuffle, first: Batch::default(), later: Mutex::default() };
        Ok(OpeningBook { first: book.read_batch(0, None)?, ..book })
    }

    pub fn of_one(game: Game) -> OpeningBook {
        let first = Batch { games: vec![game], ..Batch::default() };
        OpeningBook { read: Box::new(|| Box::new(std::iter::empty())), shuffle: None, first, later: Mutex::default() }
    }

    pub fn first_batch(&self) -> &[Game] {
        &self.first.games
    }

    /// The number of openings, if the first batch has them all.
    pub fn known_length(&self) -> Option<usize> {
        self.first.more_after.is_none().then_some(self.first.games.len())
    }

    /// Every opening of a book that has several batches, in the order of the file.
    pub fn all(&self) -> impl Iterator<Item = Result<Game, String>> {
        (self.read)().map(|entry| entry?())
    }

    /// The opening at a place in the order of play. After the last comes the first again.
    pub fn get(&self, mut place: usize) -> Result<Game, String> {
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

    fn read_batch(&self, start: usize, after: Option<Lot>) -> Result<Batch, String> {
        let (mut chosen, mut has_more) = (BTreeMap::new(), false);
        for (entry, index) in (self.read)().zip(0..) {
            let draw = |seed| mix(seed ^ 0x3c6e_f372_fe94_f82b, index ^ 0xa54f_f53a_5f1d_36f1);
            let (entry, lot) = (entry?, (self.shuffle.map_or(0, draw), index));
            chosen.extend((Some(lot) > after).then_some((lot, entry)));
            has_more |= chosen.len() > BATCH && chosen.pop_last().is_some();
            if has_more && self.shuffle.is_none() {
                break;
            }
        }
        let more_after = chosen.last_key_value().map(|(&lot, _)| lot).filter(|_| has_more);
        Ok(Batch { start, games: chosen.into_values().map(|play| play()).collect::<Result<_, _>>()?, more_after })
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
