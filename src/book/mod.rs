//! The opening book of Progressive Giveaway: the winner's turns from verified proofs, and nothing else.

mod survey;

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::sync::LazyLock;

use foldhash::HashMap;

use crate::board::Move;
use crate::proof::sealed::{self, Kind};
use crate::proof::{Fault, Step};
use crate::rules::{Game, Position, Turn};

/// The positions are stored by their keys, so other keys need a new version.
const BOOK: Kind = Kind { name: "book", version: 1 };

static BUILT_IN: LazyLock<Book> =
    LazyLock::new(|| Book::read(include_bytes!("openings.book")).expect("a test makes the book again"));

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
type Entry<'a> = ([u8; 8], u32, &'a [u8]);

impl Book {
    pub fn built_in() -> &'static Book {
        &BUILT_IN
    }

    pub fn win(&self, position: &Position) -> Option<Win> {
        let place = *self.places.get(&position.key())?;
        let (_, length, bytes): Entry = postcard::from_bytes(&self.entries[place..]).ok()?;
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
        sealed::open(Cursor::new(bytes), BOOK)?.body().read_to_end(&mut entries)?;
        let mut rest = &entries[..];
        while !rest.is_empty() {
            let ((key, ..), next): (Entry, _) = postcard::take_from_bytes(rest).map_err(io::Error::other)?;
            places.push((u64::from_le_bytes(key), entries.len() - rest.len()));
            rest = next;
        }
        Ok(Book { entries, places: places.into_iter().collect() })
    }
}

/// A book in the making.
#[derive(Default)]
pub struct Draft(BTreeMap<u64, Win>);

impl Draft {
    pub fn positions(&self) -> usize {
        self.0.len()
    }

    /// Takes in a step of a verified win or loss, unless a win as quick is known there.
    pub fn add(&mut self, Step { position, turn, length }: Step) {
        if self.0.get(&position.key()).is_none_or(|known| length < known.length) {
            self.0.insert(position.key(), Win { turn, length });
        }
    }

    pub fn write(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        sealed::write(&mut bytes, BOOK, &[], |out| {
            for (key, win) in &self.0 {
                let moves: Vec<u8> = win.turn.iter().flat_map(|mv| mv.bits().to_le_bytes()).collect();
                let entry: Entry = (key.to_le_bytes(), win.length, &moves);
                postcard::to_io(&entry, &mut *out).map_err(io::Error::other)?;
            }
            Ok(())
        })?;
        Ok(bytes)
    }
}
