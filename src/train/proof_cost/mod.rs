//! Progressive Giveaway: the search measures its own proof cost in self-play, and networks are fitted to that.

mod examples;
mod fit;
mod sample;
mod self_play;

use super::trainer::{FitError, Fitting, Trainer, read_all};
use crate::rules::Game;
use sample::Sample;

const NODES: u64 = 400_000;

pub struct ProofCostTrainer;

impl Trainer for ProofCostTrainer {
    fn headers(&self) -> &'static [&'static str] {
        &["slavina samples 2"]
    }

    fn play(&self, start: &Game, nodes: Option<u64>, seed: u64) -> Vec<String> {
        self_play::play_game(start.position(), nodes.unwrap_or(NODES), seed).iter().map(Sample::to_string).collect()
    }

    fn fit(&self, lines: &[&str], fitting: &Fitting) -> Result<Vec<u8>, FitError> {
        Ok(fit::fit(&read_all(lines, Sample::read)?, fitting.seed).write().into())
    }
}
