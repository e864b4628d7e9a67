//! What commands give back: results on standard output, and the error of a bad call.

use std::io::{self, Write};

/// A fault in how the program was called, as against one in the position that it was given.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadCall(pub String);

impl BadCall {
    /// For a count that a limit has ended.
    pub fn cut_short(is_by_nodes: bool) -> BadCall {
        let flag = if is_by_nodes { "--nodes" } else { "--movetime" };
        BadCall(format!("{flag} is used up, and the count is not complete"))
    }
}

/// One line of JSON, with its newline.
pub fn json_line(row: &impl serde::Serialize) -> String {
    serde_json::to_string(row).expect("rows hold only text and numbers") + "\n"
}

/// Writes a result to standard output. Unlike `print!`, it does not panic when the pipe is closed.
pub fn print(result: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let written = out.write_all(result.as_ref()).and_then(|()| out.flush());
    written.map_err(|error| io::Error::new(error.kind(), format!("cannot write to standard output: {error}")))
}
