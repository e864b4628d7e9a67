//! Proofs of Progressive Giveaway: their files, and the checker, which uses nothing of the search.
//!
//! A proof is a strategy: one turn for each position that the other side can bring about. The checker makes every
//! reply itself, in a fixed order, so the file holds little but those turns.

mod allowance;
mod bounds;
mod checker;
mod claim;
mod destination;
mod endings;
mod evidence;
mod file;
mod fixed_point;
mod flaw;
mod packed;
mod series;
mod strategy;
mod turns;

#[cfg(test)]
mod tests;

pub use allowance::{CheckAllowance, LOAN_BYTES, MayCheck, Reserve, lock_unless_stopped};
pub use bounds::{Bounds, GameValue};
pub use checker::{ProofStep, Verified, drawn_ending};
pub use claim::{Aim, Claim, game_at, is_about, read_position, words, write_position};
pub use destination::proof_destination;
pub use endings::{BishopRule, cannot_win};
pub use evidence::Evidence;
pub use file::{ProofFile, verify};
pub use flaw::{Excess, Flaw, LineFlaw};
pub use packed::Packed;
pub use series::end_of;
pub use strategy::{Premises, Proof};
