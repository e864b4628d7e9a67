//! The commands that the README shows.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};

/// `scripts/test.sh` is what runs this, and `scripts/test-install.sh` tries `cargo install`. XBoard is a stand-in here,
/// and the real one in `tests/xboard_gui/`.
#[test]
fn every_command_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    let bin = folder.path().join("bin");
    fs::create_dir(&bin).unwrap();
    symlink(env!("CARGO_BIN_EXE_slavina"), bin.join("slavina")).unwrap();
    fs::write(bin.join("xboard"), "#!/bin/sh\necho XBoard\n").unwrap();
    fs::set_permissions(bin.join("xboard"), fs::Permissions::from_mode(0o755)).unwrap();
    for name in ["tests", "proofs"] {
        symlink(Path::new(env!("CARGO_MANIFEST_DIR")).join(name), home.join(name)).unwrap();
    }
    let lines = include_str!("../../README.md").lines().filter_map(|line| line.strip_prefix("    "));
    let lines: Vec<_> = lines.filter(|line| !line.starts_with("scripts/test.sh ")).collect();
    assert!(lines.len() >= 10);
    for line in lines {
        let mut shell = Command::new("sh");
        shell.args(["-c", &line.replace("cargo run --release --", "slavina")]).current_dir(home).stdin(Stdio::null());
        let output = shell.env("PATH", format!("{}:/bin:/usr/bin", bin.display())).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(output.stdout.is_empty(), line.contains(" > "), "{line}");
    }
}
