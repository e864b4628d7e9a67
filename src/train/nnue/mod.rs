//! The networks of the games of one move a turn: games of self-play, and a fit to their scores and results.

mod games;
mod gradient;
mod model;
mod policy;
mod run;
mod self_play;

#[cfg(test)]
mod tests;

use std::path::Path;

use fastrand::Rng;

use super::error::TrainError;
use super::fit::{Fit, Fitting};
use super::samples::{Samples, Sampling, read_lines};
use super::trainer::{PlayGame, Trainer, on_one_thread};
use crate::alphabeta::eval::{AntichessInputs, ChessInputs};
use crate::alphabeta::nnue::{BANK_UNITS, Inputs, Nnue};
use crate::board::Layout;
use crate::files::{FileError, checksummed};
use crate::rules::{Alternating, Chess, Game, Giveaway};
use crate::search::Options;
use crate::variant::OpenFiles;
use model::NnueModel;

const NODES: u64 = 150;
const HASH_MB: u32 = 1;

pub struct NnueTrainer<I> {
    headers: &'static [&'static str],
    on_layout: games::OnLayout<I>,
}

impl NnueTrainer<ChessInputs> {
    /// One network serves chess and every layout, so a file may mix their samples.
    pub const CHESS: Self = NnueTrainer {
        headers: &["slavina chess samples 2", "slavina chess samples 1"],
        on_layout: |layout| (Box::new(Alternating(Chess::with_areas(layout.clone()))), ChessInputs::new(&layout)),
    };
}

impl NnueTrainer<AntichessInputs> {
    pub const ANTICHESS: Self = NnueTrainer {
        headers: &["slavina antichess samples 2", "slavina antichess samples 1"],
        on_layout: |_| (Box::new(Alternating(Giveaway)), AntichessInputs),
    };
}

impl<I: Inputs> Trainer for NnueTrainer<I> {
    fn headers(&self) -> &'static [&'static str] {
        self.headers
    }

    fn check(&self, _fitting: &Fitting) -> Result<(), TrainError> {
        Ok(())
    }

    fn count(&self, line: &str) -> usize {
        games::count(line)
    }

    fn self_play<'a>(&self, start: &'a Game, sampling: &'a Sampling) -> Result<PlayGame<'a>, TrainError> {
        // `EvalFile` takes the network of any game, so this is what refuses the wrong one.
        sampling.network.as_deref().map(load::<I>).transpose()?;
        let options = Options { hash: HASH_MB, eval_file: sampling.network.clone(), ..Options::default() };
        let files = OpenFiles::default().changed(&Options::default(), &options)?;
        Ok(Box::new(move |seed| {
            let layout = sampling.random_areas.then(|| Layout::random(&mut Rng::with_seed(!seed)));
            let start = start.clone().on_layout(layout.as_ref());
            let mut searcher = start.variant().searcher(&options, &files);
            let games =
                on_one_thread(|| self_play::play_game(&start, &mut *searcher, sampling.nodes.unwrap_or(NODES), seed));
            games.iter().map(ToString::to_string).collect()
        }))
    }

    fn fit(&self, files: Vec<Samples>, fit: &Fit) -> Result<Vec<u8>, TrainError> {
        let from = fit.fitting.from.as_deref().map(load::<I>).transpose()?;
        let fewest = BANK_UNITS * from.as_ref().map_or(1, |nnue| nnue.banks.len());
        let units = fit.fitting.units.unwrap_or(fewest);
        let banks = Nnue::banks_for(units).filter(|_| units >= fewest).ok_or(TrainError::Units { fewest })?;
        let lambda = fit.fitting.lambda.unwrap_or(games::USUAL_LAMBDA);
        if !(0.0..=1.0).contains(&lambda) {
            return Err(TrainError::Lambda);
        }
        let mut model = NnueModel::new(from, banks, fit.seed);
        let runs = fit.run(&mut model, read_lines(files, || games::reader(self.on_layout, lambda))?)?;
        let mut nnue = model.into_nnue();
        let loss = policy::fit(&mut nnue, &runs, fit.progress);
        log::info!("policy: loss {loss:.4}");
        Ok(nnue.write::<I>())
    }

    fn recognise_weights(&self, head: &[u8]) -> Result<(), String> {
        checksummed::is_of_kind(head, Nnue::kind_of(head))?;
        match checksummed::glimpse(head).field(Nnue::INPUTS_KEY, str::parse::<String>) {
            Ok(name) if name == I::NAME => Ok(()),
            Ok(name) => Err(format!("it is a network for {}, not for {}", name.escape_debug(), I::NAME)),
            Err(fault) => Err(fault.to_string()),
        }
    }
}

fn load<I: Inputs>(path: &Path) -> Result<Nnue, FileError> {
    Nnue::read::<I>(&checksummed::load_file(path)?).map_err(|fault| FileError::new("use", path, fault))
}
