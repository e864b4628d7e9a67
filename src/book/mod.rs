//! The opening book of Progressive Giveaway: the winner's turns from verified proofs, and nothing else.

mod survey;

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

/// The positions that the side to move is proven to win.
#[derive(Debug, Default)]
pub struct Book(HashMap<u64, Win>);

#[derive(Clone, Debug)]
pub struct Win {
    pub turn: Turn,
    /// The most series that the game lasts, this one included.
    pub length: u32,
}

/// A key, a length, and the bits of the moves.
type Stored = (u64, u32, Vec<u16>);

impl Book {
    pub fn built_in() -> &'static Book {
        &BUILT_IN
    }

    pub fn positions(&self) -> usize {
        self.0.len()
    }

    pub fn win(&self, position: &Position) -> Option<&Win> {
        self.0.get(&position.key())
    }

    /// The same, also for the rest of a winning turn that has been begun.
    pub fn win_in(&self, game: &Game) -> Option<Win> {
        let (start, made) = game.series_so_far();
        let win = self.win(&start).filter(|_| game.outcome().is_none())?;
        Some(Win { turn: win.turn.strip_prefix(&made[..])?.into(), length: win.length })
    }

    /// Takes in a step of a verified win or loss, unless a win as quick is known there.
    pub fn add(&mut self, Step { position, turn, length }: Step) {
        if self.win(&position).is_none_or(|known| length < known.length) {
            self.0.insert(position.key(), Win { turn, length });
        }
    }

    pub fn write(&self) -> io::Result<Vec<u8>> {
        let store = |(&key, win): (&u64, &Win)| (key, win.length, win.turn.iter().map(|mv| mv.bits()).collect());
        let mut entries: Vec<Stored> = self.0.iter().map(store).collect();
        entries.sort_unstable();
        let mut bytes = Vec::new();
        sealed::write(&mut bytes, BOOK, &[], |out| postcard::to_io(&entries, out).map(drop).map_err(io::Error::other))?;
        Ok(bytes)
    }

    fn read(bytes: &[u8]) -> Result<Book, Fault> {
        let mut body = Vec::new();
        sealed::open(Cursor::new(bytes), BOOK)?.body().read_to_end(&mut body)?;
        let entries: Vec<Stored> = postcard::from_bytes(&body).map_err(io::Error::other)?;
        let restore = |(key, length, bits): Stored| {
            let moves: Vec<Move> = bits.into_iter().filter_map(Move::from_bits).collect();
            (key, Win { turn: moves[..].into(), length })
        };
        Ok(Book(entries.into_iter().map(restore).collect()))
    }
}
