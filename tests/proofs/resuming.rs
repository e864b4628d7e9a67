//! `solve --checkpoint`, with real kills.

use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::Desk;

/// Black wins, but not at a glance.
const LONG: [&str; 5] = ["solve", "--moves", "h4", "--checkpoint", "state"];

fn saved_nodes(desk: &Desk) -> u64 {
    let bytes = std::fs::read(desk.path("state")).unwrap_or_default();
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    head.lines().find_map(|line| line.strip_prefix("nodes ")?.parse().ok()).unwrap_or(0)
}

#[test]
fn a_run_that_is_killed_again_and_again_goes_on_from_where_it_was() {
    let (desk, mut rng) = (Desk::new(), fastrand::Rng::with_seed(1));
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
    let (desk, sample) = (Desk::new(), include_bytes!("../cases/win-1.checkpoint"));
    for (bytes, message) in [
        (&sample[..], "line 3 (fen): it belongs to another position"),
        (&sample[..300], "byte 300: the file does not end in its checksum"),
        (b"my notes", "line 1: this is not a checkpoint"),
    ] {
        desk.write("state", bytes);
        let (status, out, errors) = desk.run(&LONG);
        assert!(status == 1 && out.is_empty() && errors.contains(message), "{errors}");
        assert_eq!(desk.read("state"), bytes);
    }
}
