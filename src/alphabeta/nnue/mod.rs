//! An efficiently updatable neural network (NNUE): inputs that are on or off, one hidden layer that is worked out for
//! each side's view of the board, and one output. A game only has to say what its [`Inputs`] are.
//!
//! All its numbers are whole, so every processor gets the same score.

mod accumulator;
mod features;
mod vector;
mod weights;

#[cfg(test)]
mod tests;

pub use accumulator::{Accumulator, Evaluator};
pub use features::{BUCKETS, Features, Inputs};
pub use weights::{HIDDEN, Nnue, Row, rows};
