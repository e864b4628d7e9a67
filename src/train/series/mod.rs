//! Progressive chess: the network learns the mates, the turns and the values that its own beams find.

mod chances;
mod floats;
mod imitation;
mod model;
mod sample;
mod self_play;
mod straying;

use std::path::Path;
use std::sync::Arc;

use super::error::TrainError;
use super::fit::Fit;
use super::samples::{Samples, Sampling, read_each};
use super::trainer::{PlayGame, Trainer, on_one_thread};
use crate::files::FileError;
use crate::files::checksummed::{is_of_kind, load_file};
use crate::progressive_chess::eval::network::{FILE, SeriesNetwork};
use crate::rules::Game;
use model::SeriesModel;
use sample::SeriesSample;

/// One network serves Italian and Scottish progressive chess.
pub struct SeriesTrainer;

impl Trainer for SeriesTrainer {
    fn headers(&self) -> &'static [&'static str] {
        &["slavina progressive chess samples 2", "slavina progressive chess samples 1"]
    }

    fn self_play<'a>(&self, start: &'a Game, sampling: &'a Sampling) -> Result<PlayGame<'a>, TrainError> {
        let network = sampling.network.as_deref().map(load).transpose()?.map_or_else(SeriesNetwork::built_in, Arc::new);
        Ok(Box::new(move |seed| on_one_thread(|| self_play::play_game(start, &network, sampling.nodes, seed))))
    }

    fn fit(&self, files: Vec<Samples>, fit: &Fit) -> Result<Vec<u8>, TrainError> {
        let from = fit.fitting.from.as_deref().map(load).transpose()?;
        let mut model = from.as_ref().map_or_else(|| SeriesModel::random(fit.seed), SeriesModel::new);
        fit.run(&mut model, read_each(files, SeriesSample::read)?)?;
        Ok(model.network.write())
    }

    fn recognise_weights(&self, head: &[u8]) -> Result<(), String> {
        is_of_kind(head, FILE)
    }
}

fn load(path: &Path) -> Result<SeriesNetwork, FileError> {
    SeriesNetwork::read(&load_file(path)?).map_err(|fault| FileError::new("use", path, fault))
}
