//! A file of samples: a line that names its format, and then one sample a line.

use std::io::Read;
use std::path::Path;

use rayon::prelude::*;

use super::trainer::Trainer;
use crate::board::mix;
use crate::files::{FileError, Journal, checksummed};
use crate::rules::Game;

const GAMES_A_WRITE: u64 = 64;
/// Some fifty million samples.
const MOST_BYTES: u64 = 4 << 30;

/// How samples are made.
pub struct Sampling<'a> {
    pub trainer: &'a dyn Trainer,
    pub start: Game,
    pub nodes: Option<u64>,
    pub seed: u64,
}

impl Sampling<'_> {
    /// Adds samples on the current rayon pool until the file holds `count`. With `force`, a foreign file is replaced.
    pub fn fill(&self, path: &Path, count: usize, force: bool) -> Result<(), FileError> {
        let mut journal = Journal::open(path)?;
        let earlier = journal.earlier()?.map(|file| {
            let text = load(file)?;
            Ok::<_, String>((samples_in(&text, self.trainer)?.len(), text.len() as u64))
        });
        let mut samples;
        (samples, journal.end) = match earlier.unwrap_or(Ok((0, 0))) {
            Err(_) if force => (0, 0),
            earlier => earlier.map_err(|reason| FileError::in_the_way(path, reason))?,
        };
        journal.add(&if journal.end == 0 { format!("{}\n", self.trainer.header()) } else { String::new() })?;
        while samples < count {
            let seed = mix(self.seed ^ 0xcbbb_9d5d_c105_9ed8, samples as u64 ^ 0x629a_292a_367c_d507);
            let play = |game| self.trainer.play(&self.start, self.nodes, seed ^ game);
            let new: Vec<String> = (0..GAMES_A_WRITE).into_par_iter().flat_map_iter(play).collect();
            journal.add(&new.iter().map(|sample| format!("{sample}\n")).collect::<String>())?;
            samples += new.len();
            log::info!("{samples} samples");
        }
        Ok(())
    }
}

/// The text of the weights that fit the samples of a file.
pub fn fit_file(file: impl Read, trainer: &dyn Trainer, seed: u64) -> Result<String, String> {
    let text = load(file)?;
    let samples = samples_in(&text, trainer)?;
    if samples.is_empty() {
        return Err("it holds no samples".into());
    }
    trainer.fit(&samples, seed).map_err(|index| format!("line {} is not a sample", index + 2))
}

/// The whole lines of a file. A run that was killed may have left part of one more.
fn load(file: impl Read) -> Result<String, String> {
    let mut bytes = checksummed::read_at_most(file, MOST_BYTES).map_err(|error| error.to_string())?;
    if bytes.len() as u64 >= MOST_BYTES {
        return Err(format!("it has {} GB or more", MOST_BYTES >> 30));
    }
    bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    String::from_utf8(bytes).map_err(|error| error.to_string())
}

fn samples_in<'a>(text: &'a str, trainer: &dyn Trainer) -> Result<Vec<&'a str>, String> {
    let mut lines = text.lines();
    let is_ours = lines.next() == Some(trainer.header());
    is_ours.then(|| lines.collect()).ok_or_else(|| format!("line 1 is not {:?}", trainer.header()))
}
