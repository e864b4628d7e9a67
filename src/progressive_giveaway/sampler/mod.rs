//! Finding good turns in a series that may have millions: by weighing all if they are few, and else by sampling
//! and a beam search.

mod beam;
mod candidates;
mod finder;
mod random;
mod recent;
mod sacrifices;
#[cfg(test)]
mod tests;

pub use candidates::{Candidates, Keys, Pick};
pub use finder::{Judge, Size, Tools, TurnFinder};
pub use random::Sampler;
