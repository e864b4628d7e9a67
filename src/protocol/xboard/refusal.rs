//! The protocol's three ways to say no.

use std::fmt::Display;

use crate::notation::FenError;

/// Why a command was not obeyed. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Command(String),
    Move(String),
    Position(FenError),
}

impl Refusal {
    pub fn command(cause: impl Display) -> Refusal {
        Refusal::Command(cause.to_string())
    }

    /// The reply to the line that was refused.
    pub fn reply(&self, line: &str) -> String {
        match self {
            Refusal::Command(cause) => format!("Error ({cause}): {}", echo(line)),
            Refusal::Move(cause) => {
                format!("Illegal move ({cause}): {}", echo(line.trim_start_matches("usermove").trim_start()))
            }
            Refusal::Position(cause) => format!("tellusererror Illegal position: {}", echo(&cause.to_string())),
        }
    }
}

/// Input made fit to send back: XBoard reads a line into buffers of 512 bytes, and ends it at a carriage return.
fn echo(text: &str) -> String {
    const LONGEST: usize = 300;
    let mut shown: String =
        text.chars().take(LONGEST).map(|c| if c.is_ascii_graphic() || c == ' ' { c } else { '_' }).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown += "...";
    }
    shown
}
