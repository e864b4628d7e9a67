//! Progressive Giveaway: playing it, proving its positions, and checking those proofs.

pub(crate) mod book;
pub(crate) mod browse;
mod error;
pub(crate) mod eval;
pub(crate) mod play;
pub(crate) mod proof;
pub(crate) mod prover;
pub(crate) mod sampler;
pub(crate) mod solver;
pub(crate) mod units;

pub use error::ProofError;
pub use proof::{GameValue, Verified, proof_destination, verify};
pub use solver::{Checkpoint, Solved, Solver, SolverProgress};
