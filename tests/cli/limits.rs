//! The limits of `docs/limits.md`, and disks that take nothing more.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The exit status, output and errors of a line for the shell, in which `$0` is the program. Where the system can
/// cap the memory, it has 2 GB.
pub fn shell(folder: &Path, line: &str) -> (Option<i32>, String, String) {
    let script = format!("ulimit -v 2000000 2>/dev/null; {line}");
    let output = Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_slavina")]).current_dir(folder).output();
    let output = output.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn each_limit_is_reached_and_what_is_past_it_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: String| fs::write(folder.path().join(name), text).unwrap();
    let nested = |depth| format!("1. e4 {}{} *\n", "(1. d4 ".repeat(depth), ")".repeat(depth));
    write("deep", nested(100));
    write("deeper", nested(101));
    let line = |length: usize| format!("7k/8/8/8/8/8/8/7K w 1 ;{}\n", "x".repeat(length - 23));
    write("long", line(1 << 20));
    write("longer", line((1 << 20) + 1));
    write("wordy", format!("1. e4 {}", "$1\n".repeat(100_001)));
    write("huge", "slavina proof 1\n".into());
    fs::File::options().write(true).open(folder.path().join("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    for (call, status, message) in [
        ("replay deep", 0, ""),
        ("replay deeper", 1, "line 1: variations are nested more than 100 deep"),
        ("replay wordy", 1, "more than 100000 words"),
        ("replay longer", 1, "the line is longer than 1048576 bytes"),
        ("solve long --nodes 1", 0, ""),
        ("solve longer", 1, "line 1: the line is longer than 1048576 bytes"),
        ("solve /dev/zero", 2, "line 1 has more than 64 MB"),
        ("replay /dev/zero", 2, "line 1 has more than 64 MB"),
        ("verify /dev/zero", 1, "this is not a proof"),
        ("train fit /dev/zero", 1, "line 1 is not"),
        ("verify huge", 2, "it has more than 256 MB"),
        ("solve --nodes 1 --fen '7k/8/8/8/8/8/8/7K w 999'", 0, ""),
        ("solve --fen '7k/8/8/8/8/8/8/7K w 1001'", 1, "999"),
        ("solve --nodes 1000 --threads 1 --hash 1048576 --no-book", 0, "so they get"),
        ("solve --hash 1048577", 2, "1048576"),
        ("solve --threads 257", 2, "256"),
        ("analyse --multipv 65", 2, "64"),
        ("perft 33", 2, "32"),
    ] {
        let (found, _, errors) = shell(folder.path(), &format!("\"$0\" {call}"));
        assert!(found == Some(status) && errors.contains(message) && errors.len() < 1000, "{call}: {found:?} {errors}");
    }
}

/// A limit of no bytes on the size of files stands for the full disk.
#[test]
fn a_full_disk_gives_an_error_and_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    for (first, second) in [
        ("solve --moves e4 --proof out", "solve --moves d4 --proof out --force"),
        ("solve --no-book --nodes 9 --checkpoint out", "solve --no-book --nodes 9999 --checkpoint out"),
        ("solve --moves e4 --proof in && \"$0\" book build in --out out", "book build in --out out"),
        ("match --nodes 9 --games 2 --pgn out", "match --nodes 9 --games 4 --pgn out --resume"),
        ("train sample out 1 --nodes 9 --moves 'e4 a6 b6'", "train sample out 99999 --nodes 9 --moves 'e4 a6 b6'"),
    ] {
        assert_eq!(shell(folder.path(), &format!("rm -f out; \"$0\" {first}")).0, Some(0), "{first}");
        let old = fs::read(folder.path().join("out")).unwrap();
        let files = fs::read_dir(&folder).unwrap().count();
        let (status, _, errors) = shell(folder.path(), &format!("ulimit -f 0; \"$0\" {second}"));
        assert!(matches!(status, Some(1 | 2)) && errors.contains("out: "), "{second}: {status:?} {errors}");
        assert_eq!(fs::read(folder.path().join("out")).unwrap().trim_ascii_end(), old.trim_ascii_end(), "{second}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), files, "{second}");
    }
    for call in ["perft 1", "diagram", "turns", "man"] {
        let (status, _, errors) = shell(folder.path(), &format!("ulimit -f 0; \"$0\" {call} > out"));
        assert!(status == Some(1) && errors.contains("too large"), "{call}: {status:?} {errors}");
    }
}

#[test]
fn a_path_that_cannot_be_written_is_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "old").unwrap();
    for call in [
        "solve --moves e4 --proof",
        "solve --moves e4 --checkpoint",
        "match --nodes 9 --games 2 --pgn",
        "units split",
        "man",
        "winboard",
    ] {
        let (status, _, errors) = shell(folder.path(), &format!("\"$0\" {call} file/out"));
        assert!(matches!(status, Some(1 | 2)) && errors.contains("file/out"), "{call}: {status:?} {errors}");
    }
    assert_eq!(fs::read(folder.path().join("file")).unwrap(), b"old");
}
