//! The opening book of Progressive Giveaway: the winner's turns from verified proofs, and nothing else.

mod survey;

pub use survey::{Lost, Survey};

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::proof::{GameValue, ProofStep, Verified};
use crate::board::Move;
use crate::files::checksummed::{self, Kind};
use crate::files::{Destination, Fault, FileError};
use crate::rules::{Game, Position, Turn};

/// The positions are stored by their keys, so other keys need a new version.
const BOOK: Kind = Kind { name: "book", version: 1 };

/// A proof of so many steps at most, from one of the series up to this, goes into the book whole. Of any
/// other, the book leaves out the last turn of each line, which the search finds again.
const MOST_STEPS_WHOLE: usize = 20_000;
pub const LAST_SERIES_WHOLE: u16 = 3;
static BUILT_IN: LazyLock<Book> =
    LazyLock::new(|| Book::read(include_bytes!("../../../data/openings.book")).expect("a test makes the book again"));

/// The positions that the side to move is proven to win. It is read on the clock, so the entries stay packed.
pub struct Book {
    entries: Vec<u8>,
    places: HashMap<u64, usize>,
}

#[derive(Clone, Debug)]
pub struct Win {
    pub turn: Turn,
    /// The most series that the game lasts, this one included.
    pub length: u32,
}

/// A key, a length, and two bytes for each move.
type BookEntry<'a> = ([u8; 8], u32, &'a [u8]);

impl Book {
    pub fn built_in() -> &'static Book {
        &BUILT_IN
    }

    pub fn win(&self, position: &Position) -> Option<Win> {
        let place = *self.places.get(&position.key())?;
        let (_, length, bytes): BookEntry = postcard::from_bytes(&self.entries[place..]).ok()?;
        let moves = bytes.as_chunks().0.iter().map(|&bits| Move::from_bits(u16::from_le_bytes(bits)));
        Some(Win { turn: moves.collect::<Option<Vec<_>>>()?[..].into(), length })
    }

    /// The same, also for the rest of a winning turn that has been begun.
    pub fn win_in(&self, game: &Game) -> Option<Win> {
        let (start, made) = game.series_so_far();
        let win = self.win(&start).filter(|_| game.outcome().is_none())?;
        Some(Win { turn: win.turn.strip_prefix(&made[..])?.into(), length: win.length })
    }

    fn read(bytes: &[u8]) -> Result<Book, Fault> {
        let (mut entries, mut places) = (Vec::with_capacity(bytes.len()), Vec::new());
        checksummed::open(Cursor::new(bytes), BOOK)?.body().read_to_end(&mut entries)?;
        let mut rest = &entries[..];
        while !rest.is_empty() {
            let ((key, ..), next): (BookEntry, _) = postcard::take_from_bytes(rest).map_err(io::Error::other)?;
            places.push((u64::from_le_bytes(key), entries.len() - rest.len()));
            rest = next;
        }
        Ok(Book { entries, places: places.into_iter().collect() })
    }
}

/// The steps of a proof that belong in the book, which are none for a draw.
pub fn selection(Verified { game, value, mut steps, .. }: Verified) -> Vec<ProofStep> {
    let series = game.position().series();
    if value == GameValue::Draw {
        steps.clear();
    } else if steps.len() > MOST_STEPS_WHOLE || series > LAST_SERIES_WHOLE {
        // The first turns always stay, so that the book can tell which are refuted.
        let first_turns = series.max(LAST_SERIES_WHOLE).saturating_add(1);
        steps.retain(|step| step.size > 1 || step.position.series() <= first_turns);
    }
    steps.shrink_to_fit();
    steps
}

/// A book in the making.
#[derive(Default)]
pub struct BookBuilder(BTreeMap<u64, Win>);

impl BookBuilder {
    /// The place for a book.
    pub fn destination(path: &Path, force: bool) -> Result<Destination, FileError> {
        Destination::claim(path, force, |head| checksummed::is_of_kind(head, BOOK))
    }

    pub fn positions(&self) -> usize {
        self.0.len()
    }

    /// Takes in the steps that [`selection`] gave, unless a win as quick is known there.
    pub fn add(&mut self, steps: Vec<ProofStep>) {
        for ProofStep { position, turn, length, .. } in steps {
            if self.0.get(&position.key()).is_none_or(|known| length < known.length) {
                self.0.insert(position.key(), Win { turn, length });
            }
        }
    }

    pub fn write(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        checksummed::write(&mut bytes, BOOK, &[], |out| {
            for (key, win) in &self.0 {
                let moves: Vec<u8> = win.turn.iter().flat_map(|mv| mv.bits().to_le_bytes()).collect();
                let entry: BookEntry = (key.to_le_bytes(), win.length, &moves);
                postcard::to_io(&entry, &mut *out).map_err(io::Error::other)?;
            }
            Ok(())
        })?;
        Ok(bytes)
    }
}
