//! What each kind of weights needs of its training.

use std::path::Path;

use crate::files::FileError;
use crate::rules::Game;
use crate::search::new_pool;

/// The way in which one family of games gets its weights. Samples are lines of text.
pub trait Trainer: Sync {
    /// The first lines that a file of samples may have, each naming a format. The first is written, and takes in the
    /// lines of the others. All are of one length.
    fn headers(&self) -> &'static [&'static str];

    /// The samples that a line holds.
    fn count(&self, _line: &str) -> usize {
        1
    }

    /// Whether it makes an NNUE, and so heeds all of a [`Fitting`].
    fn is_nnue(&self) -> bool {
        false
    }

    /// Whether it heeds [`Fitting::from`].
    fn starts_from_weights(&self) -> bool {
        self.is_nnue()
    }

    /// Plays one game from `start`, with about `nodes` for each search, and returns its lines.
    fn play(&self, start: &Game, nodes: Option<u64>, seed: u64) -> Vec<String>;

    /// The file of the weights that fit the lines.
    fn fit(&self, lines: &[&str], fitting: &Fitting) -> Result<Vec<u8>, FitError>;
}

/// How weights are fitted.
pub struct Fitting<'a> {
    pub seed: u64,
    /// The passes over the samples.
    pub epochs: u32,
    /// The network to start from, in place of random weights.
    pub from: Option<&'a Path>,
    /// Keeps the state after each epoch, for the same fit to go on from.
    pub checkpoint: Option<&'a Path>,
    /// Whether a foreign file may be replaced by that.
    pub force: bool,
    pub progress: &'a (dyn Fn(FitProgress) + Sync),
}

pub enum FitProgress {
    Batch {
        done: u64,
        total: u64,
    },
    /// The mean square errors of the expected result, in an epoch's batches and in the samples that are held out.
    Epoch {
        number: u32,
        loss: f64,
        held_out: f64,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum FitError {
    /// It has the index of the line.
    #[error("a line is not a sample")]
    Line(usize),
    #[error("there are too few samples")]
    TooFew,
    #[error(transparent)]
    File(#[from] FileError),
}

/// Reads every line, or names the first that cannot be read.
pub fn read_all<T>(lines: &[&str], read: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, FitError> {
    lines.iter().enumerate().map(|(index, line)| read(line).ok_or(FitError::Line(index))).collect()
}

/// Runs a game whose searches have one thread, and waits for it. A worker of rayon that waited by itself would start
/// other games meanwhile.
pub fn on_one_thread<T: Send>(game: impl FnOnce() -> T + Send) -> T {
    let run = || new_pool(1).expect("the system has threads").install(game);
    std::thread::scope(|scope| scope.spawn(run).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
