//! Why a stored file is refused.

use std::io;

/// Why a stored file was refused, or could not be made.
///
/// Only [`Fault::At`] says that the file is not valid. With any other it could not be checked, and may well be true.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file is damaged, or what it claims does not hold.
    #[error("{place}: {reason}")]
    At {
        /// Where in the file, or in which position of a proof.
        place: String,
        /// What is wrong there.
        reason: String,
    },
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The check would take more work or memory than it may.
    #[error("{place}: {reason}")]
    TooLarge {
        /// Where the check was when it ended.
        place: String,
        /// The limit that it met.
        reason: String,
    },
    /// The check was stopped before it came to a result.
    #[error("the check was stopped")]
    Stopped,
}

impl Fault {
    pub(crate) fn at(place: impl ToString, reason: impl ToString) -> Fault {
        Fault::At { place: place.to_string(), reason: reason.to_string() }
    }

    /// Whether the file is known not to be valid, as against one that could not be checked.
    pub fn is_invalid(&self) -> bool {
        matches!(self, Fault::At { .. })
    }
}

impl Clone for Fault {
    fn clone(&self) -> Fault {
        match self {
            Fault::At { place, reason } => Fault::at(place, reason),
            Fault::Io(error) => Fault::Io(io::Error::new(error.kind(), error.to_string())),
            Fault::TooLarge { place, reason } => Fault::TooLarge { place: place.clone(), reason: reason.clone() },
            Fault::Stopped => Fault::Stopped,
        }
    }
}
