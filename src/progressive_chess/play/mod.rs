//! The search for progressive chess, where one ply is one whole series.
//!
//! Each round hunts for a mate, and then searches the turns that look best, more of them and deeper each time.
//! Then it makes sure that the best of them allow no mate.

mod candidates;
mod choice;
mod contenders;
mod killers;
mod queue;
mod root;
mod round;
mod safety;
mod safety_test;
mod score;
mod searcher;
mod tables;
mod threats;
mod tree;

#[cfg(test)]
mod tests;

pub use safety_test::SafetyTest;
pub use searcher::SeriesSearcher;
