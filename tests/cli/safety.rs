//! Whether a turn of progressive chess allows a mate: `safe` in `analyse`, and `turns --safe`.

use std::collections::HashSet;

use serde_json::json;

use super::*;

/// The rows of a command, for a position in one variant.
fn rows_of(command: &[&str], variant: &str, moves: &str) -> Vec<Value> {
    let (status, out, errors) = run(&[command, &["--variant", variant, "--moves", moves, "--json"]].concat(), "");
    assert_eq!(status, 0, "{errors}");
    rows(&out)
}

#[test]
fn every_line_says_whether_it_is_safe_and_mate_agrees() {
    for variant in ["italian", "scottish"] {
        let call = ["analyse", "--multipv", "3", "--nodes", "1500000", "--threads", "1"];
        let row = &rows_of(&call, variant, "e4 e5 f6")[0];
        assert_eq!(row["safe"], true, "{row}");
        for line in row["lines"].as_array().unwrap() {
            let moves = format!("e4 e5 f6 {}", line["best"].as_str().unwrap());
            assert_eq!([&line["safe"], &rows_of(&["mate"], variant, &moves)[0]["mate"]], [true, false], "{row}");
        }
    }
}

#[test]
fn safe_is_null_when_it_is_not_known_and_absent_in_other_games() {
    let safe = |variant, moves| rows_of(&["analyse", "--nodes", "1"], variant, moves)[0].get("safe").cloned();
    assert_eq!(safe("italian", "e4 e5 f6"), Some(Value::Null));
    assert_eq!(safe("italian", "e4 e5 Nc6 Bc4 Qh5 Qxf7"), Some(Value::Null));
    assert_eq!(safe("chess", "e4"), None);
}

#[test]
fn a_rated_turn_is_tested_too() {
    for (turn, safe, words) in
        [("e5 Nc6", false, "Safe    no"), ("e5 f6", true, "Safe    yes"), ("e5", true, "Safe    yes")]
    {
        let call = ["analyse", "--rate", turn, "--nodes", "300000"];
        let row = &rows_of(&call, "italian", "e4")[0];
        assert_eq!([&row["safe"], &row["lines"][0]["safe"], &row["versus"]["safe"]], [safe, safe, true], "{row}");
        let (_, text, _) = run(&[&call[..], &["--variant", "italian", "--moves", "e4"]].concat(), "");
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn most_of_the_nodes_of_a_rating_go_to_the_mate_that_the_turn_may_allow() {
    // `mate` needs 690,000 nodes to refute this turn.
    let position = ["--variant", "italian", "--fen", "rn3b1r/1ppk1ppp/8/p7/2pp2b1/7N/PPK1PP1P/RN3B1R w - - 0 7"];
    let call = ["analyse", "--rate", "Nf4 h3 hxg4 Rxh7 Rxh8 Rxf8 b4", "--nodes", "1400000", "--threads", "1"];
    let row = row(&[&call[..], &position].concat());
    assert_eq!([&row["safe"], &row["result"]], [&json!(false), &json!("loss")]);
}

#[test]
fn the_safe_turns_are_those_after_which_there_is_no_mate() {
    for variant in ["italian", "scottish"] {
        let all = rows_of(&["turns"], variant, "e4");
        let fens: String = all.iter().map(|row| format!("{}\n", row["fen"].as_str().unwrap())).collect();
        let mates = rows(&run(&["mate", "-", "--variant", variant, "--threads", "1", "--json"], &fens).1);
        let expected: Vec<_> =
            all.iter().zip(&mates).filter(|(_, it)| it["mate"] == false).map(|it| it.0.clone()).collect();
        assert!((1..all.len()).contains(&expected.len()));
        assert_eq!(rows_of(&["turns", "--safe"], variant, "e4"), expected);
    }
}

#[test]
fn more_than_a_third_of_the_third_series_allow_a_mate() {
    let count = |call: &[&str]| rows_of(call, "italian", "1. e4 2. e5 f6")[0]["turns"].clone();
    assert_eq!([count(&["turns", "--count"]), count(&["turns", "--count", "--safe"])], [5968, 5968 - 2275]);
}

#[test]
fn a_list_of_safe_turns_needs_progressive_chess_and_is_never_cut_silently() {
    for (more, cause) in [(["--variant", "chess"], "--safe is for"), (["--variant=italian", "--nodes=500"], "--nodes")]
    {
        let (status, _, errors) = run(&[&["turns", "--safe", "--moves", "e4"], &more[..]].concat(), "");
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn each_turn_has_the_position_after_it_even_if_the_game_ends_inside_the_series() {
    let rows = rows_of(&["turns"], "italian", "e4");
    let turn = rows.iter().find(|row| row["algebraic"] == "e5 Ke7" || row["algebraic"] == "e6 Ke7").unwrap();
    let after = &rows_of(&["mate"], "italian", &format!("e4 {}", turn["turn"].as_str().unwrap()))[0];
    assert_eq!(turn["fen"], after["fen"]);
    assert_eq!(rows.iter().map(|row| row["fen"].as_str().unwrap()).collect::<HashSet<_>>().len(), rows.len());

    let last_man = row(&["turns", "--fen", "8/8/8/8/8/8/p7/R7 w - - 0 3"]);
    assert_eq!(last_man, json!({ "turn": "a1a2", "algebraic": "Rxa2", "fen": "8/8/8/8/8/8/R7/8 b - - 0 4" }));
    let stuck = row(&["turns", "--fen", "8/8/8/p7/8/P7/8/8 w - - 0 3"]);
    assert_eq!(stuck["fen"], "8/8/8/p7/P7/8/8/8 w - - 0 3");
}
