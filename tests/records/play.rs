//! `play`, with its input piped in.

use std::collections::HashSet;
use std::fs;

use super::*;

fn play(flags: &[&str], lines: &str) -> String {
    output(&[&["play", "--threads", "1", "--hash", "16", "--nodes", "5000"], flags].concat(), lines.replace('|', "\n"))
}

fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {text}")).1);
}

#[test]
fn the_player_is_told_what_is_due_and_why_a_move_is_refused() {
    let text = play(&["--moves", "b3 c5 c4"], "a3|frobnicate|bxc4|Bb2 Bxg7 Bxh8|hint|Bb2 Bxg7|quit|board");
    let refusals = ["capture is compulsory: bxc4", "no move and no command", "2 moves left", "already complete"];
    assert_in_order(
        &text,
        &[&["3 moves left\nYou must capture: bxc4"], &refusals[..], &["Try ", "Slavina plays 4. Bxg7"]].concat(),
    );
}

#[test]
fn undo_takes_back_a_move_inside_a_series_and_else_a_turn() {
    let text =
        play(&["--moves", "a3 c6 Qa5", "--no-book"], "h3 h4|undo|history|g3 f3|undo|history|resign|h3|undo|h3|history");
    let start = "1. a3 2. c6 Qa5";
    assert_in_order(
        &text,
        &[&format!("{start} 3. h3\n"), "Slavina plays 4.", &format!("{start}\n"), "0-1", "is over", "3. h3\n"],
    );
    assert!(play(&["--black"], "undo").ends_with("You have no move to take back.\n"));
}

#[test]
fn a_saved_game_loads_and_no_other_file_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let [file, other] = ["my game.pgn", "other"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&other, "precious").unwrap();
    let text =
        play(&["--variant", "guschess", "--areas", "wings"], &format!("a2b3|save {other}|save {file}|b3a3|save|fen"));
    assert_in_order(&text, &["exists, and is left as it is", "Saved in", "Saved in"]);
    assert_eq!(fs::read_to_string(&other).unwrap(), "precious");
    assert_eq!(play(&["--load", &file], "fen").lines().last(), text.lines().last());
}

#[test]
fn the_lowest_skill_sometimes_overlooks_a_mate_and_the_middle_one_never() {
    let replies = |skill| -> HashSet<bool> {
        let flags = ["--variant", "chess", "--black", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "--seed", "1"];
        let text = play(&[&flags[..], &["--skill", skill]].concat(), &"new|".repeat(20));
        text.lines().filter(|line| line.starts_with("Slavina plays")).map(|line| line.contains("Ra8#")).collect()
    };
    assert_eq!((replies("0"), replies("10")), ([true, false].into(), [true].into()));
}

#[test]
fn a_game_can_be_judged_turned_round_loaded_and_reviewed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fool.pgn");
    fs::write(&file, "[Variant \"chess\"]\n\n1. f3 e5 2. g4 *").unwrap();
    let text = play(&[], &format!("load nowhere|load {}|eval|flip|Qh4|review", file.display()));
    let boards = ["h  g  f", "Black wins in 1 move", "a  b  c"];
    assert_in_order(
        &text,
        &[&["cannot read nowhere"], &boards[..], &["type: review", "g4??", "Refutation: 2... Qh4#"]].concat(),
    );
}

#[test]
fn a_random_start_follows_from_the_seed_and_each_new_game_has_another() {
    let starts = |seed| {
        let text = play(&["--random", "--variant", "guschess", "--seed", seed], "fen|new|fen");
        text.lines().filter(|line| line.contains(" w ") && line.ends_with(" 4")).map(String::from).collect::<Vec<_>>()
    };
    let first = starts("1");
    assert!(first.len() == 2 && first[0] != first[1] && first == starts("1") && first != starts("7"), "{first:?}");
}

#[test]
fn a_random_start_of_progressive_giveaway_is_one_of_the_fair_ones() {
    let fair: Vec<String> = slavina::Variant::standard().fair_starts().iter().map(slavina::Game::fen).collect();
    let listed = include_str!("../../data/fair-starts.txt").lines().filter_map(|line| Some(line.split_once(" ;")?.0));
    assert!(listed.eq(&fair));
    for seed in ["1", "107"] {
        let text = play(&["--random", "--seed", seed], "fen|new|fen");
        let starts: Vec<&str> = text.lines().filter(|line| fair.iter().any(|fen| fen == line)).collect();
        assert!(starts.len() == 2 && starts[0] != starts[1], "{text}");
    }
}

#[test]
fn the_middle_levels_vary_their_first_move() {
    for skill in ["10", "12"] {
        let first = |seed: u32| {
            let call =
                ["play", "--black", "--threads", "1", "--hash", "8", "--skill", skill, "--seed", &seed.to_string()];
            output(&call, "").lines().find(|line| line.starts_with("Slavina plays")).unwrap().to_owned()
        };
        assert!((1..=12).map(first).collect::<HashSet<_>>().len() >= 3, "{skill}");
    }
}
