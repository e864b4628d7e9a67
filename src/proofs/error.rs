//! Why work on a proof has failed.

use std::path::Path;

use super::checker::ProofRules;
use crate::files::{Fault, FileError};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY_NAME};
use crate::search::EngineError;

/// Why a proof could not be sought, saved or put together.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The game is of this variant, which has no proofs or is not that of the solver.
    #[error("{}, not for {}", variants_beside(.0), .0)]
    OtherVariant(&'static str),
    /// A file cannot be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The threads cannot be started.
    #[error(transparent)]
    Threads(#[from] EngineError),
    /// What is named is not valid, or could not be checked. The fault says which.
    #[error("{0}: {1}")]
    Invalid(String, Fault),
    /// The work was stopped before it came to a result, and has changed nothing.
    #[error("the check was stopped")]
    Stopped,
}

fn variants_beside(name: &str) -> &'static str {
    match name {
        PROGRESSIVE_GIVEAWAY_NAME => "this is for progressive chess only",
        _ if ProofRules::named(name).is_some() => "this is for progressive-giveaway only",
        _ => "proofs are kept for the progressive games only",
    }
}

impl ProofError {
    /// The rules by which a game's proofs are checked, unless it has none.
    pub(crate) fn rules_of(game: &Game) -> Result<&'static ProofRules, ProofError> {
        ProofRules::named(game.variant_name()).ok_or(ProofError::OtherVariant(game.variant_name()))
    }

    pub(crate) fn unless_giveaway(game: &Game) -> Result<(), ProofError> {
        let name = game.variant_name();
        (name == PROGRESSIVE_GIVEAWAY_NAME).then_some(()).ok_or(ProofError::OtherVariant(name))
    }

    /// For the check of what is named.
    pub(crate) fn in_check(name: impl ToString) -> impl FnOnce(Fault) -> ProofError {
        move |fault| match fault {
            Fault::Stopped => ProofError::Stopped,
            fault => ProofError::Invalid(name.to_string(), fault),
        }
    }

    pub(crate) fn in_file(path: &Path) -> impl FnOnce(Fault) -> ProofError {
        |fault| ProofError::Invalid(path.display().to_string(), fault)
    }
}
