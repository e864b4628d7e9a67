//! The steps of training, as a program calls them.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use rayon::prelude::*;

use super::error::TrainError;
use super::fit::{Fit, FitProgress, Fitting};
use super::nnue::NnueTrainer;
use super::proof_cost::ProofCostTrainer;
use super::samples::{Samples, Sampling};
use super::series::SeriesTrainer;
use super::spsa::Spsa;
use super::trainer::Trainer;
use super::training_log::{TrainingLog, seed_of_entry};
use crate::files::{Destination, FileError};
use crate::rules::Game;
use crate::search::new_pool;
use crate::variant::Evaluation;

const GAMES_A_WRITE: u64 = 64;

/// Trains the weights that one variant plays with, and tunes its search.
///
/// A round of training plays games for samples, and fits weights to them:
///
/// ```
/// use slavina::Variant;
/// use slavina::train::{Fitting, Sampling, Training};
///
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// let training = Training::new(Variant::named("antichess").unwrap().new_game());
/// let mut sampling = Sampling::default();
/// sampling.nodes = Some(10);
/// let path = folder.join("samples.txt");
/// training.sample(&path, 500, &sampling, |done| println!("{done} samples"))?;
///
/// let out = training.weights_file(&folder.join("antichess.nnue"))?;
/// let samples = training.open_samples("samples.txt", std::fs::File::open(&path)?)?;
/// let mut fitting = Fitting::default();
/// fitting.epochs = Some(1);
/// let weights = training.fit(vec![samples], &fitting, |news| println!("{news:?}"))?;
/// assert!(weights.starts_with(b"slavina network 2"));
/// out.write(&weights)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Training {
    /// Where the games of self-play start. Its variant decides what is trained.
    pub start: Game,
    /// The threads to work on.
    pub threads: u32,
    /// The seed of all random choices.
    pub seed: u64,
    /// Whether a file may be replaced that is of another kind, or of another game.
    pub force: bool,
}

impl Training {
    /// Training on one thread, which replaces no foreign file.
    pub fn new(start: Game) -> Training {
        Training { start, threads: 1, seed: 0, force: false }
    }

    /// Adds games to a file until it holds `count` samples, and tells `progress` how many it does.
    pub fn sample(
        &self,
        path: &Path,
        count: usize,
        sampling: &Sampling,
        progress: impl Fn(usize),
    ) -> Result<(), TrainError> {
        if sampling.random_areas && self.start.areas().is_none() {
            return Err(TrainError::NoAreas);
        }
        if sampling.network.is_some() && self.start.variant().evaluation() == Evaluation::ProgressiveGiveaway {
            return Err(TrainError::NoNetwork);
        }
        let pool = new_pool(self.threads)?;
        let trainer = self.trainer();
        let play = pool.install(|| trainer.self_play(&self.start, sampling))?;
        let count_samples = |log: &TrainingLog| Ok(log.lines().map(|line| trainer.count(line)).sum());
        let (mut journal, earlier) = TrainingLog::resume(path, trainer.headers(), self.force, count_samples)?;
        let mut samples = earlier.unwrap_or(0);
        if samples >= count {
            return Ok(());
        }
        journal.relabel(trainer.headers()[0])?;
        while samples < count {
            progress(samples);
            let seed = seed_of_entry(self.seed, samples as u64);
            let games = (0..GAMES_A_WRITE).into_par_iter().flat_map_iter(|game| play(seed ^ game));
            let lines: Vec<String> = pool.install(|| games.collect());
            if lines.is_empty() {
                return Err(FileError::new("fill", path, "the games from this position give no samples").into());
            }
            journal.add(&(lines.join("\n") + "\n"))?;
            samples += lines.iter().map(|line| trainer.count(line)).sum::<usize>();
            log::info!("{samples} samples");
        }
        Ok(())
    }

    /// Opens a file of this game's samples. Errors call it by `name`.
    pub fn open_samples(&self, name: &str, input: impl Read + Send + 'static) -> Result<Samples, TrainError> {
        Samples::open(name, Box::new(input), self.trainer().headers())
    }

    /// Fits weights to the samples, and returns the bytes of their file.
    pub fn fit(
        &self,
        samples: Vec<Samples>,
        fitting: &Fitting,
        progress: impl Fn(FitProgress) + Sync,
    ) -> Result<Vec<u8>, TrainError> {
        self.trainer().check(fitting)?;
        let fit = Fit { fitting, seed: self.seed, force: self.force, progress: &progress };
        new_pool(self.threads)?.install(|| self.trainer().fit(samples, &fit))
    }

    /// A place for the result of a fit. A file that is there is replaced only if it holds weights for this game.
    pub fn weights_file(&self, path: &Path) -> Result<Destination, TrainError> {
        let trainer = self.trainer();
        Ok(Destination::claim(path, self.force, move |head| trainer.recognise_weights(head))?)
    }

    /// Tunes the search of chess, Guschess or antichess, and returns the text of a file of its values.
    ///
    /// It plays until the `log` has so many `pairs` of games, and tells `progress` how many it has. Each player has
    /// `time` for a game, and each move adds a hundredth of that.
    ///
    /// ```
    /// use std::time::Duration;
    /// use slavina::{Variant, train::Training};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let training = Training::new(Variant::named("antichess").unwrap().new_game());
    /// let values = training.tune(&folder.path().join("spsa.log"), 2, Duration::from_millis(10), |_| {})?;
    /// assert!(values.starts_with("slavina tuning 1"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tune(
        &self,
        log: &Path,
        pairs: u32,
        time: Duration,
        progress: impl Fn(u32) + Sync,
    ) -> Result<String, TrainError> {
        let spsa = Spsa::new(&self.start, time, self.seed).ok_or(TrainError::NotTunable)?;
        Ok(new_pool(self.threads)?.install(|| spsa.run(log, pairs, self.force, &progress))?.to_string())
    }

    fn trainer(&self) -> &'static dyn Trainer {
        match self.start.variant().evaluation() {
            Evaluation::Chess => &NnueTrainer::CHESS,
            Evaluation::Antichess => &NnueTrainer::ANTICHESS,
            Evaluation::ProgressiveChess => &SeriesTrainer,
            Evaluation::ProgressiveGiveaway => &ProofCostTrainer,
        }
    }
}
