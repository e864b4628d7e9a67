//! Why a stored file is refused.

use std::io;

/// Why a stored file was refused, or could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its documentation")]
pub enum Fault {
    #[error("{place}: {reason}")]
    At { place: String, reason: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Fault {
    pub(crate) fn at(place: impl ToString, reason: impl ToString) -> Fault {
        Fault::At { place: place.to_string(), reason: reason.to_string() }
    }
}
