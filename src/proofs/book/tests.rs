//! The built-in book against the checker and the store that it is made from.

use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::compiled::CompiledBook;
use super::{Book, BookBuilder, USUAL_MOVES, finishing};
use crate::files::Fault;
use crate::proofs::checker::{Bounds, Claim, GIVEAWAY_PROOFS, Proof, Verified, verify};
use crate::proofs::store::{CheckHooks, Store, Verifier};
use crate::rules::Position;
use crate::rules::testing::position;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w 1";
const REBUILD: &str = "run `slavina book build proofs/*.proof --out data/openings.book`";

/// The proofs that the book is made of, without the folder of Black's other replies.
fn store() -> Verifier {
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("proofs")).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "proof"));
    paths.sort();
    Store::union(&Vec::from_iter(paths.iter().map(|path| Store::open(path).unwrap()))).verifier(GIVEAWAY_PROOFS)
}

fn built_in() -> Book {
    Book::new(GIVEAWAY_PROOFS, true, Vec::new())
}

/// Has the checker play the book's turns against every defence, and returns the positions that this took.
fn play_out_the_win(book: &Book, start: &Position) -> usize {
    let claim = Claim::wins(start.side());
    let mut guide = |claim, position: &Position, _: &[_]| book.upholds(claim, position)?.turn;
    let bounds = Bounds::of(claim, start.side());
    let verified = Verified::by_playing(&GIVEAWAY_PROOFS.game_at(*start), bounds, &mut guide, &|| true).unwrap();
    for step in verified.steps.iter().filter(|step| !step.is_last) {
        assert!(step.length <= book.upholds(claim, &step.position).unwrap().length, "{step:?}");
    }
    verified.steps.len()
}

#[test]
fn the_book_wins_every_position_after_a3_and_against_every_other_first_move() {
    let book = built_in();
    let first_moves = book.turn_values(&position(START), USUAL_MOVES).unwrap();
    let mut won: Vec<Position> = first_moves.lost.iter().map(|lost| lost.end).collect();
    assert_eq!(won.len(), 19);
    won.push(position(START));
    let positions: usize = won.par_iter().with_max_len(1).map(|start| play_out_the_win(&book, start)).sum();
    assert!(positions > 1_000_000, "{positions}");
}

#[test]
fn the_store_proves_the_win_that_the_book_claims_at_the_start() {
    let store = store();
    let start = position(START);
    let claim = Claim::wins(start.side());
    let entry = store.at(&start).find(|entry| entry.proof.makes(claim)).unwrap();
    assert_eq!(store.check(entry, CheckHooks::heard_by(&|_, _| {})).unwrap().length, 14);
    assert_eq!(built_in().probe(claim, &start).unwrap().length, 14);
}

#[test]
fn each_third_turn_that_the_book_calls_lost_has_a_proof_in_the_store() {
    let store = store();
    let start = position("rnb1kbnr/pp1ppppp/2p5/q7/8/P7/1PPPPPPP/RNBQKBNR w 3");
    let turns = built_in().turn_values(&start, USUAL_MOVES).unwrap();
    assert!(turns.lost.len() > 2300);
    for end in turns.lost.iter().map(|turn| &turn.end) {
        assert!(store.at(end).any(|entry| entry.proof.makes(Claim::wins(end.side()))), "{end:?}");
    }
}

/// To check the whole store takes minutes, and `book build` does that.
#[test]
fn the_book_has_every_position_of_a_sample_of_the_stored_proofs() {
    let store = store();
    let book = built_in();
    let positions = AtomicUsize::new(0);
    let look_up = |_: &Path, checked: Result<Verified, &Fault>| {
        for step in checked.unwrap().steps {
            let known = book.upholds(step.claim, &step.position).expect(REBUILD);
            assert!(
                known.turn.is_some() && (step.claim != Claim::wins(step.claim.side) || known.length <= step.length)
            );
            positions.fetch_add(1, Relaxed);
        }
    };
    let is_small = |proof: &Proof| proof.premises.is_empty() && proof.turns.size() < 10_000;
    for entry in store.entries.iter().filter(|entry| is_small(&entry.proof)).step_by(47) {
        store.check(entry, CheckHooks::heard_by(&look_up)).unwrap();
    }
    assert!(positions.into_inner() > 50_000);
}

#[test]
fn a_book_holds_both_halves_of_a_draw_and_no_win() {
    let draw = verify(include_bytes!("../../../tests/cases/draw-1.proof")).unwrap();
    let position = *draw.game.position();
    let builder = BookBuilder::default();
    builder.add(draw);
    let bytes = builder.finish(1).unwrap();
    let book = CompiledBook::read(&bytes).unwrap();
    let has_turn = Claim::all().map(|claim| book.probe(claim, &position).map(|known| known.turn.is_some()));
    assert_eq!(Vec::from_iter(has_turn), [None, None, Some(true), Some(false)]);
}

#[test]
fn a_proof_is_found_whole_in_a_new_book_and_in_one_of_version_1() {
    let proof = || verify(include_bytes!("../../../tests/cases/win-1.proof")).unwrap();
    let builder = BookBuilder::default();
    builder.add(proof());
    for bytes in [&builder.finish(1).unwrap()[..], include_bytes!("../../../tests/cases/win-1.book")] {
        let book = CompiledBook::read(bytes).unwrap();
        for step in proof().steps {
            let list = book.lists.get(finishing::army(&step.position));
            let finish = || finishing::find(GIVEAWAY_PROOFS, step.claim, &step.position, &[], list);
            assert_eq!(book.probe(step.claim, &step.position).or_else(finish).unwrap().length, step.length);
        }
    }
}
