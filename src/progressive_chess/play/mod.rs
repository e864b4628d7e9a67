//! The search for progressive chess, where one ply is one whole series.
//!
//! Each round hunts for a mate, and then searches the turns that look best, more of them and deeper each time.

mod candidates;
mod choice;
mod killers;
mod round;
mod searcher;
mod tree;

#[cfg(test)]
mod tests;

pub use searcher::SeriesSearcher;
