//! Why a line of a list cannot be used.

use crate::files::LONGEST_LINE;
use crate::notation::{FenError, MoveError};

/// Why a line of a list cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its documentation")]
pub enum EntryError {
    #[error("the line is longer than {LONGEST_LINE} bytes")]
    TooLong,
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("{operation}: {error}")]
    Move { operation: String, error: Box<MoveError> },
    #[error("{0} has no operand")]
    NoOperand(&'static str),
    #[error("{0}: the length of a win is a number of turns from 1 to 999, and that of a loss has a minus")]
    Length(String),
    #[error("it asks for a win and for a loss")]
    WinAndLoss,
}
