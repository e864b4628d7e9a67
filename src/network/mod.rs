//! What every evaluation shares: sums of terms, and layers of a network. The weights are in `data/weights/`.

mod evaluator;
pub mod layers;
pub mod linear;

pub use evaluator::{Evaluator, GREATEST_ESTIMATE};
