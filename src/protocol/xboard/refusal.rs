//! The protocol's three ways to say no.

use std::fmt::Display;

/// XBoard reads a line into buffers of 512 bytes.
const LONGEST_ECHO: usize = 300;
const LONGEST_CAUSE: usize = 180;

/// Why a command was not obeyed. It has changed nothing, except that a bad position ends the old one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Command(String),
    Move(String),
    Position(String),
}

impl Refusal {
    pub fn command(cause: impl Display) -> Refusal {
        Refusal::Command(cause.to_string())
    }

    pub fn position(cause: impl Display) -> Refusal {
        Refusal::Position(cause.to_string())
    }

    /// The reply to the line that was refused.
    pub fn reply(&self, line: &str) -> String {
        match self {
            Refusal::Command(cause) => format!("Error ({}): {}", clipped(cause, LONGEST_CAUSE), echo(line)),
            Refusal::Move(cause) => {
                format!("Illegal move ({cause}): {}", echo(line.trim_start_matches("usermove").trim_start()))
            }
            Refusal::Position(cause) => format!("tellusererror Illegal position: {}", echo(cause)),
        }
    }
}

fn echo(text: &str) -> String {
    clipped(text, LONGEST_ECHO)
}

/// Text that may quote the input, made fit to send back: XBoard ends a line at a carriage return.
fn clipped(text: &str, longest: usize) -> String {
    let mut shown: String =
        text.chars().take(longest).map(|c| if c.is_ascii_graphic() || c == ' ' { c } else { '_' }).collect();
    if text.chars().nth(longest).is_some() {
        shown += "...";
    }
    shown
}
