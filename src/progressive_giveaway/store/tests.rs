//! Stores whose files are whole, and whose proofs are false or rest on too little.

use std::collections::HashMap;

use super::{Account, CheckHooks, Effort, Store, StoredFile};
use crate::board::Color;
use crate::progressive_giveaway::proof::{BishopRule, Bounds, Claim, GameValue, Packed, Proof, ProofFile, game_at};
use crate::rules::testing::position;
use crate::rules::{Position, Turn};

const WIN: &[u8] = include_bytes!("../../../tests/cases/win-1.proof");

/// The proof that Black wins after 1. d4, in three parts of which each rests on the next.
fn chain() -> [Proof; 3] {
    let whole = ProofFile::read(WIN.into()).unwrap().proofs.remove(0);
    let steps = whole.check_by_itself().unwrap().steps;
    let turns: HashMap<Position, Turn> = steps.iter().map(|step| (step.position, step.turn.clone())).collect();
    [0, 1, 2].map(|index| {
        let mut guide = |_, position: &Position, _: &[Turn]| turns.get(position).cloned();
        let next = &steps[index + 1];
        let known = |_, position: &Position| (index < 2 && *position == next.position).then_some(next.length);
        let made = Proof::make(&game_at(steps[index].position), whole.bounds, &mut guide, &known, &|| true);
        made.unwrap().0
    })
}

/// What comes of a store with a file for each proof.
fn check(proofs: &[Proof]) -> Vec<Result<Bounds, String>> {
    check_files(proofs.iter().map(|proof| ProofFile::write(std::slice::from_ref(proof), "")).collect())
}

fn check_files(files: Vec<Vec<u8>>) -> Vec<Result<Bounds, String>> {
    let files = (0..).zip(files).map(|(number, bytes)| StoredFile::new(format!("{number}").into(), 0, bytes));
    let store = Store::new(files.collect());
    let findings = store.findings(0, CheckHooks::heard_by(&|_, _| {}));
    findings.into_iter().map(|finding| finding.checked.map(|(bounds, _)| bounds)).collect()
}

fn has(checked: &Result<Bounds, String>, part: &str) -> bool {
    checked.as_ref().is_err_and(|fault| fault.contains(part))
}

#[test]
fn a_proof_is_valid_only_with_what_it_rests_on() {
    let [top, middle, bottom] = chain();
    assert_eq!([top.premises.len(), middle.premises.len(), bottom.premises.len()], [1, 1, 0]);
    assert_eq!(check(&[top.clone(), middle.clone(), bottom.clone()]), vec![Ok(GameValue::Win.into()); 3]);

    let checked = check(&[top.clone(), bottom.clone()]);
    assert!(has(&checked[0], "its proof is missing") && checked[1].is_ok(), "{checked:?}");

    let checked = check(&[top, Proof { turns: Packed::new(&[]), ..middle }, bottom]);
    assert!(has(&checked[0], "its proof in 1 is not valid") && has(&checked[1], "ends before") && checked[2].is_ok());
}

#[test]
fn claims_that_rest_on_themselves_or_on_each_other_are_not_valid() {
    let [top, middle, _] = chain();
    let resting = |proof: &Proof, on: &Proof| Proof {
        premises: vec![(Claim::wins(Color::Black), *on.game.position())],
        turns: Packed::new(&[]),
        ..proof.clone()
    };
    assert!(has(&check(&[resting(&top, &top)])[0], "could rest on each other"));
    let checked = check(&[top.clone(), resting(&middle, &top)]);
    assert!(has(&checked[0], "is not valid") && has(&checked[1], "could rest on each other"), "{checked:?}");
}

#[test]
fn a_win_does_not_rest_on_a_bound() {
    let [mut top, middle, bottom] = chain();
    let weaker =
        |proof: &Proof| Proof { bounds: Bounds { at_least: GameValue::Draw, ..proof.bounds }, ..proof.clone() };
    let mut middle = weaker(&middle);
    middle.premises[0].0 = Claim::does_not_lose(Color::Black);
    let checked = check(&[top.clone(), middle.clone(), bottom.clone()]);
    assert!(has(&checked[0], "its proof is missing") && checked[1] == Ok(middle.bounds), "{checked:?}");
    // Nor does it help to name the bound as the premise.
    top.premises[0].0 = Claim::does_not_lose(Color::Black);
    assert!(check(&[top, middle, bottom])[0].is_err());
}

#[test]
fn a_proof_that_is_wrong_in_one_turn_is_refused_or_still_wins() {
    let whole = ProofFile::read(WIN.into()).unwrap().proofs.remove(0);
    let (numbers, mut refused) = (whole.turns.unpack(1000).unwrap(), 0);
    for (place, change) in (0..numbers.len()).flat_map(|place| [1, 2, 255].map(|change| (place, change))) {
        let mut numbers = numbers.clone();
        numbers[place] = numbers[place].wrapping_add(change);
        for bounds in [GameValue::Win, GameValue::Draw, GameValue::Loss].map(Bounds::from) {
            let checked = check(&[Proof { turns: Packed::new(&numbers), bounds, ..whole.clone() }]).remove(0);
            assert!(checked.is_err() || bounds == whole.bounds);
            refused += usize::from(checked.is_err() && bounds == whole.bounds);
        }
    }
    assert!(refused > 2 * numbers.len(), "{refused} of {}", 3 * numbers.len());
}

#[test]
fn every_cut_and_every_changed_byte_of_a_pack_is_refused() {
    let pack = ProofFile::write(&chain(), "");
    for place in 0..pack.len() {
        let mut changed = pack.clone();
        changed[place] ^= 4;
        assert!(ProofFile::read(pack[..place].into()).is_err() && ProofFile::read(changed).is_err(), "{place}");
    }
}

#[test]
fn an_account_reads_back_and_one_with_an_illegal_turn_is_refused() {
    let start = position("8/7p/8/8/8/8/P7/8 w - - 0 1");
    let effort = |nodes| Effort { nodes, turn: Some(game_at(start).read_turn("a4").unwrap()) };
    let account = |nodes| Account([((Claim::wins(Color::White), start), effort(nodes))].into_iter().collect());
    let text = account(7).lines().concat();
    assert_eq!(text, "7 w wins 8/7p/8/8/8/8/P7/8 w - - 0 1;a2a4\n");
    let mut read = Account::read(&Packed::new(text.as_bytes())).unwrap();
    [5, 7].into_iter().for_each(|nodes| read.merge(account(nodes)));
    assert_eq!(read.0, account(7).0);
    let checked = check_files(vec![ProofFile::write(&[], &text.replace("a2a4", "a2a5"))]);
    assert!(has(&checked[0], "line 1 of the account"), "{checked:?}");
}

#[test]
fn the_longest_chain_of_premises_is_refused_on_a_small_stack() {
    let at = |series| position(&format!("7k/8/8/8/8/8/8/K7 {} {series}", Position::side_of_series(series)));
    let link = |series| {
        let (game, claim) = (game_at(at(series)), Claim::wins(Color::White));
        Proof {
            bounds: Bounds::of(claim, game.side()),
            game,
            premises: vec![(claim, at(series + 1))],
            rule: BishopRule::Narrow,
            turns: Packed::new(&[]),
        }
    };
    let store =
        Store::new(vec![StoredFile::new("chain".into(), 0, ProofFile::write(&Vec::from_iter((1..999).map(link)), ""))]);
    let check = move || store.check(&store.entries[0], CheckHooks::heard_by(&|_, _| {})).unwrap_err();
    let fault = std::thread::Builder::new().stack_size(200_000).spawn(check).unwrap().join().unwrap();
    assert!(fault.contains("its proof in chain is not valid"), "{fault}");
}
