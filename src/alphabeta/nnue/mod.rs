//! An efficiently updatable neural network (NNUE): inputs that are on or off, one hidden layer that is worked out for
//! each side's view of the board, one output, and a policy for the quiet moves.
//! A game only has to say what its [`Inputs`] are.
//!
//! All its numbers are whole, so every processor gets the same score.

mod bank;
mod changes;
mod evaluator;
mod facts;
mod features;
mod moves;
mod policy;
mod vector;
mod weights;

#[cfg(test)]
mod tests;

pub use bank::{Accumulator, Bank, rows};
pub use changes::Changes;
pub use evaluator::Evaluator;
pub use facts::Facts;
pub use features::{BUCKETS, FACT_PLANES, Features, Inputs};
pub use moves::{MoveInputs, MoveQuestions};
pub use policy::MovePolicy;
pub use vector::{BANK_UNITS, HIDDEN_ONE, OUTPUT_ONE, Row};
pub use weights::{MOST_UNITS, Nnue};
