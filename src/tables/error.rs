//! Why tables cannot be made or used.

use std::path::PathBuf;

use super::material::Material;
use crate::files::{Fault, FileError};
use crate::search::EngineError;

/// Why tables cannot be made or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// There are no tables for this variant.
    #[error("there are endgame tables for guschess, chess, antichess and giveaway, but not for {0}")]
    Variant(&'static str),
    /// The game has no such ending.
    #[error("{0} is no ending of this game, in which each side has one king")]
    Kings(Material),
    /// The folder has no table.
    #[error("there is no *.table in {}; `slavina tables build` makes them", .0.display())]
    Empty(PathBuf),
    /// A table that is needed is not in the folder.
    #[error("the table {0} is missing")]
    Missing(Material),
    /// A table is for another game or layout.
    #[error("{} is a table of {found}, not of {wanted}", path.display())]
    OtherGame {
        /// The table.
        path: PathBuf,
        /// Its game.
        found: String,
        /// The game that it was to be used for.
        wanted: String,
    },
    /// A table is damaged or cannot be read.
    #[error("{}: {}", .0.display(), .1)]
    Damaged(PathBuf, Fault),
    /// A value in a table does not follow from those one move on.
    #[error("{} has a wrong value for {}", .0.display(), .1)]
    Wrong(PathBuf, String),
    /// A win in this ending takes longer than a table can say.
    #[error("a win in {0} takes more than 254 moves, which a table cannot hold")]
    TooLong(Material),
    /// The work was stopped before its end.
    #[error("the making of the tables was stopped")]
    Stopped,
    /// A file or the folder cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
    /// The threads cannot be started.
    #[error(transparent)]
    Threads(#[from] EngineError),
}
