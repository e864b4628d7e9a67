//! Proofs of Progressive Giveaway: their files, and the checker. It shares with the search only the rules
//! and the rule of the bishop.
//!
//! A proof is a strategy: one turn for each position that the other side can bring about. The checker makes every
//! reply itself, in a fixed order, so the file holds nothing but those turns.

mod checker;
mod claim;
mod endings;
mod file;
mod series;
mod turns;

#[cfg(test)]
mod tests;

pub use checker::{ProofStep, Verified};
pub use claim::{Aim, Claim, GameValue, is_about, read_position, write_position};
pub use endings::cannot_win;
pub use file::{proof_destination, proofs_in, verify, verify_file, write};
