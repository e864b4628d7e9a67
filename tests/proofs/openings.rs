//! The stored proofs of the opening, and the book that is made of them. No test says how far they reach: what is
//! open is read from the book, and a proof that is named here only has to stay.

use serde_json::{Value, json};
use slavina::{Color, Engine, Limits, Options, Purpose, Verdict};

use crate::{Desk, after, rows, stored};

/// Positions of the opening, each of which may be proven or open.
const LINES: [&str; 2] = ["", "a3"];

/// Lines whose proofs are large.
const LONG_WINS: [&str; 3] = ["c3", "a3 c5 Qa5", "a3 c6 Qa5"];

fn field(rows: &[Value], key: &str) -> Vec<String> {
    rows.iter().map(|row| row[key].as_str().unwrap().into()).collect()
}

fn turns(moves: &str) -> Vec<String> {
    field(&Desk::new().rows(&["turns", "--moves", moves]), "algebraic")
}

fn page(moves: &str) -> Value {
    Desk::new().row(&["book", "--moves", moves])
}

/// The turns that a page lists as `open` or as `lost`.
fn listed(page: &Value, list: &str) -> Vec<String> {
    field(page[list].as_array().unwrap(), "algebraic")
}

/// An engine that has no time to search.
fn from_memory(seed: u64) -> (Engine, Limits) {
    let mut options = Options::default();
    let mut limits = Limits::default();
    options.seed = seed;
    options.hash = 1;
    limits.nodes = Some(0);
    (Engine::new(slavina::Variant::named("progressive-giveaway").unwrap(), options).unwrap(), limits)
}

#[test]
fn the_first_moves_have_files_of_their_own_and_the_book_calls_lost_just_those() {
    let desk = Desk::new();
    let start = page("");
    for first in listed(&start, "lost").into_iter().filter(|first| first != "c3") {
        let row = desk.row(&["verify", &stored(&format!("proofs/{first}.proof"))]);
        assert_eq!([&row["fen"], &row["result"]], [&json!(after(&first).fen()), &json!("win")]);
    }
    let own = rows(&desk.run(&["book", "--no-book", "--book", &stored("proofs"), "--json"]).1).remove(0);
    assert_eq!(["lost", "open"].map(|list| listed(&own, list)), ["lost", "open"].map(|list| listed(&start, list)));
}

#[test]
fn a_bad_proof_makes_no_book() {
    let desk = Desk::new();
    assert_eq!(desk.row(&["book", "build", &stored("tests/cases/win-1.proof"), "--out", "book"])["proofs"], 1);
    let book = desk.read("book");
    desk.write("cut.proof", &include_bytes!("../cases/win-1.proof")[..200]);
    let (status, _, errors) = desk.run(&["book", "build", "cut.proof", "--out", "book"]);
    assert!(status == 1 && errors.contains("cut.proof: not valid: byte 200") && desk.read("book") == book, "{errors}");
}

/// Plays a won line to its end with no search, against random moves or the engine's longest defence. Every report on the
/// way, for either side, must have the result and keep to the length that the last one gave.
fn win(line: &str, engine: &mut Engine, mut random: Option<&mut fastrand::Rng>) {
    let mut no_search = Limits::default();
    no_search.nodes = Some(0);
    let mut game = after(line);
    let winner = game.side();
    let mut last_series = u32::MAX;
    while game.outcome().is_none() {
        // One move at a time, so that the book is asked inside a series too.
        engine.forget();
        let report = engine.search(&game, Purpose::Play, &no_search, |_| {});
        let within = match (report.verdict, game.side() == winner) {
            (Verdict::Win(within), true) | (Verdict::Loss(within), false) => within,
            _ => panic!("{report:?} in {game:?}"),
        };
        let promised = u32::from(game.turn_number()) + within - 1;
        assert!(promised <= last_series, "{game:?}");
        last_series = promised;
        let chance = random.as_mut().filter(|_| game.side() != winner).and_then(|rng| rng.choice(game.legal_moves()));
        game.play_move(chance.unwrap_or(report.best().unwrap()[0])).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(winner), "{game:?}");
}

#[test]
fn every_turn_that_the_book_calls_lost_is_punished_with_no_search() {
    let (mut engine, _) = from_memory(0);
    let mut rng = fastrand::Rng::with_seed(1);
    for (moves, step) in [("", 1), ("a3", 1), ("c3", 5), ("a3 c6 Qa5", 11)] {
        for turn in listed(&page(moves), "lost").into_iter().step_by(step) {
            win(&format!("{moves} {turn}"), &mut engine, Some(&mut rng));
        }
    }
}

#[test]
fn the_longest_defence_is_beaten_with_no_search_however_many_lines_are_asked_for() {
    for lines in [1, 5] {
        let (mut engine, _) = from_memory(0);
        let mut options = engine.options().clone();
        options.multipv = lines;
        engine.set_options(options).unwrap();
        LONG_WINS.into_iter().chain([""]).for_each(|line| win(line, &mut engine, None));
    }
}

#[test]
fn a_position_deep_in_the_solution_is_known_without_the_moves_to_it() {
    let deep = after("a3 c6 Qa5 e4 Ra2 Qg4 Qxa3 Qxb2 Qxc1 Qxe1 Qxg7 Rxa7 Qxf8 Rxa8 Qxe8 Qxb1 Qxf1 Qxf2 Qxd2 Qxg2 Qxh1");
    for command in ["analyse", "solve"] {
        let printed = Desk::new().run(&[command, "--nodes", "1", "--json", "--fen", &deep.fen()]).1;
        assert_eq!(rows(&printed)[0]["result"], "win");
    }
}

#[test]
fn no_fair_start_is_decided_by_the_book_or_a_short_search_and_a_match_plays_them() {
    let desk = Desk::new();
    let printed =
        desk.run(&["solve", &stored("data/fair-starts.txt"), "--nodes", "100000", "--threads", "1", "--json"]).1;
    let results = field(&rows(&printed), "result");
    assert!(results.len() >= 100 && results.iter().all(|result| result == "unknown"), "{results:?}");

    desk.row(&["match", "--fair-starts", "--games", "4", "--nodes", "100", "--pgn", "games.pgn"]);
    let text = String::from_utf8(desk.read("games.pgn")).unwrap();
    for start in &slavina::Variant::standard().fair_starts()[..2] {
        assert_eq!(text.matches(&start.at_start().algebraic_line(&start.turns()).unwrap()).count(), 2, "{text}");
    }
}

/// Its proof has more positions than a view of a store keeps one by one.
#[test]
fn a_win_from_a_store_is_kept_with_no_search() {
    let (mut engine, _) = from_memory(0);
    let mut options = engine.options().clone();
    options.own_book = false;
    slavina::progressive_giveaway::use_store(&mut options, stored("proofs").as_ref()).unwrap();
    engine.set_options(options).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    win("", &mut engine, None);
    (0..30).for_each(|_| win("a3 c6 Qa5", &mut engine, Some(&mut rng)));
}

#[test]
fn a_won_position_has_its_lists() {
    let counts = |moves| ["won", "open", "lost"].map(|list| listed(&page(moves), list).len());
    assert_eq!(counts(""), [1, 0, 19]);
    let [won, open, lost] = counts("a3 c6 Qa5");
    assert!(won >= 1 && lost >= 2320 && won + open + lost == 2337);
    assert!(Desk::new().run(&["book"]).1.ends_with("White wins in 14 series; 19 of 20 turns are proven to lose\n"));
}

#[test]
fn another_variant_is_refused_and_not_called_ignored() {
    for command in ["book", "prove new", "units split new"] {
        let call: Vec<&str> = command.split(' ').chain(["--variant", "antichess"]).collect();
        let (status, _, errors) = Desk::new().run(&call);
        assert!(status == 2 && errors.contains("not for antichess") && !errors.contains("ignored"), "{errors}");
    }
}

#[test]
fn no_lost_turn_is_played_while_there_is_another_whatever_the_seed_and_the_nodes() {
    for (moves, page) in LINES.map(|moves| (moves, page(moves))) {
        let lost: Vec<_> = listed(&page, "lost").iter().map(|turn| after(&format!("{moves} {turn}")).fen()).collect();
        for seed in 0..30 {
            let (mut engine, mut limits) = from_memory(seed);
            let mut game = after(moves);
            limits.nodes = Some(seed % 2 * 20_000);
            game.play(&engine.analyse(&game, &limits).best().unwrap().to_string()).unwrap();
            assert_eq!(lost.contains(&game.fen()), page["result"] == "loss");
        }
    }
}

#[test]
fn no_book_makes_the_search_find_its_own_proof() {
    let desk = Desk::new();
    let call = ["solve", "--moves", "b3", "--nodes", "1000", "--proof", "out", "--json"];
    assert_eq!(desk.row(&call[..7])["result"], "unknown");
    assert_eq!(rows(&desk.run(&call).1)[0]["result"], "win");
    assert_eq!(desk.row(&["verify", "out"])["result"], "win");

    let (mut engine, limits) = from_memory(0);
    let game = after("b3");
    assert!(game.side() == Color::Black && engine.solve(&game, &limits).verdict != Verdict::Unknown);
    let mut options = engine.options().clone();
    options.set("OwnBook", "false").unwrap();
    engine.set_options(options).unwrap();
    assert_eq!(engine.solve(&game, &limits).verdict, Verdict::Unknown);
}

#[test]
fn browsing_shows_what_is_proven_and_what_is_open() {
    let desk = Desk::new();
    for (moves, page) in LINES.map(|moves| (moves, page(moves))) {
        let lost = listed(&page, "lost").len();
        let all = turns(moves).len();
        assert_eq!(page["result"] == "unknown", !listed(&page, "open").is_empty());
        let text = desk.run(&["book", "--moves", moves]).1;
        assert!(page["result"] != "unknown" || text.ends_with(&format!("{lost} of {all} turns are proven to lose\n")));
    }
    let won = desk.row(&["book", "--moves", "b3"]);
    assert_eq!([&won["result"], &won["best"]["algebraic"]], ["win", "c5 c4"]);
    let lost = desk.row(&["book", "--moves", "b3 c5 c4"]);
    assert_eq!([&lost["result"], &lost["open"]], [&json!("loss"), &json!([])]);
    assert_eq!(lost["within"].as_u64().unwrap() + 1, won["within"]);
    assert!(desk.run(&["book", "--fen", "7k/8/8/8/8/8/8/K7 w 1"]).1.ends_with("knows nothing of this position\n"));
}

#[test]
fn a_walk_in_the_terminal_answers_each_defence_to_the_end_of_the_game() {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!();
    let typed = "e4\nQh9\nBxa6\nback\nback\nb3\nbxc4 Bb2 Bxg7\ngo\ngo\ngo\n";
    let output = command.args(["book", "--walk"]).write_stdin(typed).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    for part in [
        "Wins    a3  (a2a3)\n",
        "cannot play \"Qh9\"",
        "Black answers c5 c4\n",
        "1. b3 2. c5 c4 3. bxc4 Bb2 Bxg7 4. ",
        "0-1: Black",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn no_turn_is_open_inside_a_proof() {
    let desk = Desk::new();
    let mut rng = fastrand::Rng::with_seed(1);
    let example = after("c3 d5 d4 cxd4 e4 Qh5 Qxd4 Qxe4 Qxe1 Qxc1").fen();
    let page = desk.row(&["book", "--fen", &example]);
    assert_eq!([&page["result"], &page["open"]], [&json!("loss"), &json!([])]);
    for mut moves in ["c3 d5 d4 cxd4 e4 Qh5", "a3 c5 Qa5"].repeat(2).into_iter().map(String::from) {
        let winner = after(&moves).side();
        while after(&moves).outcome().is_none() {
            let page = desk.row(&["book", "--moves", &moves]);
            let is_winner = after(&moves).side() == winner;
            assert_eq!([&page["result"], &page["open"]], [&json!(if is_winner { "win" } else { "loss" }), &json!([])]);
            let turn = page["best"]["turn"].as_str().map(String::from);
            moves +=
                &format!(" {}", turn.unwrap_or_else(|| rng.choice(after(&moves).legal_moves()).unwrap().to_string()));
        }
    }
}
