//! A flag is obeyed, or the user is told that it does not apply.

use crate::{rows, run};

fn call(line: &str) -> (i32, String, String) {
    run(&line.split(' ').collect::<Vec<_>>(), "")
}

#[test]
fn a_flag_that_does_not_apply_is_named() {
    for (line, status, message) in [
        ("solve --multipv 2", 2, "--multipv does not apply to solve"),
        ("diagram --json", 0, "--json does not apply to diagram"),
        ("--depth 3 perft 1", 0, "--depth does not apply to perft"),
        ("mate --depth 3", 0, "--depth does not apply to mate"),
        ("--movetime 5", 0, "--movetime does not apply to the engine"),
        ("solve --nodes 1 --checkpoint-every 5", 0, "--checkpoint-every does not apply without --checkpoint"),
    ] {
        let (found, _, errors) = call(line);
        assert!(found == status && errors.contains(message), "{line}: {errors}");
    }
    assert_eq!(call("perft 1 --threads 1 --no-book --multipv 1"), (0, "20 sequences\n".into(), String::new()));
}

#[test]
fn a_limit_ends_a_count_with_no_figure() {
    let huge = ["--fen", "8/8/8/8/8/8/7p/RNBQK3 w - - 0 15"];
    for (command, limit) in
        [(&["perft", "3"][..], "--movetime"), (&["turns", "--count"], "--movetime"), (&["turns"], "--nodes")]
    {
        let (status, out, errors) = run(&[command, &huge, &[limit, "50"]].concat(), "");
        assert!(status == 2 && errors.contains(&format!("{limit} is used up")), "{command:?}: {errors}");
        assert!(!out.contains("sequences") && !out.contains("turns"));
    }
    assert_eq!(call("perft 2 --movetime 600000").1, "8067 sequences\n");
}

#[test]
fn an_export_can_be_json() {
    let proof = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/win-1.proof");
    let rows = rows(&run(&["verify", "--export", "--json", proof], "").1);
    let lines: String = rows.iter().map(|row| format!("{} ; {}\n", row["fen"], row["turn"]).replace('"', "")).collect();
    assert!(!lines.is_empty() && lines == run(&["verify", "--export", proof], "").1);
}
