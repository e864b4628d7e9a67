//! Why work on a proof has failed.

use std::path::Path;

use crate::files::{Fault, FileError};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY_NAME};
use crate::search::EngineError;

/// Why a proof could not be sought, saved or put together.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The game is of this other variant.
    #[error("proofs are kept for progressive-giveaway only, not for {0}")]
    OtherVariant(&'static str),
    /// A file cannot be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The threads cannot be started.
    #[error(transparent)]
    Threads(#[from] EngineError),
    /// What is named is not as it should be.
    #[error("{0}: {1}")]
    Invalid(String, Fault),
}

impl ProofError {
    pub(crate) fn unless_giveaway(game: &Game) -> Result<(), ProofError> {
        let name = game.variant_name();
        (name == PROGRESSIVE_GIVEAWAY_NAME).then_some(()).ok_or(ProofError::OtherVariant(name))
    }

    pub(crate) fn in_file(path: &Path) -> impl FnOnce(Fault) -> ProofError {
        |fault| ProofError::Invalid(path.display().to_string(), fault)
    }
}
