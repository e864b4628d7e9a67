//! `solve --checkpoint`, with real kills.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::{Desk, rows};

/// Black wins, but not at a glance.
const LONG: [&str; 5] = ["solve", "--moves", "h4", "--checkpoint", "state"];

fn saved_nodes(desk: &Desk) -> u64 {
    let bytes = std::fs::read(desk.path("state")).unwrap_or_default();
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    head.lines().find_map(|line| line.strip_prefix("nodes ")?.parse().ok()).unwrap_or(0)
}

#[test]
fn a_run_that_is_killed_again_and_again_goes_on_from_where_it_was() {
    let desk = Desk::new();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..8 {
        let before = saved_nodes(&desk);
        let mut command = Command::new(env!("CARGO_BIN_EXE_slavina"));
        // With no pause between checkpoints, most kills fall in the middle of one.
        command.args(["solve", "--moves", "a3", "--checkpoint", "state", "--checkpoint-every", "0", "--no-book"]);
        let mut run = command.current_dir(&desk.0).stdout(Stdio::null()).spawn().unwrap();
        while saved_nodes(&desk) <= before {
            assert_eq!(run.try_wait().unwrap(), None, "the run did not resume");
            sleep(Duration::from_millis(5));
        }
        sleep(Duration::from_millis(rng.u64(..60)));
        run.kill().unwrap();
        run.wait().unwrap();
        assert!(saved_nodes(&desk) > before);
    }
    let before = saved_nodes(&desk);
    let row = desk.row(&["solve", "--moves", "a3", "--checkpoint", "state", "--nodes", "1000"]);
    assert!(row["nodes"].as_u64().unwrap() > before, "{row}");
    assert_eq!(std::fs::read_dir(&desk.0).unwrap().count(), 1, "drafts are left");
}

#[test]
fn short_runs_add_up_to_a_proof_that_none_of_them_reaches_alone() {
    let desk = Desk::new();
    let call = [&LONG[..], &["--threads", "1", "--nodes", "10000", "--proof", "out"]].concat();
    let runs = (1..=200).find(|_| desk.row(&call)["result"] == "win");
    assert!(runs.is_some_and(|runs| runs > 3), "{runs:?}");
    assert_eq!(desk.row(&["verify", "out"])["result"], "win");
}

#[test]
fn a_run_that_ends_at_its_limit_says_what_is_open() {
    let (status, out, _) = Desk::new().run(&["solve", "--moves", "a3", "--nodes", "300000", "--no-book"]);
    assert!(status == 0 && out.contains("Open    Black wins?\n          Black tries "), "{out}");
    assert!(out.contains("White has turns to refute: "), "{out}");
}

#[test]
fn a_checkpoint_of_version_1_still_resumes() {
    let desk = Desk::new();
    desk.write("state", include_bytes!("../cases/win-1.checkpoint"));
    assert_eq!(desk.row(&["solve", "--moves", "d4", "--checkpoint", "state", "--nodes", "10"])["result"], "win");
}

#[test]
fn a_cut_or_foreign_checkpoint_is_refused_and_left_as_it_was() {
    let desk = Desk::new();
    let sample = include_bytes!("../cases/win-1.checkpoint");
    for (bytes, message) in [
        (&sample[..], "this checkpoint belongs to another position"),
        (&sample[..60], "byte 60: the file does not end in its checksum"),
        (b"my notes", "this is not a checkpoint"),
    ] {
        desk.write("state", bytes);
        let (status, out, errors) = desk.run(&LONG);
        assert!(status == 2 && out.is_empty() && errors.contains(message), "{errors}");
        assert_eq!(desk.read("state"), bytes);
        desk.row(&[&LONG[..], &["--force", "--nodes", "9"]].concat());
        assert!(saved_nodes(&desk) > 0);
    }
}

#[test]
fn a_run_with_less_memory_keeps_all_that_was_proven() {
    let desk = Desk::new();
    let run = |hash, nodes| {
        let limits = ["--hash", hash, "--nodes", nodes, "--threads", "1"];
        desk.row(&[&["solve", "--moves", "a3 c6 Qa5", "--checkpoint", "state"], &limits[..]].concat());
        desk.read("state").len()
    };
    let whole = run("64", "30000000");
    assert!(whole > 1 << 20, "{whole}");
    // An open position gets a little smaller with each of its turns that is decided.
    let later = [run("1", "1000"), run("1", "100000")];
    assert!(later.iter().all(|&size| size >= whole / 1000 * 999), "{whole} {later:?}");
}

#[cfg(unix)]
#[test]
fn a_second_run_is_refused_and_a_signal_saves_the_first() {
    for signal in ["-INT", "-TERM"] {
        let desk = Desk::new();
        let call = ["solve", "--moves", "a3", "--checkpoint", "state", "--checkpoint-every", "9999", "--no-book"];
        let mut command = Command::new(env!("CARGO_BIN_EXE_slavina"));
        command.args(call).arg("--json").env("RUST_LOG", "debug").current_dir(&desk.0);
        let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(run.stderr.take().unwrap()).lines();
        assert!(log.any(|line| line.unwrap().contains("the search begins")));

        let (status, _, errors) = desk.run(&[&call[..], &["--force", "--nodes", "1"]].concat());
        assert!(status == 2 && errors.contains("another process is writing to it"), "{errors}");
        assert!(Command::new("sh").args(["-c", &format!("kill {signal} {}", run.id())]).status().unwrap().success());
        let output = run.wait_with_output().unwrap();
        let row = &rows(&String::from_utf8(output.stdout).unwrap())[0];
        assert_eq!((output.status.code(), row["nodes"].as_u64()), (Some(130), Some(saved_nodes(&desk))));
        assert_eq!(std::fs::read_dir(&desk.0).unwrap().count(), 1);
    }
}

#[test]
fn a_turn_that_holds_the_draw_and_wins_at_once_is_reported_as_a_win() {
    let row =
        Desk::new().row(&["solve", "--fen", "2n5/8/8/8/8/3K4/3N3n/2B5 b 8", "--at-least", "draw", "--threads", "1"]);
    assert_eq!(row["result"], "win");
}
