//! Why a game of a file could not be read.

use std::fmt;

use crate::notation::MoveError;

/// A bad game. It prints as the line, the cause, and the likely remedy.
#[derive(Clone, Debug)]
pub struct RecordError {
    /// The line of the fault.
    pub line: u64,
    pub title: Option<String>,
    pub cause: RecordFault,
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
