//! Why a step of training fails.

use crate::alphabeta::nnue::{BANK_UNITS, MOST_UNITS};
use crate::files::FileError;
use crate::search::EngineError;

/// Why a step of training has failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its documentation")]
pub enum TrainError {
    #[error("{file}: {reason}")]
    NotSamples { file: String, reason: String },
    #[error("{file}: line {line} is not a sample")]
    NotASample { file: String, line: usize },
    #[error("there are too few samples")]
    TooFewSamples,
    #[error("only Guschess can be played on random areas")]
    NoAreas,
    #[error("Progressive Giveaway cannot be played with a network from a file")]
    NoNetwork,
    #[error("this network needs a multiple of {BANK_UNITS} units, from {fewest} to {MOST_UNITS}")]
    Units { fewest: usize },
    #[error("only the networks of chess and antichess have a choice of units")]
    FixedUnits,
    #[error("lambda must be from 0 to 1")]
    Lambda,
    #[error("only the networks of chess and antichess have a choice of lambda")]
    FixedLambda,
    #[error("only the searches of chess, Guschess and antichess can be tuned")]
    NotTunable,
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Threads(#[from] EngineError),
}
