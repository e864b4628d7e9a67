//! The program as a child process, to talk a protocol with.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Only a guard against hanging.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Engine {
    pub child: Child,
    output: Receiver<String>,
}

impl Engine {
    pub fn with(args: &[&str]) -> Engine {
        let mut child = command().args(args).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Engine { child, output }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends lines, written with `|` between them, all at once.
    pub fn send(&mut self, lines: &str) {
        self.write((lines.replace('|', "\n") + "\n").as_bytes());
    }

    pub fn next(&self) -> Option<String> {
        match self.output.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine is silent"),
            line => line.ok(),
        }
    }

    /// Closes the input, and returns the rest of the output.
    pub fn finish(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        let rest = std::iter::from_fn(|| self.next()).collect();
        assert!(self.child.wait().unwrap().success());
        rest
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_slavina"));
    command.args(["--hash", "16"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}
