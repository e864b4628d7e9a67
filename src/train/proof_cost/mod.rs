//! Progressive Giveaway: the search measures its own proof cost in self-play, and networks are fitted to that.

mod examples;
mod model;
mod sample;
mod self_play;

use fastrand::Rng;

use super::error::TrainError;
use super::fit::Fit;
use super::samples::{Samples, Sampling, read_each};
use super::text_weights::TextWeights;
use super::trainer::{PlayGame, Trainer};
use crate::progressive_giveaway::eval::Weights;
use crate::rules::Game;
use examples::Leaves;
use model::CostModel;
use sample::Sample;

const NODES: u64 = 400_000;
const FILE: TextWeights<Weights> = TextWeights {
    game: "Progressive Giveaway",
    headers: &[Weights::HEADER, Weights::VERSION_2.0],
    read: Weights::read,
};

pub struct ProofCostTrainer;

impl Trainer for ProofCostTrainer {
    fn headers(&self) -> &'static [&'static str] {
        &["slavina samples 2"]
    }

    fn self_play<'a>(&self, start: &'a Game, sampling: &'a Sampling) -> Result<PlayGame<'a>, TrainError> {
        let openings = self_play::book_openings(start.position());
        Ok(Box::new(move |seed| {
            let samples = self_play::play_game(start.position(), &openings, sampling.nodes.unwrap_or(NODES), seed);
            samples.iter().map(Sample::to_string).collect()
        }))
    }

    fn fit(&self, files: Vec<Samples>, fit: &Fit) -> Result<Vec<u8>, TrainError> {
        let from = fit.fitting.from.as_deref().map(|path| FILE.load(path)).transpose()?;
        let mut rng = Rng::with_seed(fit.seed);
        let mut leaves = Leaves::default();
        let examples = leaves.add_samples(&read_each(files, Sample::read)?, &mut rng);
        let mut model = match &from {
            Some(weights) => CostModel::new(leaves, weights),
            None => CostModel::random(leaves, &mut rng),
        };
        fit.run(&mut model, examples)?;
        Ok(model.weights().write().into())
    }

    fn recognise_weights(&self, head: &[u8]) -> Result<(), String> {
        FILE.recognise(head)
    }
}
