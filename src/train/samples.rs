//! A file of samples: a line that names its format, and then lines of samples.

use std::io::Read;

use super::error::TrainError;
use super::training_log::TrainingLog;

/// How the games of self-play are played.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sampling {
    /// The nodes for each search. Each family of games has a default of its own.
    pub nodes: Option<u64>,
    /// Whether each game of Guschess has a layout of its own, drawn at random.
    pub random_areas: bool,
}

/// A file of samples that has been read for a fit, by [`Training::read_samples`](super::Training::read_samples).
pub struct Samples {
    name: String,
    log: TrainingLog,
}

impl Samples {
    pub(super) fn read(name: &str, input: impl Read, headers: &[&str]) -> Result<Samples, TrainError> {
        let refuse = |reason| TrainError::NotSamples { file: name.into(), reason };
        let log = TrainingLog::read(input, headers).map_err(refuse)?;
        if log.lines().next().is_none() {
            return Err(refuse("it holds no samples".into()));
        }
        Ok(Samples { name: name.into(), log })
    }
}

/// The lines of several files, one after another.
pub struct SampleLines<'a> {
    pub lines: Vec<&'a str>,
    files: &'a [Samples],
}

impl<'a> SampleLines<'a> {
    pub fn of(files: &'a [Samples]) -> Self {
        SampleLines { lines: files.iter().flat_map(|file| file.log.lines()).collect(), files }
    }

    /// Reads every line, or names the first that cannot be read.
    pub fn read_each<T>(&self, read: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, TrainError> {
        self.lines.iter().enumerate().map(|(index, line)| read(line).ok_or_else(|| self.refuse(index))).collect()
    }

    /// The error for the line with this index.
    pub fn refuse(&self, index: usize) -> TrainError {
        let mut places =
            self.files.iter().flat_map(|file| (2..).zip(file.log.lines()).map(move |(line, _)| (&file.name, line)));
        let (file, line) = places.nth(index).expect("it is one of these lines");
        TrainError::NotASample { file: file.clone(), line }
    }
}
