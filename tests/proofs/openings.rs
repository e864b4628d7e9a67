//! The stored proofs of the opening, and the book that is made of them.

use std::collections::HashSet;

use serde_json::{Value, json};
use slavina::{Color, Engine, Limits, Options, Verdict};

use crate::{Desk, after, rows, stored};

/// Each line, with the turns after it that are not proven to lose.
const OPEN: [(&str, &[&str]); 2] = [("", &["a3"]), ("a3", &["c6 Qa5"])];

fn field(rows: &[Value], key: &str) -> Vec<String> {
    rows.iter().map(|row| row[key].as_str().unwrap().into()).collect()
}

fn turns(moves: &str) -> Vec<String> {
    field(&Desk::new().rows(&["turns", "--moves", moves]), "algebraic")
}

/// An engine that has no time to search.
fn from_memory(seed: u64) -> (Engine, Limits) {
    let (mut options, mut limits) = (Options::default(), Limits::default());
    (options.seed, options.hash, limits.nodes) = (seed, 1, Some(0));
    (Engine::new(slavina::Variant::named("progressive-giveaway").unwrap(), options).unwrap(), limits)
}

#[test]
fn the_stored_proofs_refute_every_first_move_but_a3_and_all_but_one_reply_to_that() {
    let checked = Desk::new().rows(&["verify", &stored("proofs")]);
    assert!(checked.iter().all(|row| row["valid"] == true && row["result"] == "win" && row["trusted"].is_null()));
    let won: HashSet<_> = field(&checked, "fen").into_iter().collect();
    for (moves, open) in OPEN {
        let mut left = turns(moves);
        left.retain(|turn| !won.contains(&after(&format!("{moves} {turn}")).fen()));
        left.sort();
        assert_eq!(left, open);
    }
}

#[test]
fn the_book_is_what_its_command_makes_of_the_stored_proofs_and_a_bad_proof_makes_none() {
    let desk = Desk::new();
    desk.row(&["book", "build", &stored("proofs"), "--out", "book"]);
    let built_in = include_bytes!("../../data/openings.book");
    assert!(desk.read("book") == built_in, "run `slavina book build proofs --out data/openings.book`");

    desk.write("cut.proof", &include_bytes!("../cases/win-1.proof")[..200]);
    let (status, _, errors) = desk.run(&["book", "build", "cut.proof", "--out", "book"]);
    assert!(status == 1 && errors.contains("cut.proof: byte 200") && desk.read("book") == built_in, "{errors}");
}

/// The lines whose proofs are so large that the book leaves out the last turns.
const HELD_IN_PART: [&str; 2] = ["c3", "a3 c5 Qa5"];

#[test]
fn the_book_alone_wins_after_every_losing_turn_against_random_moves() {
    let ((mut engine, limits), mut rng) = (from_memory(0), fastrand::Rng::with_seed(1));
    let held_in_part = HELD_IN_PART.map(|line| after(line).fen());
    for (moves, open) in OPEN {
        for turn in turns(moves).into_iter().filter(|turn| !open.contains(&&**turn)) {
            let mut game = after(&format!("{moves} {turn}"));
            if held_in_part.contains(&game.fen()) {
                continue;
            }
            let winner = game.side();
            while game.outcome().is_none() {
                // One move at a time, so that the book is asked inside a series too.
                let mv = if game.side() == winner {
                    let report = engine.analyse(&game, &limits);
                    assert!(matches!(report.verdict, Verdict::Win(_)), "{game:?}");
                    report.best().unwrap()[0]
                } else {
                    rng.choice(game.legal_moves()).unwrap()
                };
                game.play(&mv.to_string()).unwrap();
            }
            assert_eq!(game.outcome().unwrap().winner(), Some(winner), "{game:?}");
        }
    }
}

#[test]
fn the_search_finishes_the_lines_that_the_book_holds_only_in_part() {
    let ((mut engine, mut limits), mut rng) = (from_memory(0), fastrand::Rng::with_seed(1));
    limits.nodes = Some(20_000_000);
    for line in HELD_IN_PART.repeat(50) {
        let mut game = after(line);
        let winner = game.side();
        while game.outcome().is_none() {
            let turn = if game.side() == winner {
                let report = engine.solve(&game, &limits);
                assert!(matches!(report.verdict, Verdict::Win(_)), "{game:?}");
                report.best().unwrap().to_string()
            } else {
                rng.choice(game.legal_moves()).unwrap().to_string()
            };
            game.play(&turn).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(winner), "{game:?}");
    }
}

#[test]
fn the_open_turn_is_the_best_whatever_the_seed_and_the_nodes() {
    for (moves, open) in OPEN {
        for seed in 0..30 {
            let ((mut engine, mut limits), mut game) = (from_memory(seed), after(moves));
            limits.nodes = Some(seed % 2 * 20_000);
            game.play(&engine.analyse(&game, &limits).best().unwrap().to_string()).unwrap();
            assert_eq!(game.fen(), after(&format!("{moves} {}", open[0])).fen());
        }
    }
}

#[test]
fn no_book_makes_the_search_find_its_own_proof() {
    let (desk, call) = (Desk::new(), ["solve", "--moves", "b3", "--nodes", "1000", "--proof", "out", "--json"]);
    assert_eq!(desk.row(&call[..7])["result"], "unknown");
    assert_eq!(rows(&desk.run(&call).1)[0]["result"], "win");
    assert_eq!(desk.row(&["verify", "out"])["result"], "win");

    let ((mut engine, limits), game) = (from_memory(0), after("b3"));
    assert!(game.side() == Color::Black && engine.solve(&game, &limits).verdict != Verdict::Unknown);
    let mut options = engine.options().clone();
    options.set("OwnBook", "false").unwrap();
    engine.set_options(options).unwrap();
    assert_eq!(engine.solve(&game, &limits).verdict, Verdict::Unknown);
}

#[test]
fn browsing_shows_what_is_proven_and_what_is_open() {
    let desk = Desk::new();
    for (moves, open) in OPEN {
        let page = desk.row(&["book", "--moves", moves]);
        assert_eq!(field(page["open"].as_array().unwrap(), "algebraic"), open);
        assert_eq!(page["lost"].as_array().unwrap().len() + open.len(), turns(moves).len());
        assert_eq!(page["result"], "unknown");
    }
    let won = desk.row(&["book", "--moves", "b3"]);
    assert_eq!([&won["result"], &won["best"]["algebraic"]], ["win", "c5 c4"]);
    let lost = desk.row(&["book", "--moves", "b3 c5 c4"]);
    assert_eq!([&lost["result"], &lost["open"]], [&json!("loss"), &json!([])]);
    assert_eq!(lost["within"].as_u64().unwrap() + 1, won["within"]);
    for (moves, end) in [("", "19 of 20 turns are proven to lose\n"), ("c3 c5 Qa5", "knows nothing of this position\n")]
    {
        assert!(desk.run(&["book", "--moves", moves]).1.ends_with(end));
    }
}

#[test]
fn the_book_leaves_open_just_the_turns_that_the_account_of_the_last_line_does() {
    let account = std::fs::read_to_string(stored("proofs/a3/c6-Qa5/work.tsv")).unwrap();
    let page = Desk::new().row(&["book", "--moves", "a3 c6 Qa5"]);
    for (list, result) in [("lost", "\twin"), ("open", "\tunknown")] {
        let units = account.lines().filter(|row| row.ends_with(result)).count();
        assert_eq!(page[list].as_array().unwrap().len(), units, "{list}");
    }
}

#[test]
fn no_turn_is_open_inside_a_proof_whose_last_turns_the_book_leaves_out() {
    let (desk, mut rng) = (Desk::new(), fastrand::Rng::with_seed(1));
    let example = after("c3 d5 d4 cxd4 e4 Qh5 Qxd4 Qxe4 Qxe1 Qxc1").fen();
    let page = desk.row(&["book", "--fen", &example]);
    assert_eq!([&page["result"], &page["open"]], [&json!("loss"), &json!([])]);
    for mut moves in HELD_IN_PART.repeat(3).into_iter().map(String::from) {
        let winner = after(&moves).side();
        while after(&moves).outcome().is_none() {
            let (page, is_winner) = (desk.row(&["book", "--moves", &moves]), after(&moves).side() == winner);
            assert_eq!([&page["result"], &page["open"]], [&json!(if is_winner { "win" } else { "loss" }), &json!([])]);
            let turn = page["best"]["turn"].as_str().map(String::from);
            moves +=
                &format!(" {}", turn.unwrap_or_else(|| rng.choice(after(&moves).legal_moves()).unwrap().to_string()));
        }
    }
}
