//! What keeps a match from being played.

use std::io;

use crate::board::Layout;
use crate::files::FileError;
use crate::notation::FenError;
use crate::record::RecordError;
use crate::rules::Outcome;
use crate::search::EngineError;
use crate::suite::EntryError;
use crate::variant::Variant;

/// Why a match has not begun, or has not been finished.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The settings do not make sense together.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// An engine has failed before the first game.
    #[error("{which} ({program}) {reason}")]
    Engine {
        /// Its place in the match, in words.
        which: String,
        /// The first word of its command.
        program: String,
        /// What it has done.
        reason: String,
    },
    /// An opening cannot be had.
    #[error(transparent)]
    Opening(#[from] OpeningError),
    /// A game cannot be saved.
    #[error(transparent)]
    Record(#[from] FileError),
    /// The system has refused a thread.
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
}

/// A setting that cannot be read or used. It prints as the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(pub(super) String);

impl From<&str> for SettingError {
    fn from(cause: &str) -> SettingError {
        SettingError(cause.into())
    }
}

/// Why there is no opening for a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningError {
    /// The book's file cannot be read.
    #[error(transparent)]
    Unreadable(#[from] FileError),
    /// The book of this name has no opening.
    #[error("{0} holds no position and no game")]
    Empty(String),
    /// An opening cannot be played from.
    #[error("{place}{fault}")]
    Bad {
        /// The words that lead up to the fault: the file, the game and the line.
        place: String,
        /// What is wrong with it.
        fault: Box<OpeningFault>,
    },
    /// So many draws of random turns in a row were unfit.
    #[error("{0} random openings in a row were over or lopsided: try fewer turns, or a wider --balance")]
    NoneFit(u32),
    /// The search that judges random openings cannot be started.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// What is wrong with one opening.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its documentation")]
pub enum OpeningFault {
    #[error(transparent)]
    Entry(#[from] EntryError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("it is a game of {0:?}, and the match is of {1:?}")]
    OtherVariant(&'static Variant, &'static Variant),
    #[error("its layout is not that of the match: give --areas \"{0}\"")]
    OtherLayout(Box<Layout>),
    #[error("the game is already over: {0}")]
    Over(Outcome),
    #[error("an opening cannot end inside a series")]
    InsideSeries,
    #[error("{0}; --opening-turns cuts the games shorter")]
    TooLong(Box<OpeningFault>),
}

impl OpeningFault {
    pub(super) fn at(self, place: String) -> OpeningError {
        OpeningError::Bad { place, fault: Box::new(self) }
    }
}
