//! `solve --proof` and `verify`.

use std::collections::HashSet;

use serde_json::json;
use slavina::Color;

use crate::referee::{game, lines_of, referee};
use crate::{Desk, MORI_FORZONI, bounds, rows, stored};

#[test]
fn a_saved_win_or_loss_verifies_and_its_export_beats_every_reply() {
    let desk = Desk::new();
    for (moves, result, winner) in [
        ("e4", "win", Color::Black),
        ("g3 b5", "unknown", Color::White),
        ("Nh3 g5", "win", Color::Black),
        ("Nh3 g5 h5", "loss", Color::Black),
        ("Nh3 g5 h5 Nxg5", "loss", Color::Black),
    ] {
        let nodes = if result == "unknown" { "1000" } else { "100000000" };
        let solved = desk.row(&["solve", "--moves", moves, "--proof", moves, "--nodes", nodes]);
        assert_eq!((&solved["result"], desk.path(moves).exists()), (&json!(result), result != "unknown"));
        if result == "unknown" {
            continue;
        }
        let checked = desk.row(&["verify", moves]);
        assert!(["fen", "moves", "result"].iter().all(|key| checked[key] == solved[key]), "{checked}");
        assert_eq!(checked["valid"], true);

        let (status, export, _) = desk.run(&["verify", "--export", moves]);
        let mut start = game(solved["fen"].as_str().unwrap(), solved["moves"].as_str().unwrap_or_default());
        let mut used = HashSet::new();
        referee(&mut start, winner, false, &lines_of(&export), &mut used);
        assert_eq!((status, used.len()), (0, export.lines().count()));
    }
}

#[test]
fn a_list_gives_a_folder_of_proofs_even_if_the_tables_hold_next_to_nothing() {
    let desk = Desk::new();
    let cases = include_str!("../cases/proven.txt").lines().filter(|line| !line.starts_with('#')).take(40);
    desk.write(
        "list",
        cases.map(|line| line.split(" ; ").take(2).collect::<Vec<_>>().join(" ; ") + "\n").collect::<String>(),
    );
    let solved = desk.rows(&["solve", "list", "--proof", "out", "--hash", "1", "--threads", "2", "--nodes", "400000"]);
    let checked = desk.rows(&["verify", "out"]);
    let proven: Vec<_> = solved.iter().filter(|row| row["result"] != "unknown").collect();
    assert!(proven.len() >= 20 && proven.len() == checked.len(), "{} {}", proven.len(), checked.len());
    for row in proven {
        let checked = checked.iter().find(|checked| checked["file"] == row["proof"]).unwrap();
        assert_eq!((&checked["fen"], &checked["result"]), (&row["fen"], &row["id"]));
    }
}

#[test]
fn a_finished_game_and_a_list_of_one_position_give_one_file() {
    let desk = Desk::new();
    for (fen, result) in
        [("8/8/8/8/8/8/8/7k w 3", "win"), ("8/8/8/8/8/8/8/7k b 2", "loss"), ("7r/8/8/8/8/8/8/1B6 b - - 10 2", "draw")]
    {
        desk.write("list", fen);
        desk.row(&["solve", "list", "--proof", "out", "--force"]);
        assert!(desk.path("out").is_file());
        assert_eq!(desk.row(&["verify", "out"])["result"], result);
    }
}

#[test]
fn draws_are_proven_with_nothing_on_trust() {
    let desk = Desk::new();
    for fen in [
        MORI_FORZONI,
        "7b/8/8/p7/P7/8/8/1B6 w - - 6 5",
        "7k/8/8/8/8/8/8/K7 w - - 9 3",
        "8/8/8/7p/4b3/6B1/8/8 b - - 0 12",
        "7b/8/8/8/8/8/1PP5/1B6 w - - 0 9",
        "5b1b/8/8/8/8/8/8/1B1B4 w - - 0 21",
    ] {
        let solved = desk.row(&["solve", "--fen", fen, "--proof", "out", "--force", "--nodes", "20000000"]);
        let checked = desk.row(&["verify", "out"]);
        assert_eq!([bounds(&solved), bounds(&checked)], [["draw"; 3]; 2]);
        assert_eq!([&checked["fen"], &checked["trusted"]], [&json!(fen), &json!(null)]);
    }
}

#[test]
fn a_bound_is_sought_saved_and_exported_and_replaces_no_proof_that_says_more() {
    let desk = Desk::new();
    let fen = "7k/8/8/8/8/8/8/K7 w - - 7 1";
    let call = ["solve", "--fen", fen, "--proof", "out", "--at-least", "draw"];
    let solved = desk.row(&call);
    assert_eq!([bounds(&solved), bounds(&desk.row(&["verify", "out"]))], [["unknown", "draw", "win"]; 2]);
    let export = desk.run(&["verify", "--export", "out"]).1;
    assert!(export.lines().count() > 1);
    referee(&mut game(fen, ""), Color::White, true, &lines_of(&export), &mut HashSet::new());
    let after = desk.row(&["solve", "--fen", fen, "--moves", solved["best"].as_str().unwrap()]);
    assert_ne!(after["result"], "win");

    assert_eq!(desk.row(&call[..5])["result"], "draw");
    let export = desk.run(&["verify", "--export", "out"]).1;
    for side in [Color::White, Color::Black] {
        referee(&mut game(fen, ""), side, true, &lines_of(&export), &mut HashSet::new());
    }
    let draw = desk.read("out");
    desk.row(&call);
    assert_eq!(desk.read("out"), draw);

    let won = desk.row(&["solve", "--moves", "b3", "--at-least", "draw", "--threads", "1", "--nodes", "150000000"]);
    assert_ne!(won["at_least"], "loss");
    let lost = desk.row(&["solve", "--moves", "d4 g6 h6", "--at-least", "draw"]);
    assert_eq!(
        [bounds(&lost), bounds(&desk.row(&["solve", "--nodes", "9"]))],
        [["loss"; 3], ["unknown", "loss", "win"]]
    );
}

#[test]
fn a_draw_with_many_men_is_proven_by_holds_deeper_in_the_tree() {
    let desk = Desk::new();
    let fen = "rnQ2bnr/p4ppp/2p5/3q4/8/8/3P1PPP/5BNR w - - 0 7";
    // Holds at the root alone need 800 million nodes.
    let found = desk.row(&["solve", "--fen", fen, "--proof", "out", "--threads", "1", "--nodes", "300000000"]);
    assert_eq!([&found["result"], &desk.row(&["verify", "out"])["result"]], ["draw", "draw"]);
}

#[test]
fn proofs_of_version_1_still_verify() {
    let rows = Desk::new().rows(&["verify", &stored("tests/cases/win-1.proof"), &stored("tests/cases/draw-1.proof")]);
    assert_eq!([&rows[0]["result"], &rows[1]["result"], &rows[1]["fen"]], ["win", "draw", MORI_FORZONI]);
}

#[test]
fn a_cut_altered_or_foreign_file_is_refused_with_the_place_and_the_reason() {
    let desk = Desk::new();
    let proof = include_bytes!("../cases/win-1.proof");
    let with = |old: &str, new: &str| {
        let place = proof.windows(old.len()).position(|bytes| bytes == old.as_bytes()).unwrap();
        [&proof[..place], new.as_bytes(), &proof[place + old.len()..]].concat()
    };
    for (bytes, message) in [
        (Vec::new(), "line 1: the file is empty"),
        (proof[..9].to_vec(), "line 1: the file was cut short"),
        (proof[..200].to_vec(), "byte 200: the file does not end in its checksum"),
        ([&proof[..], b"\n"].concat(), "does not end in its checksum"),
        (with("result win", "result loss"), "do not match the checksum"),
        (with("proof 1", "proof 3"), "line 1: this proof has version 3"),
        (with("proof 1", "checkpoint 1"), "line 1: this is a checkpoint, not a proof"),
        (with("\n", "\r\n"), "line 1: the line ends were changed"),
        (include_bytes!("../../docs/xboard.png").to_vec(), "line 1: this is not a proof"),
    ] {
        desk.write("bad", bytes);
        let (status, out, errors) = desk.run(&["verify", "bad", "--json"]);
        let row = &rows(&out)[0];
        assert_eq!((status, &row["valid"], &row["result"]), (1, &json!(false), &json!("unknown")));
        assert!(errors.contains(message) && row["error"].as_str().unwrap().contains(message), "{errors}");
        let (status, out, _) = desk.run(&["verify", "bad", "--export"]);
        assert_eq!((status, &*out), (1, ""));
    }
}

#[test]
fn a_call_that_cannot_give_a_proof_is_refused_before_the_search() {
    let desk = Desk::new();
    desk.write("list", "8/8/8/8/8/8/8/7k w 3");
    for (args, message) in [
        (&["solve", "--variant", "chess", "--proof", "out"][..], "for the progressive games only"),
        (&["solve", "--proof", "nowhere/out"], "there is no folder nowhere"),
        (&["solve", "list", "--proof", "./list"], "is the list itself"),
        (&["verify", "missing"], "cannot read missing"),
        (&["verify", "."], "there is no *.proof in ."),
    ] {
        let (status, out, errors) = desk.run(args);
        assert!(status == 2 && out.is_empty() && errors.contains(message), "{args:?}: {errors}");
    }
    assert_eq!(desk.read("list"), b"8/8/8/8/8/8/8/7k w 3");
}
