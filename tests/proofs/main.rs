//! Proofs as a script sees them: saved, checked, exported, resumed and merged.

mod openings;
mod proving;
mod referee;
mod resuming;
mod saving;
mod series_chess;
mod sharing;
mod stores;

use std::collections::BTreeMap;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use slavina::{Game, Variant};
use tempfile::TempDir;

const MORI_FORZONI: &str = "4k3/3b4/2p5/8/8/7n/8/1N3Bb1 w - - 0 9";

/// A folder in which the program is run.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    /// The exit status, standard output and standard error.
    fn run(&self, args: &[&str]) -> (i32, String, String) {
        let output = cargo_bin_cmd!().current_dir(&self.0).args(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    /// The JSON rows of a call that must succeed.
    fn rows(&self, args: &[&str]) -> Vec<Value> {
        let (status, out, errors) = self.run(&[args, &["--json", "--no-book"]].concat());
        assert_eq!(status, 0, "{args:?}: {errors}");
        rows(&out)
    }

    fn row(&self, args: &[&str]) -> Value {
        let [row] = self.rows(args).try_into().unwrap();
        row
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The files in a folder and below it, by name.
    fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.path(folder)).into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|file| (file.file_name().to_str().unwrap().into(), std::fs::read(file.path()).unwrap())).collect()
    }

    /// Each position of a valid store, with its bounds.
    fn claims(&self, store: &str) -> BTreeMap<String, [String; 3]> {
        let claim = |row: &Value| (row["fen"].as_str().unwrap().into(), bounds(row).map(String::from));
        self.rows(&["verify", store]).iter().map(claim).collect()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }
}

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The result of a row, and its two bounds.
fn bounds(row: &Value) -> [&str; 3] {
    ["result", "at_least", "at_most"].map(|key| row[key].as_str().unwrap())
}

/// The game after some moves from the start.
fn after(moves: &str) -> Game {
    let mut game = Variant::named("progressive-giveaway").unwrap().new_game();
    game.play(moves).unwrap();
    game
}

/// The path of a file in the repository.
fn stored(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))
}
