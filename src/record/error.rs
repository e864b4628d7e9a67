//! Why a game of a file could not be read.

use std::sync::Arc;
use std::{fmt, io};

use crate::board::LayoutError;
use crate::notation::{FenError, MoveError};

/// A bad game. It prints as the line, the cause, and the likely remedy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordError {
    /// The line of the fault, or 0 if the input has failed.
    pub line: u64,
    /// The players and the event, as far as they are known.
    pub title: Option<String>,
    /// What is wrong.
    pub cause: RecordFault,
    /// The legal move that a bad one was probably meant to be.
    pub likely: Option<String>,
    /// The variant in which the game is legal, if it was not said to be of any.
    pub legal_in: Option<&'static str>,
    /// What else is amiss with its text, and may be the true cause.
    pub warnings: Vec<String>,
}

/// The cause of a [`RecordError`].
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordFault {
    /// A move cannot be played.
    #[error(transparent)]
    Move(Box<MoveError>),
    /// The start cannot be set up.
    #[error("the FEN: {0}")]
    Fen(Box<FenError>),
    /// The areas of Guschess cannot be laid out.
    #[error("the layout: {0}")]
    Layout(Box<LayoutError>),
    /// The tag `Variant` has this name, which is that of no game here.
    #[error("the variant {0:?} is unknown; --variant can say which is meant")]
    UnknownVariant(Box<str>),
    /// The tag `Variant` names Chess960.
    #[error("it is a game of Chess960, which Slavina does not play")]
    Chess960,
    /// A later release has written the record, in this version of the format.
    #[error("the game has format {0:?}, which needs a later release of Slavina")]
    LaterFormat(Box<str>),
    /// The text is not that of a game: a move is missing, say, or a bracket is never closed.
    #[error("{0}")]
    Malformed(String),
    /// The input has failed. No more games follow.
    #[error(transparent)]
    Unreadable(Arc<io::Error>),
}

impl RecordFault {
    /// Whether the game is one of Chess960, by its tag `Variant` or by its castling rights.
    pub fn is_of_chess960(&self) -> bool {
        match self {
            RecordFault::Fen(error) => matches!(**error, FenError::Chess960(_)),
            other => matches!(other, RecordFault::Chess960),
        }
    }
}

impl From<MoveError> for RecordFault {
    fn from(error: MoveError) -> RecordFault {
        RecordFault::Move(Box::new(error))
    }
}

impl RecordError {
    pub(super) fn unreadable(error: io::Error) -> RecordError {
        let cause = RecordFault::Unreadable(Arc::new(error));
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
