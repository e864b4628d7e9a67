//! Progressive Giveaway: playing it, proving its positions, and checking those proofs.

pub mod book;
mod browse;
pub mod eval;
pub mod play;
pub mod proof;
pub mod prover;
pub mod sampler;
pub mod solver;
pub mod units;

pub use browse::browse;
