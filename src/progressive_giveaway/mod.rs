//! Progressive Giveaway: playing it, proving its positions, and checking those proofs.

pub(crate) mod book;
pub(crate) mod browse;
mod error;
pub(crate) mod eval;
pub(crate) mod play;
pub(crate) mod proof;
pub(crate) mod prover;
pub(crate) mod sampler;
pub(crate) mod searcher;
pub(crate) mod solver;
pub(crate) mod store;

#[cfg(test)]
mod tests;

pub use book::{BookBuilder, use_store};
pub use browse::{BookPage, BookTurn, Browser, Excerpt, ExcerptAnswer};
pub use error::ProofError;
pub use proof::{Bounds, GameValue, Verified, proof_destination, verify};
pub use solver::{
    Checkpoint, Damage, Merged, Solved, Solver, SolverProgress, Split, StoreProgress, Target, TurnCount, Unit,
};
pub use store::{CheckOptions, OnChecked, Packing, Store, StoreFinding, ValidProof, Verification};
