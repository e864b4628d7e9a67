//! An efficiently updatable neural network (NNUE): inputs that are on or off, one hidden layer that is worked out for
//! each side's view of the board, and one output. A game only has to say what its [`Inputs`] are.
//!
//! All its numbers are whole, so every processor gets the same score.

mod bank;
mod changes;
mod evaluator;
mod facts;
mod features;
mod policy;
mod vector;
mod weights;

#[cfg(test)]
mod tests;

pub use bank::{Accumulator, BANK_UNITS, Bank, Row, rows};
pub use changes::Changes;
pub use evaluator::Evaluator;
pub use facts::Facts;
pub use features::{BUCKETS, FACT_PLANES, Features, Inputs, SQUARE_PLANES};
pub use policy::{MoveInputs, MoveQuestions, Policy};
pub use weights::{MOST_UNITS, Nnue};
