//! Long searches for a proof, with checkpoints and proofs as files.

mod checkpoint;
mod places;
mod progress;
mod run;

pub use super::play::Quest;
pub use checkpoint::Checkpoint;
pub use places::ProofPlaces;
pub use progress::SolverProgress;
pub use run::{Solved, Solver};
