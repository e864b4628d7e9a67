//! The built-in book: what the checker has found in the stored proofs, in a file that is read at once.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::known::{ProvenClaim, drop_last_turns, facts, keep_outline};
use crate::board::{Move, mix};
use crate::files::checksummed::{self, Kind};
use crate::files::{Destination, Fault, FileError};
use crate::progressive_giveaway::proof::{Aim, Claim, Verified};
use crate::rules::Position;

/// The positions are stored by their keys, so other keys need a new version.
const BOOK: Kind = Kind { name: "book", version: 1 };

/// A proof of so many steps at most, from one of the series up to this, goes into the book whole. Of any
/// other, the book leaves out the last turn of each line, which the search finds again.
const MOST_STEPS_WHOLE: usize = 20_000;
pub const LAST_SERIES_WHOLE: u16 = 3;
/// A proof that starts after this series is taken to be a part from `prove`, where each step that took real work is a
/// part of its own. Its first two series are enough for the search to find the rest.
const LAST_SERIES_IN_DEPTH: u16 = 5;

pub static BUILT_IN: LazyLock<CompiledBook> =
    LazyLock::new(|| CompiledBook::read(include_bytes!("../../../data/openings.book")).expect("a test reads the book"));

/// It is read on the clock, so the entries stay packed.
pub struct CompiledBook {
    entries: Vec<u8>,
    /// Where the wins of the side to move are, which are nearly all, and where the other claims.
    wins: HashMap<u64, usize>,
    others: HashMap<u64, usize>,
}

/// A key, a length, and two bytes for each move. A draw has no length, and the side that waits no moves.
type BookEntry<'a> = ([u8; 8], u32, &'a [u8]);

/// A win of the side to move has the key of its position.
fn key(claim: Claim, position: &Position) -> u64 {
    let kind = u64::from(claim.side != position.side()) + 2 * u64::from(claim.aim != Aim::Win);
    position.key() ^ mix(kind, 0x9e37_79b9_7f4a_7c15)
}

impl CompiledBook {
    #[inline]
    pub fn probe(&self, claim: Claim, position: &Position) -> Option<ProvenClaim> {
        let places = if claim == Claim::wins(position.side()) { &self.wins } else { &self.others };
        if places.is_empty() { None } else { self.known_at(*places.get(&key(claim, position))?) }
    }

    fn known_at(&self, place: usize) -> Option<ProvenClaim> {
        let (_, length, bytes): BookEntry = postcard::from_bytes(&self.entries[place..]).ok()?;
        let moves = bytes.as_chunks().0.iter().map(|&bits| Move::from_bits(u16::from_le_bytes(bits)));
        let moves = moves.collect::<Option<Vec<_>>>()?;
        Some(ProvenClaim { turn: (!moves.is_empty()).then(|| moves[..].into()), length })
    }

    fn read(bytes: &[u8]) -> Result<CompiledBook, Fault> {
        let (mut entries, mut wins, mut others) = (Vec::with_capacity(bytes.len()), Vec::new(), Vec::new());
        checksummed::open(Cursor::new(bytes), BOOK)?.body().read_to_end(&mut entries)?;
        let mut rest = &entries[..];
        while !rest.is_empty() {
            let ((key, length, moves), next): (BookEntry, _) =
                postcard::take_from_bytes(rest).map_err(io::Error::other)?;
            let places = if length > 0 && !moves.is_empty() { &mut wins } else { &mut others };
            places.push((u64::from_le_bytes(key), entries.len() - rest.len()));
            rest = next;
        }
        Ok(CompiledBook { entries, wins: wins.into_iter().collect(), others: others.into_iter().collect() })
    }
}

/// A book in the making.
#[derive(Default)]
pub struct BookBuilder(BTreeMap<u64, ProvenClaim>);

impl BookBuilder {
    /// The place for a book.
    pub fn destination(path: &Path, force: bool) -> Result<Destination, FileError> {
        Destination::claim(path, force, |head| checksummed::is_of_kind(head, BOOK))
    }

    pub fn positions(&self) -> usize {
        self.0.len()
    }

    /// Takes in a proof. Which turn stays where two have one does not depend on their order.
    pub fn add(&mut self, mut verified: Verified) {
        let series = verified.game.position().series();
        if series > LAST_SERIES_IN_DEPTH {
            keep_outline(&mut verified);
        } else if verified.steps.len() > MOST_STEPS_WHOLE || series > LAST_SERIES_WHOLE {
            drop_last_turns(&mut verified, series.max(LAST_SERIES_WHOLE));
        }
        let rank = |known: &ProvenClaim| (known.rank(), known.turn.as_ref().map(|turn| turn.to_string()));
        for (claim, position, known) in facts(verified) {
            let key = key(claim, &position);
            if self.0.get(&key).is_none_or(|old| rank(&known) < rank(old)) {
                self.0.insert(key, known);
            }
        }
    }

    pub fn write(&self) -> io::Result<Vec<u8>> {
        let mut entries = Vec::new();
        for (key, ProvenClaim { turn, length }) in &self.0 {
            let moves = turn.iter().flat_map(|turn| turn.iter());
            let moves: Vec<u8> = moves.flat_map(|mv| mv.bits().to_le_bytes()).collect();
            let entry: BookEntry = (key.to_le_bytes(), *length, &moves);
            postcard::to_io(&entry, &mut entries).map_err(io::Error::other)?;
        }
        Ok(checksummed::to_bytes(BOOK, &[], &[&entries]))
    }
}

#[cfg(test)]
mod tests {
    use parking_lot::Mutex;

    use super::*;
    use crate::progressive_giveaway::book::{Book, USUAL_MOVES};
    use crate::progressive_giveaway::proof::{Proof, verify};
    use crate::progressive_giveaway::store::{CheckHooks, Store, Verifier};
    use crate::rules::testing::position;

    fn store() -> Verifier {
        Store::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("proofs")).unwrap().verifier()
    }

    #[test]
    fn each_third_turn_that_the_book_calls_lost_has_a_proof_in_the_store() {
        let (store, start) = (store(), position("rnb1kbnr/pp1ppppp/2p5/q7/8/P7/1PPPPPPP/RNBQKBNR w 3"));
        let survey = Book::new(true, Vec::new()).survey(&start, USUAL_MOVES).unwrap();
        assert!(survey.lost.len() > 2300);
        for end in survey.lost.iter().map(|turn| &turn.end) {
            assert!(store.at(end).any(|entry| entry.proof.makes(Claim::wins(end.side()))), "{end:?}");
        }
    }

    #[test]
    fn the_store_proves_the_win_that_the_book_claims_at_the_start() {
        let (store, start) = (store(), position("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w 1"));
        let claim = Claim::wins(start.side());
        let entry = store.at(&start).find(|entry| entry.proof.makes(claim)).unwrap();
        let length = store.check(entry, CheckHooks::heard_by(&|_, _| {})).unwrap().length;
        assert_eq!((length, BUILT_IN.probe(claim, &start).unwrap().length), (14, 14));
    }

    /// To check the whole store takes minutes, and `book build` does that. The store may know more than the book,
    /// which is made again only now and then.
    #[test]
    fn a_sample_of_the_stored_proofs_is_valid_and_bears_out_the_built_in_book() {
        let (store, builder) = (store(), Mutex::new(BookBuilder::default()));
        assert!(store.files.iter().all(|file| file.content.is_ok()));
        let add = |_: &Path, checked: Result<Verified, &Fault>| builder.lock().add(checked.unwrap());
        let is_small = |proof: &Proof| proof.premises.is_empty() && proof.turns.size() < 10_000;
        for entry in store.entries.iter().filter(|entry| is_small(&entry.proof)).step_by(7) {
            store.check(entry, CheckHooks::heard_by(&add)).unwrap();
        }
        let facts = builder.into_inner().0;
        let said = |key| BUILT_IN.known_at(*BUILT_IN.wins.get(key).or(BUILT_IN.others.get(key))?);
        let same = facts.iter().filter(|&(key, fact)| said(key).as_ref() == Some(fact)).count();
        assert!(same > 10_000 && same > facts.len() / 2, "run `slavina book build proofs --out data/openings.book`");
    }

    #[test]
    fn a_book_holds_both_halves_of_a_draw_and_no_win() {
        let draw = verify(include_bytes!("../../../tests/cases/draw-1.proof")).unwrap();
        let (position, mut builder) = (*draw.game.position(), BookBuilder::default());
        builder.add(draw);
        let book = CompiledBook::read(&builder.write().unwrap()).unwrap();
        let has_turn = Claim::all().map(|claim| book.probe(claim, &position).map(|known| known.turn.is_some()));
        assert_eq!(Vec::from_iter(has_turn), [None, None, Some(true), Some(false)]);
    }
}
