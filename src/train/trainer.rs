//! What each kind of weights needs of its training.

use super::error::TrainError;
use super::fit::{Fit, Fitting};
use super::samples::{Samples, Sampling};
use crate::rules::Game;
use crate::search::new_pool;

/// Plays the game of a seed, and returns its lines of samples.
pub type PlayGame<'a> = Box<dyn Fn(u64) -> Vec<String> + Send + Sync + 'a>;

/// The way in which one family of games gets its weights. Samples are lines of text.
pub trait Trainer: Sync {
    /// The first lines that a file of samples may have, each naming a format. The first is written, and takes in the
    /// lines of the others. All are of one length.
    fn headers(&self) -> &'static [&'static str];

    /// The samples that a line holds.
    fn count(&self, _line: &str) -> usize {
        1
    }

    /// Prepares the games of self-play from `start`.
    fn self_play<'a>(&self, start: &'a Game, sampling: &'a Sampling) -> Result<PlayGame<'a>, TrainError>;

    /// Refuses the settings that mean nothing to these weights.
    fn check(&self, fitting: &Fitting) -> Result<(), TrainError> {
        match fitting {
            Fitting { units: Some(_), .. } => Err(TrainError::FixedUnits),
            Fitting { lambda: Some(_), .. } => Err(TrainError::FixedLambda),
            _ => Ok(()),
        }
    }

    /// The file of the weights that fit the samples.
    fn fit(&self, files: Vec<Samples>, fit: &Fit) -> Result<Vec<u8>, TrainError>;

    /// Why the file that begins with `head` does not hold weights of this kind, if it does not.
    fn recognise_weights(&self, head: &[u8]) -> Result<(), String>;
}

/// Runs a game whose searches have one thread, and waits for it. A worker of rayon that waited by itself would start
/// other games meanwhile.
pub fn on_one_thread<T: Send>(game: impl FnOnce() -> T + Send) -> T {
    let run = || new_pool(1).expect("the system has threads").install(game);
    std::thread::scope(|scope| scope.spawn(run).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
