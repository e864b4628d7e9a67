//! The built-in book: what the checker has found in the stored proofs, in a file that is used where it lies.
//!
//! The body has an entry for each position, in the order of their keys, and then the lists of finishing turns. Version
//! 1 has only the entries.

use std::io;
use std::sync::LazyLock;

use super::finishing::Army;
use super::known::ProvenClaim;
use super::lists::{self, PackedLists};
use crate::board::{Move, mix};
use crate::files::DataFile;
use crate::files::checksummed::{self, Kind};
use crate::proofs::checker::{Aim, Claim};
use crate::rules::{Position, Turn};

/// The positions are stored by their keys, so other keys need a new version.
pub const BOOK: Kind = Kind { name: "book", version: 2 };
pub const BOOK_WITHOUT_LISTS: Kind = Kind { version: 1, ..BOOK };

const FILTER_WORDS: usize = 1 << 15;

pub static BUILT_IN: LazyLock<CompiledBook> =
    LazyLock::new(|| CompiledBook::read(DataFile::Book.bytes()).expect("a test reads the book"));

/// It is read on the clock, so the entries stay packed.
pub struct CompiledBook<'a> {
    entries: &'a [u8],
    /// The key of each entry, and where it starts.
    keys: Vec<u64>,
    places: Vec<u32>,
    /// Two bits for each key. The search asks about every position that it meets, and few get past this.
    filter: Box<[u64; FILTER_WORDS]>,
    pub lists: PackedLists<'a>,
}

/// A key, a length, and two bytes for each move. A draw has no length, and the side that waits no moves.
type BookEntry<'a> = ([u8; 8], u32, &'a [u8]);

/// A win of the side to move has the key of its position.
pub fn key(claim: Claim, position: &Position) -> u64 {
    let kind = u64::from(claim.side != position.side()) + 2 * u64::from(claim.aim != Aim::Win);
    position.key() ^ mix(kind, 0x9e37_79b9_7f4a_7c15)
}

/// The word of the filter, and the bits in it.
fn filter_bit(key: u64) -> (usize, u64) {
    ((key >> (64 - FILTER_WORDS.ilog2())) as usize, 1 << (key % 64) | 1 << (key / 64 % 64))
}

impl<'a> CompiledBook<'a> {
    #[inline]
    pub fn probe(&self, claim: Claim, position: &Position) -> Option<ProvenClaim> {
        let key = key(claim, position);
        let (word, bits) = filter_bit(key);
        if self.filter[word] & bits == bits { self.entry(key) } else { None }
    }

    fn entry(&self, key: u64) -> Option<ProvenClaim> {
        let place = self.places[self.keys.binary_search(&key).ok()?];
        let (_, length, bytes): BookEntry = postcard::from_bytes(&self.entries[place as usize..]).ok()?;
        let moves = bytes.as_chunks().0.iter().map(|&bits| Move::from_bits(u16::from_le_bytes(bits)));
        let moves = moves.collect::<Option<Vec<_>>>()?;
        Some(ProvenClaim { turn: (!moves.is_empty()).then(|| moves[..].into()), length })
    }

    /// The checksum is left to a test, since it would take longer than all the rest.
    pub fn read(bytes: &'a [u8]) -> Option<CompiledBook<'a>> {
        let mut body = &bytes[..checksummed::end_of_body(bytes.len() as u64)?];
        let mut next_line = || body.split_off(..=body.iter().position(|&byte| byte == b'\n')?);
        let first_line = next_line()?;
        let mut lists = PackedLists::default();
        if checksummed::is_of_kind(first_line, BOOK_WITHOUT_LISTS).is_err() {
            checksummed::is_of_kind(first_line, BOOK).ok()?;
            let size = str::from_utf8(next_line()?).ok()?.strip_prefix("entries")?.trim().parse().ok()?;
            lists = PackedLists::read(body.split_off(size..)?)?;
        }
        let filter = bytemuck::zeroed_box();
        let mut book = CompiledBook { entries: body, keys: Vec::new(), places: Vec::new(), filter, lists };
        while !body.is_empty() {
            let ((key, ..), rest): (BookEntry, _) = postcard::take_from_bytes(body).ok()?;
            let key = u64::from_le_bytes(key);
            let (word, bits) = filter_bit(key);
            book.filter[word] |= bits;
            book.keys.push(key);
            book.places.push((book.entries.len() - body.len()) as u32);
            body = rest;
        }
        Some(book)
    }
}

/// The bytes of a book. The keys come in their order.
pub fn write<'a>(
    known: impl Iterator<Item = (&'a u64, &'a ProvenClaim)>,
    finishing: &[(Army, Vec<Turn>)],
) -> io::Result<Vec<u8>> {
    let mut entries = Vec::new();
    for (key, ProvenClaim { turn, length }) in known {
        let moves = turn.iter().flat_map(|turn| turn.iter());
        let moves: Vec<u8> = moves.flat_map(|mv| mv.bits().to_le_bytes()).collect();
        let entry: BookEntry = (key.to_le_bytes(), *length, &moves);
        postcard::to_io(&entry, &mut entries).map_err(io::Error::other)?;
    }
    Ok(checksummed::to_bytes(BOOK, &[("entries", entries.len().to_string())], &[&entries, &lists::write(finishing)?]))
}

#[test]
fn the_built_in_book_is_whole() {
    let bytes = DataFile::Book.bytes();
    assert!(checksummed::open(io::Cursor::new(bytes), BOOK).is_ok());
    assert!(BUILT_IN.keys.is_sorted() && bytes.len() < 8 << 20);
}
