//! `prove`, and the units that it works on.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Desk, MORI_FORZONI, after, bounds};

/// White has 274 turns, of which most lose quickly and some take minutes.
const HARD: &str = "c3 d5 d4";

fn last(desk: &Desk, args: &[&str]) -> serde_json::Value {
    desk.rows(&[&["prove"], args].concat()).pop().unwrap()
}

#[test]
fn each_kind_of_result_is_stored_and_then_known_without_work() {
    let desk = Desk::new();
    for (position, expected) in [
        (&["--moves", "h3"][..], ["win"; 3]),
        (&["--moves", "Nh3 g5 h5 Nxg5"], ["loss"; 3]),
        (&["--fen", MORI_FORZONI], ["draw"; 3]),
        (&["--fen", "8/8/8/8/8/8/8/7k w 3"], ["win"; 3]),
        (&["--fen", "7k/8/8/8/8/8/8/K7 w - - 7 1", "--at-least", "draw"], ["unknown", "draw", "win"]),
    ] {
        let row = last(&desk, &[&["store"], position].concat());
        assert_eq!(bounds(&row), expected);
        assert!(expected[0] != "loss" || row["open"] == 0, "{row}");
        assert_eq!(desk.claims("store")[row["fen"].as_str().unwrap()], expected);
        let again = last(&desk, &[&["store", "--nodes", "1"], position].concat());
        assert_eq!((bounds(&again), &again["proofs"]), (expected, &0.into()));
    }
    assert_eq!(desk.files("").len(), desk.files("store").len(), "a checkpoint is left");
}

#[test]
fn a_copy_of_the_store_goes_on_with_its_parts_and_its_account_and_no_file_changes() {
    let desk = Desk::new();
    let run = |store| last(&desk, &[store, "--moves", HARD, "--nodes", "45000000", "--threads", "1", "--seed", "1"]);
    let first = run("store");
    let (files, open) = (desk.files("store"), first["open"].as_u64().unwrap());
    assert!(bounds(&first) == ["unknown", "loss", "win"] && (1..274).contains(&open), "{first}");
    let page = desk.row(&["book", "--book", "store", "--moves", HARD]);
    assert_eq!(page["open"].as_array().unwrap().len() as u64, open);

    files.iter().for_each(|(name, bytes)| desk.write(&format!("clone/{name}"), bytes));
    let second = run("clone");
    assert!(second["nodes"].as_u64() >= Some(90_000_000) && second["open"].as_u64() < Some(open), "{second}");
    let after = desk.files("clone");
    assert!(files.iter().all(|(name, bytes)| after[name] == *bytes));
    desk.row(&["pack", "clone"]);
    let third = last(&desk, &["clone", "--moves", HARD, "--nodes", "1"]);
    assert!(third["nodes"].as_u64() >= second["nodes"].as_u64() && third["open"].as_u64() <= second["open"].as_u64());
}

#[test]
fn a_run_that_is_killed_has_stored_parts() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("store")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_slavina"));
    command.current_dir(&desk.0).args(["prove", "store", "--moves", HARD, "--no-book", "--threads", "1"]);
    let mut run = command.args(["--movetime", "120000"]).stdout(Stdio::null()).spawn().unwrap();
    while !desk.run(&["verify", "store"]).1.contains("valid: Black wins") {
        assert!(run.try_wait().unwrap().is_none(), "it has ended with nothing stored");
        std::thread::sleep(Duration::from_millis(200));
    }
    run.kill().and_then(|()| run.wait()).unwrap();
    assert!(!desk.claims("store").is_empty());
}

#[test]
fn open_positions_go_out_as_units_and_their_stores_come_back_and_add_up() {
    let desk = Desk::new();
    let lost = ["--fen", "r2qkbr1/pp4pp/2n5/2p2p2/2N2P2/1P5b/P1P1P2R/R1B1K3 w - - 0 7"];
    std::fs::create_dir(desk.path("store")).unwrap();
    let hand_out =
        |folder, count| desk.row(&[&["units", "open", "store", folder, "--count", count], &lost[..]].concat());
    assert_eq!([&hand_out("few", "2")["units"], &hand_out("work", "3")["units"]], [2, 3]);
    for unit in desk.files("work").keys() {
        let (store, back) = (format!("{unit}.store"), format!("work/{unit}.proof"));
        assert_eq!(last(&desk, &[&store, "--unit", &format!("work/{unit}"), "--proof", &back])["result"], "win");
    }
    desk.row(&["join", "store", "work"]);
    assert_eq!(hand_out("none", "3")["units"], 0);
    assert_eq!(last(&desk, &[&["store", "--nodes", "1"], &lost[..]].concat())["result"], "loss");
    assert_eq!(desk.claims("store")[lost[1]], ["loss"; 3]);
}

#[test]
fn an_answer_that_comes_back_refutes_the_turn_before_it() {
    let desk = Desk::new();
    last(&desk, &["store", "--moves", "d4 g6 h6"]);
    assert_eq!(last(&desk, &["store", "--nodes", "1"])["open"], 19);
    assert_eq!(desk.claims("store")[&after("d4").fen()], ["win"; 3]);
}

#[test]
fn the_file_to_send_replaces_only_an_earlier_one() {
    let desk = Desk::new();
    for moves in ["e4", "d4"] {
        last(&desk, &["store", "--moves", moves, "--proof", "out"]);
    }
    assert_eq!(desk.claims("out"), desk.claims("store"));
    for (args, message) in [
        (&["prove", "other", "--moves", "e3", "--proof", "out"][..], "it has proofs that the store lacks"),
        (&["prove", "store", "--moves", "e3", "--proof", "store/out"], "it is in the store"),
        (&["solve", "--moves", "e4", "--proof", "out"], "belongs to another position"),
        (&["prove", "out", "--moves", "e3"], "cannot make the folder out"),
    ] {
        let (status, _, errors) = desk.run(args);
        assert!(status == 2 && errors.contains(message), "{args:?}: {errors}");
    }
    assert_eq!(desk.claims("out"), desk.claims("store"));
}
