//! A file of samples: a line that names its format, and then lines of samples.

use std::path::Path;

use fastrand::Rng;
use rayon::prelude::*;

use super::trainer::Trainer;
use super::training_log::TrainingLog;
use crate::board::{Layout, mix};
use crate::files::FileError;
use crate::rules::Game;

const GAMES_A_WRITE: u64 = 64;

/// How samples are made.
pub struct Sampling<'a> {
    pub trainer: &'a dyn Trainer,
    pub start: Game,
    /// Whether each game has a layout of its own.
    pub has_random_areas: bool,
    pub nodes: Option<u64>,
    pub seed: u64,
}

impl Sampling<'_> {
    /// Adds samples on the current rayon pool until the file holds `count`, and tells `progress` how many it does. With
    /// `force`, a foreign file is replaced.
    pub fn fill(&self, path: &Path, count: usize, force: bool, progress: impl Fn(usize)) -> Result<(), FileError> {
        let held = |log: &TrainingLog| Ok(log.lines().map(|line| self.trainer.count(line)).sum());
        let (mut journal, earlier) = TrainingLog::resume(path, self.trainer.headers(), force, held)?;
        let mut samples = earlier.unwrap_or(0);
        if samples < count {
            journal.relabel(self.trainer.headers()[0])?;
        }
        while samples < count {
            progress(samples);
            let seed = mix(self.seed ^ 0xcbbb_9d5d_c105_9ed8, samples as u64 ^ 0x629a_292a_367c_d507);
            let new: Vec<String> =
                (0..GAMES_A_WRITE).into_par_iter().flat_map_iter(|it| self.play(seed ^ it)).collect();
            if new.is_empty() {
                return Err(FileError::new("fill", path, "the games from this position give no samples"));
            }
            journal.add(&new.iter().map(|line| format!("{line}\n")).collect::<String>())?;
            samples += new.iter().map(|line| self.trainer.count(line)).sum::<usize>();
            log::info!("{samples} samples");
        }
        Ok(())
    }

    fn play(&self, seed: u64) -> Vec<String> {
        let layout = self.has_random_areas.then(|| Layout::random(&mut Rng::with_seed(!seed)));
        self.trainer.play(&self.start.clone().on_layout(layout.as_ref()), self.nodes, seed)
    }
}
