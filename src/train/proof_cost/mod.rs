//! Progressive Giveaway: the search measures its own proof cost in self-play, and networks are fitted to that.

mod examples;
mod fit;
mod sample;
mod self_play;

use std::path::Path;

use super::trainer::{FitError, Fitting, Trainer, read_all};
use crate::files::{FileError, checksummed};
use crate::progressive_giveaway::eval::Weights;
use crate::rules::Game;
use sample::Sample;

const NODES: u64 = 400_000;

pub struct ProofCostTrainer;

impl Trainer for ProofCostTrainer {
    fn headers(&self) -> &'static [&'static str] {
        &["slavina samples 2"]
    }

    fn starts_from_weights(&self) -> bool {
        true
    }

    fn play(&self, start: &Game, nodes: Option<u64>, seed: u64) -> Vec<String> {
        self_play::play_game(start.position(), nodes.unwrap_or(NODES), seed).iter().map(Sample::to_string).collect()
    }

    fn fit(&self, lines: &[&str], fitting: &Fitting) -> Result<Vec<u8>, FitError> {
        let from = fitting.from.map(read_weights).transpose()?;
        Ok(fit::fit(&read_all(lines, Sample::read)?, from.as_ref(), fitting.seed).write().into())
    }
}

fn read_weights(path: &Path) -> Result<Weights, FileError> {
    let weights = Weights::read(&String::from_utf8_lossy(&checksummed::load_file(path)?));
    weights.ok_or_else(|| FileError::new("use", path, "it is not a whole file of weights for Progressive Giveaway"))
}
