//! What each kind of weights needs of its training.

use crate::rules::Game;

/// The way in which one family of games gets its weights. Samples are lines of text.
pub trait Trainer: Sync {
    /// The first line of a file of samples, which names its format.
    fn header(&self) -> &'static str;

    /// Plays one game from `start`, with about `nodes` for each search, and returns its samples.
    fn play(&self, start: &Game, nodes: Option<u64>, seed: u64) -> Vec<String>;

    /// The text of the weights that fit the samples, or the index of a line that is no sample.
    fn fit(&self, samples: &[&str], seed: u64) -> Result<String, usize>;
}

/// Reads every line, or returns the index of the first that cannot be read.
pub fn read_all<T>(lines: &[&str], read: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, usize> {
    lines.iter().enumerate().map(|(index, line)| read(line).ok_or(index)).collect()
}
