//! Why a game of a file could not be read.

use std::fmt;

use crate::notation::MoveError;

/// A bad game. It prints as the line, the cause, and the likely remedy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordError {
    /// The line of the fault, or 0 if the input has failed.
    pub line: u64,
    /// The players and the event, as far as they are known.
    pub title: Option<String>,
    pub(crate) cause: RecordFault,
    /// The legal move that a bad one was probably meant to be.
    pub likely: Option<String>,
    /// The variant in which the game is legal, if it was not said to be of any.
    pub legal_in: Option<&'static str>,
    /// What else is amiss with its text, and may be the true cause.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum RecordFault {
    #[error(transparent)]
    Move(Box<MoveError>),
    #[error("{0}")]
    Other(String),
}

impl RecordError {
    pub(super) fn unreadable(error: std::io::Error) -> RecordError {
        let cause = RecordFault::Other(error.to_string());
        RecordError { line: 0, title: None, cause, likely: None, legal_in: None, warnings: Vec::new() }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)?;
        match (&self.likely, self.legal_in) {
            (_, Some(variant)) => write!(f, "; the game is legal with --variant {variant}"),
            (Some(likely), _) => write!(f, "; it is likely a misprint for {likely}"),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for RecordError {}
