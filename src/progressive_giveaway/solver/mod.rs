//! Long searches for a proof, with checkpoints and proofs as files.

mod checkpoint;
mod places;

pub use checkpoint::Checkpoint;
pub use places::ProofPlaces;
