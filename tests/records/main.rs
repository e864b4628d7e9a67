//! Game records and the commands that work on them.

mod annotate;
mod habits;
mod play;
mod reading;
mod suites;
mod writing;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

const MORI: &str = include_str!("../cases/mori-forzoni.txt");
const FIGURA: &str = include_str!("../cases/figura-forzoni.txt");

/// The exit status, standard output and standard error.
fn run(args: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let output = cargo_bin_cmd!().args(args).write_stdin(input.as_ref()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The output of a command that must have nothing to complain of.
fn output(args: &[&str], input: impl AsRef<[u8]>) -> String {
    let (status, out, errors) = run(args, &input);
    assert_eq!((status, &*errors), (0, ""), "{}", String::from_utf8_lossy(input.as_ref()));
    out
}

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The turns of each game, with spaces between.
fn games(flags: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    rows(&output(&[&["replay", "-", "--json"], flags].concat(), input)).iter().map(turns_of).collect()
}

fn turns_of(row: &Value) -> String {
    row["turns"].as_array().unwrap().iter().flat_map(Value::as_str).collect::<Vec<_>>().join(" ")
}

/// The first game, and the warnings, of a text that is read to its end.
fn warned(flags: &[&str], input: impl AsRef<[u8]>) -> (Value, String) {
    let (status, out, errors) = run(&[&["replay", "-", "--json"], flags].concat(), input);
    assert_eq!(status, 0, "{errors}");
    (rows(&out).remove(0), errors)
}
