//! The search for games of one move a turn: alpha-beta, on threads that share only a table.

mod deepening;
pub mod eval;
mod exchange;
mod family;
mod history;
mod mate;
mod picker;
mod quiescence;
mod root;
mod score;
mod searcher;
mod table;
mod thread;
mod tree;

#[cfg(test)]
mod tests;

pub use searcher::{AntichessSearcher, ChessSearcher};
