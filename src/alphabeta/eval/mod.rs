//! The evaluations of the games of one move a turn.

mod antichess;
mod areas;
mod chess;
mod pawns;
mod terms;

pub use antichess::AntichessTerms;
pub use chess::ChessTerms;
