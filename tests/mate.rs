//! `mate`, as a script sees it.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use slavina::{Outcome, Variant};

const SMALL: &str = "tests/cases/mates-small.txt";

fn rows(args: &[&str]) -> Vec<Value> {
    let output = cargo_bin_cmd!().args(["mate", "--json"]).args(args).unwrap();
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

fn assert_mates(variant: &str, row: &Value, turn: &Value) {
    let mut game = Variant::named(variant).unwrap().game_from_fen(row["fen"].as_str().unwrap()).unwrap();
    let side = game.side();
    game.play(&format!("{} {}", row["moves"].as_str().unwrap_or(""), turn.as_str().unwrap())).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Mate(side)), "{row}");
}

#[test]
fn the_italian_mate_is_no_mate_in_scottish() {
    let italian = rows(&[SMALL]);
    assert_eq!(italian.len(), 12);
    for (row, scottish) in italian.iter().zip(rows(&[SMALL, "--variant", "progressive-scottish", "--jobs", "2"])) {
        assert_eq!(row["mate"], row["id"] == "italian-mate-only", "{row}");
        assert!(row["ms"].is_u64());
        if row["mate"] == true {
            assert_mates("progressive-italian", row, &row["best"]);
            assert_eq!((&scottish["mate"], &scottish["best"]), (&json!(false), &Value::Null));
        }
    }
}

#[test]
fn all_lists_each_final_position_once_also_inside_a_series() {
    let row = &rows(&["--moves", "e4 f6,g5 Nc3", "--all"])[0];
    let mates = row["mates"].as_array().unwrap();
    assert_eq!((&row["complete"], &row["best"]), (&json!(true), &mates[0]));
    assert!(mates.contains(&json!("a2a3,d1h5")), "{row}");
    mates.iter().for_each(|turn| assert_mates("progressive-italian", row, turn));
}

#[test]
fn a_search_that_is_cut_short_claims_nothing() {
    let row = &rows(&["--fen", "rnbq1bnr/pppp1kpp/4pp2/8/8/8/PPPPPPPP/RNB1KBNR w KQ - 0 5", "--nodes", "10"])[0];
    assert_eq!((&row["mate"], &row["best"]), (&Value::Null, &Value::Null));
}

#[test]
fn other_games_and_checkpoints_are_bad_calls() {
    for (args, cause) in [
        (["mate", "--variant", "chess", "--nodes", "1"], "mate is for progressive-italian"),
        (["solve", "--variant", "progressive-italian", "--checkpoint", "never"], "not for progressive-italian"),
    ] {
        let refused = cargo_bin_cmd!().args(args).assert().code(2);
        assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains(cause));
    }
}
