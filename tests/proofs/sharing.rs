//! `units`: one proof from many runs.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::{Desk, rows};

/// White has lost, whichever of three turns is played.
const LOST: &str = "r2qkbr1/pp4pp/2n5/2p2p2/2N2P2/1P5b/P1P1P2R/R1B1K3 w - - 0 7";

fn split(desk: &Desk, position: &[&str]) -> Vec<String> {
    let units = desk.row(&[&["units", "split", "work"], position].concat())["units"].as_u64().unwrap();
    (1..=units).map(|unit| format!("work/{unit:06}.unit")).collect()
}

fn solve(desk: &Desk, units: &[String]) {
    for unit in units {
        assert_ne!(desk.row(&["units", "solve", unit, "--threads", "1"])["result"], "unknown");
    }
}

fn merge(desk: &Desk) -> (i32, Value) {
    let (status, out, _) = desk.run(&["units", "merge", "work", "--proof", "out", "--json"]);
    (status, rows(&out).remove(0))
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_solves_the_units_and_they_merge_into_one_proof() {
    let desk = Desk::new();
    let units = split(&desk, &["--fen", LOST]);
    let mut parallel = Command::new("parallel");
    parallel.args(["--jobs", "2", "--joblog", "log", "--quote", env!("CARGO_BIN_EXE_slavina")]);
    parallel.args(["units", "solve", "--threads", "1", "--no-book", "{}", ":::"]).args(&units);
    let output = parallel.env("PARALLEL_HOME", desk.0.path()).current_dir(&desk.0).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(String::from_utf8(desk.read("log")).unwrap().lines().count(), 1 + units.len());

    let (status, merged) = merge(&desk);
    assert_eq!((status, &merged["result"], &merged["missing"]), (0, &json!("loss"), &json!([])));
    let checked = desk.row(&["verify", "out"]);
    assert_eq!([&checked["fen"], &checked["result"]], [&merged["fen"], &merged["result"]]);
}

#[test]
fn missing_repeated_and_damaged_units_are_reported_and_can_be_run_again() {
    let desk = Desk::new();
    let units = split(&desk, &["--fen", LOST]);
    solve(&desk, &units[1..]);
    desk.write("work/000001.unit", "slavina unit 1\n");
    desk.write("work/000002.proof", &desk.read("work/000002.proof")[..100]);
    desk.write("work/copy.proof", desk.read("work/000003.proof"));
    desk.write("work/stray.proof", include_bytes!("../cases/draw-1.proof"));

    let (status, merged) = merge(&desk);
    assert_eq!((status, &merged["result"], desk.path("out").exists()), (1, &json!("unknown"), false));
    assert_eq!([&merged["missing"], &merged["repeated"]], [&json!(units[..2]), &json!(["work/copy.proof"])]);
    let damaged: Vec<_> = merged["damaged"].as_array().unwrap().iter().map(|damage| &damage["file"]).collect();
    assert_eq!(damaged, ["work/000002.proof", "work/stray.proof", "work/000001.unit"]);
    assert_eq!(desk.run(&["units", "solve", &units[0]]).0, 1);

    assert_eq!(split(&desk, &["--fen", LOST]), units);
    solve(&desk, &units[..2]);
    assert_eq!(merge(&desk).0, 0);
    assert_eq!(desk.row(&["verify", "out"])["result"], "loss");
}

#[test]
fn the_winner_needs_only_one_of_its_units_and_a_draw_merges_too() {
    let desk = Desk::new();
    split(&desk, &["--moves", "d4 g6 h6", "--turns", "2"]);
    // A proof counts under any name.
    desk.row(&["solve", "--moves", "d4 g6 h6 Bxh6 Bxf8 Bxe7 Rxh2 Rxg2 Rxf2 Rxf1", "--proof", "work/mine.proof"]);
    assert_eq!(merge(&desk).1["result"], "loss");
    assert_eq!(desk.row(&["verify", "out"])["result"], "loss");

    fs::remove_dir_all(desk.path("work")).unwrap();
    fs::remove_file(desk.path("out")).unwrap();
    solve(&desk, &split(&desk, &["--fen", "7b/8/8/8/8/8/8/1B6 w 1"]));
    assert_eq!(merge(&desk).1["result"], "draw");
    assert_eq!(desk.row(&["verify", "out"])["result"], "draw");
}

#[test]
fn plans_and_units_of_version_1_are_still_written_and_another_split_leaves_them_alone() {
    let desk = Desk::new();
    split(&desk, &["--fen", LOST]);
    let (status, _, errors) = desk.run(&["units", "split", "work", "--moves", "e4"]);
    assert!(status == 2 && errors.contains("is not the plan of this split"), "{errors}");
    assert_eq!(desk.read("work/plan"), include_bytes!("../cases/split-1.plan"));
    assert_eq!(desk.read("work/000001.unit"), include_bytes!("../cases/split-1.unit"));
}
