//! What a proof claims, its file, and the checker, which uses nothing of the search.
//!
//! A proof is a strategy: one turn for each position that the other side can bring about. The checker makes every
//! reply itself, in a fixed order, so the file holds little but those turns.

mod allowance;
mod bishop;
mod bounds;
mod claim;
mod destination;
mod endings;
mod evidence;
mod file;
mod fixed_point;
mod flaw;
mod games;
mod packed;
mod play;
mod recent;
mod series;
mod strategy;
mod subject;
mod turns;

#[cfg(test)]
mod tests;

pub use allowance::{CheckAllowance, LOAN_BYTES, MayCheck, Reserve, lock_unless_stopped};
pub use bishop::{EndingRule, cannot_win};
pub use bounds::{Bounds, GameValue};
pub use claim::{Aim, Claim, words};
pub use destination::{proof_destination, save_alone};
pub use evidence::Evidence;
pub use file::{ProofFile, verify};
pub use flaw::{Excess, Flaw, LineFlaw};
pub use games::{GIVEAWAY_PROOFS, ProofRules};
pub use packed::Packed;
pub use play::{ProofStep, Verified};
pub use series::end_of;
pub use strategy::{Premises, Proof};
pub use subject::{is_about, read_position, write_position};
