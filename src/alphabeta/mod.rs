//! The search for games of one move a turn: alpha-beta, on threads that share only a table.

mod correction;
mod deepening;
mod depth;
mod endings;
pub mod eval;
mod family;
mod files;
mod history;
mod learning;
mod mate;
pub mod nnue;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod score;
mod searcher;
mod see;
mod state;
mod table;
mod thread;
mod tree;
mod tuning;
mod vote;

#[cfg(test)]
mod tests;

pub use files::SearchFiles;
pub use searcher::{AntichessSearcher, ChessSearcher};
pub use tuning::Tuning;
