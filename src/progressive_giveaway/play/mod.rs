//! The search for Progressive Giveaway, where one ply is one whole turn.
//!
//! It tries to prove a win and a loss. Meanwhile it keeps candidates, and lets the opponent's proof-number search test
//! the most hopeful: if nothing is proven, the turn to play is the one that stood up best.

mod candidate;
mod line;
mod opening;
mod root;
mod searcher;
mod worker;

#[cfg(test)]
mod tests;

pub use root::Quest;
pub use searcher::{TurnSearcher, share_out};
