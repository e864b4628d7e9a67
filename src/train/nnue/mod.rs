//! The networks of the games of one move a turn: games of self-play, and a fit to their scores and results.

mod checkpoint;
mod fit;
mod games;
mod learner;
mod self_play;

#[cfg(test)]
mod tests;

use super::trainer::{FitError, Fitting, Trainer, on_one_thread};
use crate::alphabeta::eval::{AntichessInputs, ChessInputs};
use crate::alphabeta::nnue::Inputs;
use crate::board::Layout;
use crate::rules::{Alternating, Chess, Game, Giveaway, Rules};

const NODES: u64 = 1000;

pub struct NnueTrainer<I> {
    headers: &'static [&'static str],
    /// The rules that allow every move of the games that share the network, and its inputs, on a layout.
    game: fn(Layout) -> (Box<dyn Rules>, I),
}

impl NnueTrainer<ChessInputs> {
    /// One network serves chess and every layout, so a file may mix their samples.
    pub const CHESS: Self = NnueTrainer {
        headers: &["slavina chess samples 2", "slavina chess samples 1"],
        game: |layout| (Box::new(Alternating(Chess::with_areas(layout.clone()))), ChessInputs::new(&layout)),
    };
}

impl NnueTrainer<AntichessInputs> {
    pub const ANTICHESS: Self = NnueTrainer {
        headers: &["slavina antichess samples 2", "slavina antichess samples 1"],
        game: |_| (Box::new(Alternating(Giveaway)), AntichessInputs),
    };
}

impl<I: Inputs> Trainer for NnueTrainer<I> {
    fn headers(&self) -> &'static [&'static str] {
        self.headers
    }

    fn count(&self, line: &str) -> usize {
        games::count(line)
    }

    fn is_nnue(&self) -> bool {
        true
    }

    fn play(&self, start: &Game, nodes: Option<u64>, seed: u64) -> Vec<String> {
        let game = on_one_thread(|| self_play::play_game(start, nodes.unwrap_or(NODES), seed));
        game.iter().map(ToString::to_string).collect()
    }

    fn fit(&self, lines: &[&str], fitting: &Fitting) -> Result<Vec<u8>, FitError> {
        Ok(fit::fit(games::read(lines, self.game)?, fitting)?.write::<I>())
    }
}
