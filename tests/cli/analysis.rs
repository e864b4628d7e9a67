//! Starting from a game, rating a turn, several lines, and test suites.

use std::collections::HashSet;

use serde_json::json;

use super::*;

const GAMES: &str = "[Variant \"chess\"]\n\n1. e5 *\n\n[Variant \"chess\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";

fn fen(args: &[&str]) -> Value {
    row(&[&["analyse", "--nodes", "1"], args].concat())["fen"].clone()
}

#[test]
fn a_position_comes_from_any_game_and_turn_of_a_file() {
    let call = ["solve", "--load", "-", "--game", "2", "--turn", "3", "--json"];
    assert_eq!(rows(&run(&call, GAMES).1)[0]["algebraic"], "Qh4#");
    assert!(run(&["turns", "--load", "-", "--game", "2", "--turn", "2", "--moves", "g4"], GAMES).1.contains("Qh4#"));
    assert_eq!(rows(&run(&["mate", "--load", "-", "--json"], "1. e4 2. e5 Cc6").1)[0]["mate"], true);
    assert_eq!(rows(&run(&["book", "--load", "-", "--json"], "1. b3").1)[0]["result"], "win");
    for (more, message) in
        [(&[][..], "line 3"), (&["--game", "3"], "is number 2"), (&["--game", "2", "--turn", "5"], "ends with turn 4")]
    {
        let (status, out, errors) = run(&[&["diagram", "--load", "-"], more].concat(), GAMES);
        assert!(status == 1 && out.is_empty() && errors.contains(message), "{errors}");
    }
}

#[test]
fn moves_may_be_a_printed_score_in_five_languages_but_no_word_is_dropped() {
    let plain = fen(&["--variant", "progressive-italian", "--moves", "e4 e5 Nc6 Bc4 Ke2 Qe1"]);
    for score in [
        "1. e4 2. e5 Cc6 3. Ac4 Re2 De1",
        "1.e4 2.e5, Cc6 {why?} 3.Fc4, Re2, De1 *",
        "e4 e5 Sc6 Lc4 Ke2 De1",
        "1. e4\n2. e5 Nc6\n3. Bc4 Ke2 Qe1",
    ] {
        assert_eq!(fen(&["--variant", "italian", "--moves", score]), plain, "{score}");
    }
    let king = fen(&["--variant", "chess", "--moves", "e4 e5 Ke2"]);
    assert_eq!(fen(&["--variant", "chess", "--moves", "e4 e5 Re2", "--letters", "es"]), king);
    for score in ["e4 e5 Re2", "1. e4 e5 oops", "oops 1. e4", "1. e4 e5 1. d4", "1. e4 e5 2. Cc6", "1. e4 e5\n\noops"] {
        let (status, _, errors) = run(&["turns", "--variant", "chess", "--moves", score], "");
        assert!(status == 1 && errors.contains("--moves"), "{score}: {errors}");
    }
}

#[test]
fn a_rated_turn_has_its_own_value_and_its_refutation() {
    let rate = |variant, moves, turn| {
        row(&["analyse", "--variant", variant, "--moves", moves, "--rate", turn, "--nodes", "300000", "--no-book"])
    };
    let fool = rate("chess", "f3 e5", "g4");
    assert_eq!([&fool["best"], &fool["result"], &fool["versus"]["result"]], ["g2g4", "loss", "unknown"]);
    assert_eq!((&fool["refutation"], &fool["score"]), (&json!(["d8h4"]), &json!(-100_001)));
    let careless = rate("italian", "e4", "e5 Cc6");
    assert_eq!([&careless["algebraic"], &careless["result"]], ["e5 Nc6", "loss"]);
    let begun = rate("italian", "e4 e5 Nc6", "Qh5");
    assert_eq!([&begun["algebraic"], &begun["result"], &begun["versus"]["result"]], ["Qh5 Bc4 Qxf7#", "win", "win"]);
    assert!(begun["refutation"].is_null());
    assert_eq!(row(&["analyse", "--rate", "e4", "--nodes", "5000000", "--no-book"])["result"], "loss");
    let (status, _, errors) = run(&["analyse", "--rate", "e4 e5"], "");
    assert!(status == 1 && errors.contains("--rate") && errors.contains("already complete"), "{errors}");
}

#[test]
fn several_lines_of_a_series_are_several_ideas() {
    for (variant, moves) in [("italian", "d4 d5 Nf6"), ("progressive-giveaway", "a3 c6 Qa5")] {
        let limits = ["--nodes", "2000000", "--threads", "1", "--no-book", "--multipv", "3"];
        let row = row(&[&["analyse", "--variant", variant, "--moves", moves], &limits[..]].concat());
        let moves = |line: usize| row["lines"][line]["best"].as_str().unwrap().split(',').collect::<HashSet<_>>();
        let taken = |line: usize| {
            let words = row["lines"][line]["algebraic"].as_str().unwrap().split(' ');
            words.filter_map(|word| Some(&word.split_once('x')?.1[..2])).collect::<HashSet<_>>()
        };
        for (one, other) in [(0, 1), (0, 2), (1, 2)] {
            assert!(moves(one).intersection(&moves(other)).count() < 2 || taken(one) != taken(other), "{row}");
        }
    }
}

#[test]
fn a_suite_is_scored_and_a_move_that_is_not_legal_is_named() {
    let suite = ["bm Ra8#;", "bm Ra7 Ke2;", "am Ra8#;", "am Ra7;", "bm Rb8;", "id \"none\";"]
        .map(|operations| format!("6k1/5ppp/8/8/8/8/8/R3K3 w - - {operations}\n"))
        .concat();
    for command in ["analyse", "solve"] {
        let call = [command, "-", "--variant", "chess", "--depth", "3", "--json"];
        let (status, out, errors) = run(&call, &suite);
        let passed: Vec<_> = rows(&out).iter().map(|row| row["passed"].as_bool()).collect();
        assert_eq!(passed, [Some(true), Some(false), Some(false), Some(true), None, None]);
        assert!(status == 1 && errors.contains("line 5: bm Rb8") && errors.contains("Passed 2 of 4"), "{errors}");
        assert!(run(&call[..6], &suite).1.ends_with("\nPassed 2 of 4\n"));
    }
}

#[test]
fn a_problemist_learns_of_italian_mates_and_duals() {
    let mate = |variant, fen| row(&["mate", "--variant", variant, "--fen", fen, "--duals"]);
    let plain = mate("italian", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
    assert_eq!([&plain["italian_mate"], &plain["unique"]], [false, true]);
    // The only answer to Re8+ is Bxe8, which uncovers a check.
    let fen = "6k1/r4ppp/8/8/b7/8/8/K3R3 w - - 0 1";
    assert_eq!([&mate("italian", fen)["italian_mate"], &mate("scottish", fen)["mate"]], [true, false]);
    let scottish = mate("scottish", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 7");
    assert_eq!(
        [&scottish["best"], &scottish["shortest"], &scottish["unique"]],
        [&json!("a1a8"), &json!(true), &json!(true)]
    );
    let dual = mate("italian", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 3");
    assert!(dual["unique"] == false && dual["dual"].is_string() && dual["dual"] != dual["best"], "{dual}");
}
