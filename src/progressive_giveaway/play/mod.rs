//! Choosing a turn in Progressive Giveaway.
//!
//! It tries to prove a win and a loss. Meanwhile it keeps candidates, and lets the opponent's proof-number search test
//! the most hopeful: if nothing is proven, the turn to play is the one that stood up best.

mod candidate;
mod opening;
mod root;
mod searcher;
mod worker;

pub use searcher::choose_turn;
