//! The search for progressive chess, where one ply is one whole series.
//!
//! It is a best-first search. Each position that it works on shares its nodes out: to the hunt for its own mate, to a
//! beam that lists turns, and to the tests of those turns, the most promising first. What it believes of a position is
//! the chance of a mate that has not been found yet, and else the value of the best turn that has stood its test.
//! Where a proof is asked for, a depth-first search for a forced win takes turns with it.

mod ambition;
mod appraisal;
mod attack;
mod batch;
mod branch;
mod candidates;
mod defence;
mod efforts;
mod forcing;
mod guesses;
mod guided_beam;
mod hunting;
mod hunts;
mod jobs;
mod killers;
mod listing;
mod mate_beam;
mod node;
mod replies;
mod root;
mod safety_test;
mod score;
mod searcher;
mod siege;
mod sifting;
mod tables;
mod threats;
mod tree;

#[cfg(test)]
mod tests;

pub use appraisal::Appraisal;
pub use branch::OpenBranch;
pub use candidates::SeriesCandidates;
pub use mate_beam::{NODES_A_WIDTH, guess_mate};
pub use safety_test::SafetyTest;
pub use searcher::SeriesSearcher;
pub use tables::SeriesTables;
pub use threats::Threats;
pub use tree::Tree;
