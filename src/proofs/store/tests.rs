//! Stores whose files are whole, and whose proofs are false or rest on too little.

use std::collections::HashMap;

use super::folder::StoredFile;
use super::{Account, CheckHooks, CheckOptions, Effort, Store, Verifier};
use crate::board::Color;
use crate::files::Fault;
use crate::proofs::checker::{Bounds, Claim, EndingRule, GIVEAWAY_PROOFS, GameValue, Packed, Proof, ProofFile};
use crate::proofs::error::ProofError;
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
        let made =
            Proof::make(&GIVEAWAY_PROOFS.game_at(steps[index].position), whole.bounds, &mut guide, &known, &|| true);
        made.unwrap().0
    })
}

/// What comes of a store with a file for each proof.
fn check(proofs: &[Proof]) -> Vec<Result<Bounds, String>> {
    check_files(proofs.iter().map(|proof| ProofFile::write(GIVEAWAY_PROOFS, std::slice::from_ref(proof), "")).collect())
}

fn check_files(files: Vec<Vec<u8>>) -> Vec<Result<Bounds, String>> {
    let files = (0..).zip(files).map(|(number, bytes)| StoredFile::new(format!("{number}").into(), bytes));
    let store = Verifier::new(GIVEAWAY_PROOFS, files.collect());
    let findings = store.findings(0, CheckHooks::heard_by(&|_, _| {}));
    findings
        .into_iter()
        .map(|finding| finding.checked.map(|valid| valid.bounds).map_err(|fault| fault.to_string()))
        .collect()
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
    let numbers = whole.turns.unpack(1000).unwrap();
    let mut refused = 0;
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
    let pack = ProofFile::write(GIVEAWAY_PROOFS, &chain(), "");
    for place in 0..pack.len() {
        let mut changed = pack.clone();
        changed[place] ^= 4;
        assert!(ProofFile::read(pack[..place].into()).is_err() && ProofFile::read(changed).is_err(), "{place}");
    }
}

#[test]
fn an_account_reads_back_and_one_with_an_illegal_turn_is_refused() {
    let start = position("8/7p/8/8/8/8/P7/8 w - - 0 1");
    let effort = |nodes| Effort { nodes, turn: Some(GIVEAWAY_PROOFS.game_at(start).read_turn("a4").unwrap()) };
    let account = |nodes| Account([((Claim::wins(Color::White), start), effort(nodes))].into_iter().collect());
    let text = account(7).lines(GIVEAWAY_PROOFS).concat();
    assert_eq!(text, "7 w wins 8/7p/8/8/8/8/P7/8 w - - 0 1;a2a4\n");
    let mut read = Account::read(GIVEAWAY_PROOFS, &Packed::new(text.as_bytes())).unwrap();
    [5, 7].into_iter().for_each(|nodes| read.merge(account(nodes)));
    assert_eq!(read.0, account(7).0);
    let checked = check_files(vec![ProofFile::write(GIVEAWAY_PROOFS, &[], &text.replace("a2a4", "a2a5"))]);
    assert!(has(&checked[0], "line 1 of the account"), "{checked:?}");
}

#[test]
fn the_longest_chain_of_premises_is_refused_on_a_small_stack() {
    let at = |series| position(&format!("7k/8/8/8/8/8/8/K7 {} {series}", Position::side_of_series(series)));
    let link = |series| {
        let game = GIVEAWAY_PROOFS.game_at(at(series));
        let claim = Claim::wins(Color::White);
        Proof {
            bounds: Bounds::of(claim, game.side()),
            game,
            premises: vec![(claim, at(series + 1))],
            rule: EndingRule::Narrow,
            turns: Packed::new(&[]),
        }
    };
    let store = Verifier::new(
        GIVEAWAY_PROOFS,
        vec![StoredFile::new(
            "chain".into(),
            ProofFile::write(GIVEAWAY_PROOFS, &Vec::from_iter((1..999).map(link)), ""),
        )],
    );
    let check = move || store.check(&store.entries[0], CheckHooks::heard_by(&|_, _| {})).unwrap_err().to_string();
    let fault = std::thread::Builder::new().stack_size(200_000).spawn(check).unwrap().join().unwrap();
    assert!(fault.contains("its proof in chain is not valid"), "{fault}");
}

fn in_memory(proofs: &[Proof], account: &str) -> Store {
    Store::from_bytes("file", ProofFile::write(GIVEAWAY_PROOFS, proofs, account))
}

#[test]
fn a_store_proves_each_position_of_its_proofs_with_the_length_that_is_left() {
    let store = in_memory(&chain(), "");
    let proven = |game| {
        let found = store.verify(&game, &CheckOptions::default()).unwrap();
        (found.bounds.value(), found.within)
    };
    for step in ProofFile::read(WIN.into()).unwrap().proofs[0].check_by_itself().unwrap().steps.iter().step_by(9) {
        let mut game = GIVEAWAY_PROOFS.game_at(step.position);
        for mv in step.turn.iter() {
            assert_eq!(proven(game.clone()), (Some(GameValue::Win), Some(step.length)), "{game:?}");
            game.play(&mv.to_string()).unwrap();
        }
        if let Some(reply) = game.legal_moves().first().filter(|_| game.outcome().is_none()) {
            assert_eq!(proven(game.clone()), (Some(GameValue::Loss), Some(step.length - 1)), "{game:?}");
            game.play(&reply.to_string()).unwrap();
            assert_eq!(proven(game.clone()).0, Some(GameValue::of(Some(Color::Black), game.side())), "{game:?}");
        }
    }
}

#[test]
fn a_stopped_check_gives_no_result_and_changes_nothing() {
    let store = in_memory(&chain(), "");
    let options = CheckOptions::default();
    options.stop.request();
    assert!(matches!(store.verify(&chain()[0].game, &options), Err(ProofError::Stopped)));
    assert!(matches!(store.pack(&options), Err(ProofError::Stopped)));
    let empty = Store::in_memory();
    assert!(matches!(empty.join(&[store], &options), Err(ProofError::Stopped)));
    assert_eq!(empty.file_count(), 0);
}

#[test]
fn the_proofs_of_one_file_share_what_they_may_borrow_and_a_pack_makes_them_pay() {
    // Each holds the tenth quiet series to its end, which takes some kilobytes' worth of moves.
    let quiet_draw = |series| {
        let game = GIVEAWAY_PROOFS.game_at(position(&format!("7k/8/8/8/8/8/8/KN6 w - - 9 {series}")));
        let bounds = Bounds::of(Claim::does_not_lose(Color::Black), Color::White);
        Proof { game, bounds, premises: Vec::new(), rule: EndingRule::Narrow, turns: Packed::new(&[]) }
    };
    let proofs = Vec::from_iter((51..60).step_by(2).map(quiet_draw));
    let too_large = |store: &Store, reserve| {
        let mut verifier = store.verifier(GIVEAWAY_PROOFS);
        verifier.set_reserves(reserve);
        let findings = verifier.findings(0, CheckHooks::heard_by(&|_, _| {}));
        findings.iter().filter(|finding| matches!(finding.checked, Err(Fault::TooLarge { .. }))).count()
    };
    let store = in_memory(&proofs, "");
    assert!((1..proofs.len()).contains(&too_large(&store, 400)));

    let verifier = store.verifier(GIVEAWAY_PROOFS);
    let check = |entry| (entry, verifier.check(entry, CheckHooks::heard_by(&|_, _| {})).unwrap());
    let checked = Vec::from_iter(verifier.entries.iter().map(check));
    assert_eq!(too_large(&in_memory(&super::pack::padded(&checked, 400), ""), 0), 0);
}

#[test]
fn an_invented_figure_is_ignored_and_a_strangers_counts_only_so_far() {
    let start = position("8/7p/8/8/8/8/P7/8 w - - 0 1");
    let with = |nodes: u64| {
        in_memory(&[], &format!("{nodes} {};\n", Claim::wins(Color::White).write(&**GIVEAWAY_PROOFS, &start)))
    };
    let joined = |nodes| {
        let store = with(5);
        assert!(store.join(&[with(nodes)], &CheckOptions::default()).unwrap().refused.is_empty());
        store.verifier(GIVEAWAY_PROOFS).account(|_| true).total(&start)
    };
    assert_eq!([3, 1 << 39, 1 << 48, 10u64.pow(16)].map(joined), [5, 1 << 39, 5 + (1 << 40), 5]);
    assert_eq!(Store::union(&[with(u64::MAX), with(7)]).verifier(GIVEAWAY_PROOFS).account(|_| true).total(&start), 7);
}

#[test]
fn the_copy_of_a_store_does_not_replace_the_account_of_another() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("send.proof");
    let with = |nodes: u64| in_memory(&[], &format!("{nodes} w wins 8/7p/8/8/8/8/P7/8 w - - 0 1;\n"));
    std::fs::write(&path, with(7).to_bytes().unwrap()).unwrap();
    let may_replace = |store: Store| store.copy_destination(&path, false).is_ok();
    assert_eq!([Store::in_memory(), with(6), with(7), with(8)].map(may_replace), [false, false, true, true]);
}

#[test]
fn a_store_that_is_open_outlasts_a_pack() {
    let folder = tempfile::tempdir().unwrap();
    let [top, middle, bottom] = chain();
    let game = top.game.clone();
    let store = Store::create(&folder).unwrap();
    store
        .save(GIVEAWAY_PROOFS, &[Proof { turns: top.turns.clone().padded_to(100_000), ..top }], &Account::default())
        .unwrap();
    store.save(GIVEAWAY_PROOFS, &[middle, bottom], &Account::default()).unwrap();

    let opened = Store::open_lazily(&folder).unwrap();
    assert_eq!(store.pack(&CheckOptions::default()).unwrap().removed, 2);
    assert_eq!(opened.verify(&game, &CheckOptions::default()).unwrap().bounds, GameValue::Win.into());
}

#[test]
fn a_store_that_is_opened_during_packs_is_always_whole() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::create(&folder).unwrap();
    store.save(GIVEAWAY_PROOFS, &chain(), &Account::default()).unwrap();
    std::thread::scope(|scope| {
        let packer = scope.spawn(|| {
            for nodes in 1..20 {
                store
                    .add(ProofFile::write(GIVEAWAY_PROOFS, &[], &format!("{nodes} w wins 8/7p/8/8/8/8/P7/8 w 1;\n")))
                    .unwrap();
                assert_eq!(store.pack(&CheckOptions::default()).unwrap().removed, 2);
            }
        });
        while !packer.is_finished() {
            let verifier = Store::open(&folder).unwrap().verifier(GIVEAWAY_PROOFS);
            assert!(verifier.entries.len() >= 3 && verifier.files.iter().all(|file| file.content.is_ok()));
        }
    });
}

#[test]
fn a_file_that_changes_during_a_pack_is_not_removed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.proof");
    std::fs::write(&path, WIN).unwrap();
    let change = |_: Result<_, &Fault>| std::fs::write(&path, "newer").unwrap();
    let options = CheckOptions { on_checked: Some(&change), ..CheckOptions::default() };
    assert_eq!(Store::open(&folder).unwrap().pack(&options).unwrap().removed, 0);
    assert_eq!(std::fs::read(&path).unwrap(), b"newer");
}
