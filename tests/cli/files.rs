//! No command replaces a file that is not its own.

use std::fs;

use crate::limits::shell;

const E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b - - 0 2";
const D4: &str = "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b - - 0 2";

#[test]
fn a_foreign_file_is_replaced_only_by_force_and_an_own_one_at_will() {
    let split = "\"$0\" units split work --fen '8/8/8/8/8/7p/P7/8 b 2'";
    for (before, call, file) in [
        ("true", "solve --moves e4 --proof out", "out"),
        ("true", "solve --moves e4 --checkpoint out", "out"),
        ("\"$0\" solve --moves e4 --proof in", "book build in --out out", "out"),
        (split, "units solve work/000001.unit --nodes 9999999", "work/000001.proof"),
        (split, "units solve work/000001.unit --nodes 1", "work/000001.checkpoint"),
        (split, &split[5..], "work/000002.unit"),
        (split, &split[5..], "work/plan"),
        ("\"$0\" units split work --fen '8/8/8/8/8/8/p7/R7 w 1'", "units merge work --proof out", "out"),
        ("mkdir work", "winboard work", "work/chess.ini"),
        ("mkdir work", "winboard work", "work/guschess.bmp"),
        ("mkdir work", "man work", "work/slavina-solve.1"),
        ("mkdir work", "register --folder work", "work/slavina.eng"),
        ("true", "train sample out 1 --nodes 9 --moves 'e4 a6 b6'", "out"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let run = |line: &str| shell(folder.path(), line);
        let path = folder.path().join(file);
        assert_eq!(run(before).0, Some(0));
        fs::write(&path, "1. e4 e5").unwrap();
        let listing = run("ls -AR").1;
        let (status, out, errors) = run(&format!("\"$0\" {call}"));
        assert!(status == Some(2) && out.is_empty() && errors.contains("--force"), "{call}: {errors}");
        assert_eq!((fs::read(&path).unwrap(), run("ls -AR").1), (b"1. e4 e5".into(), listing), "{call}");
        assert_eq!(run(&format!("\"$0\" {call} --force && \"$0\" {call}")).0, Some(0), "{call}");
        assert_ne!(fs::read(&path).unwrap_or_default(), b"1. e4 e5", "{call}");
    }
}

#[test]
fn a_proof_of_another_position_and_the_commands_own_files_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let run = |call: &str| shell(folder.path(), &format!("\"$0\" {call}"));
    fs::write(folder.path().join("one"), format!("{E4}\n{E4}")).unwrap();
    fs::write(folder.path().join("two"), format!("{E4}\n{D4}")).unwrap();
    assert_eq!([run("solve one --proof out").0, run("solve one --proof out --jobs 2").0], [Some(0); 2]);
    for (call, message) in [
        ("solve two --proof out", "out/2.proof exists, and is left as it is: this proof belongs to another position"),
        ("solve --moves d4 --proof out/1.proof", "another position"),
        ("book build out --out out/1.proof", "this is a proof, not a book"),
        ("solve --moves e4 --checkpoint x --proof ./x --force", "need a file each"),
        ("solve --moves a3 --proof /proc/x", "cannot write /proc/x"),
        ("solve --moves a3 --checkpoint out", "it is a folder"),
    ] {
        let (status, out, errors) = run(call);
        assert!(status == Some(2) && out.is_empty() && errors.contains(message), "{call}: {errors}");
    }
    assert_eq!(run("verify out/1.proof out/2.proof").1.matches(E4).count(), 2);
}

#[test]
fn the_verdict_is_printed_though_its_proof_cannot_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("list"), format!("{E4}\n{D4}")).unwrap();
    for (call, verdicts) in [("solve --moves e4 --proof x", 1), ("solve list --proof out", 2)] {
        let (status, out, errors) = shell(folder.path(), &format!("ulimit -f 0; \"$0\" {call} --json"));
        assert_eq!((status, out.matches("\"result\":\"win\"").count()), (Some(2), verdicts), "{errors}");
        assert!(!out.contains("\"proof\"") && errors.matches("cannot write").count() == verdicts, "{errors}");
    }
}

#[test]
fn samples_have_one_writer() {
    let folder = tempfile::tempdir().unwrap();
    let file = fs::File::create(folder.path().join("out")).unwrap();
    file.lock().unwrap();
    let (status, _, errors) = shell(folder.path(), "\"$0\" train sample out 1 --force");
    assert!(status == Some(2) && errors.contains("another process is writing to it"), "{errors}");
}
