//! Progressive Giveaway: playing it, proving its positions, and checking those proofs.

mod backlog;
pub(crate) mod eval;
pub(crate) mod play;
pub(crate) mod prover;
pub(crate) mod sampler;
pub(crate) mod searcher;
pub(crate) mod solver;

#[cfg(test)]
mod tests;

pub use solver::{Checkpoint, Damage, Merged, Solved, Solver, SolverProgress, Split, Target, Unit};

// What this game shares with the others that have proofs.
#[doc(no_inline)]
pub use crate::proofs::*;
