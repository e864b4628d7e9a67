//! `prove`, and the units that it works on.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Desk, MORI_FORZONI, after, bounds, stored};

/// White has 274 turns, of which most lose quickly and some take minutes.
const HARD: &str = "c3 d5 d4";
/// White has lost, whichever of three turns is played.
const LOST: [&str; 2] = ["--fen", "r2qkbr1/pp4pp/2n5/2p2p2/2N2P2/1P5b/P1P1P2R/R1B1K3 w - - 0 7"];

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
    let files = desk.files("store");
    let open = first["open"].as_u64().unwrap();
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
    std::fs::create_dir(desk.path("store")).unwrap();
    let hand_out =
        |folder, count| desk.row(&[&["units", "open", "store", folder, "--count", count], &LOST[..]].concat());
    assert_eq!([&hand_out("few", "2")["units"], &hand_out("work", "3")["units"]], [2, 3]);
    for unit in desk.files("work").keys() {
        let store = format!("{unit}.store");
        let back = format!("work/{unit}.proof");
        assert_eq!(last(&desk, &[&store, "--unit", &format!("work/{unit}"), "--proof", &back])["result"], "win");
    }
    desk.row(&["join", "store", "work"]);
    assert_eq!(hand_out("none", "3")["units"], 0);
    assert_eq!(last(&desk, &[&["store", "--nodes", "1"], &LOST[..]].concat())["result"], "loss");
    assert_eq!(desk.claims("store")[LOST[1]], ["loss"; 3]);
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

#[test]
fn each_position_keeps_its_own_checkpoint_and_no_other_file_is_touched() {
    let desk = Desk::new();
    let run =
        |moves, nodes| last(&desk, &["store", "--moves", moves, "--nodes", nodes, "--threads", "1", "--seed", "1"]);
    let checkpoints = || desk.files("").into_keys().filter(|name| name.ends_with(".checkpoint")).count();
    run(HARD, "1000");
    let other = desk.read(".store.checkpoint");
    assert_eq!((&run("h4", "10000")["result"], checkpoints()), (&"unknown".into(), 2));
    // No one of these runs is long enough, so each must go on from the last.
    assert!((0..200).any(|_| run("h4", "30000")["result"] == "win"));
    assert_eq!((desk.read(".store.checkpoint"), checkpoints()), (other.clone(), 1));
    for bytes in [&other[..], &other[..60], b"my notes", b""] {
        desk.write(".store.checkpoint", bytes);
        assert_eq!([&run("a3", "1000")["result"], &run("h4", "1")["result"]], ["unknown", "win"]);
        assert_eq!((&desk.read(".store.checkpoint")[..], checkpoints()), (bytes, 2));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_checking_of_stored_proofs() {
    use std::io::{BufRead, BufReader};

    for signal in ["-INT", "-TERM"] {
        let desk = Desk::new();
        desk.files(&stored("proofs")).iter().for_each(|(name, bytes)| desk.write(&format!("store/{name}"), bytes));
        let mut command = Command::new(env!("CARGO_BIN_EXE_slavina"));
        command.args(["prove", "store", "--no-book", "--json"]).env("RUST_LOG", "debug").current_dir(&desk.0);
        let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(run.stderr.take().unwrap()).lines();
        assert!(log.any(|line| line.unwrap().contains("checking the stored proofs")));
        assert!(Command::new("sh").args(["-c", &format!("kill {signal} {}", run.id())]).status().unwrap().success());
        // Had the check come to its end, it would have shown White's win.
        let output = run.wait_with_output().unwrap();
        let row = &crate::rows(&String::from_utf8(output.stdout).unwrap())[0];
        assert_eq!((output.status.code(), &row["result"]), (Some(130), &"unknown".into()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_slurm_recipe_finishes_every_unit_whatever_the_numbers_of_its_tasks() {
    let desk = Desk::new();
    let manual = include_str!("../../docs/store.md");
    let script = manual.lines().skip_while(|line| *line != "    #!/bin/sh").map_while(|line| line.strip_prefix("    "));
    desk.write("job.sh", script.collect::<Vec<_>>().join("\n"));
    std::fs::create_dir(desk.path("proofs")).unwrap();
    desk.row(&[&["units", "open", "proofs", "work", "--count", "3"], &LOST[..]].concat());
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_slavina")).parent().unwrap();
    let submit = |tasks: &[u32]| {
        let start = |task: &u32| {
            let mut command = Command::new("sh");
            command.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
            command.env("SLURM_ARRAY_TASK_ID", task.to_string()).env("SLURM_ARRAY_TASK_COUNT", tasks.len().to_string());
            command.env("SLURM_CPUS_PER_TASK", "1").arg("job.sh").current_dir(&desk.0);
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
        };
        let running: Vec<_> = tasks.iter().map(start).collect();
        let outputs: Vec<_> = running.into_iter().map(|task| task.wait_with_output().unwrap()).collect();
        let results = outputs.iter().map(|output| String::from_utf8_lossy(&output.stdout).matches("Result").count());
        (outputs.iter().all(|output| output.status.success()), results.sum::<usize>())
    };

    let (name, unit) = desk.files("work").pop_first().unwrap();
    desk.write(&format!("work/{name}"), "damaged");
    assert_eq!(submit(&[0, 1]), (false, 2));
    desk.write(&format!("work/{name}"), unit);
    assert_eq!(submit(&[7]), (true, 1));
    desk.row(&["join", "proofs", "back"]);
    assert_eq!(last(&desk, &[&["proofs", "--nodes", "1"], &LOST[..]].concat())["result"], "loss");
}
