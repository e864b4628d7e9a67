//! Progressive chess: the weights of a sum of terms are fitted to the scores and results of self-play.

mod fit;
mod self_play;

use super::scored::Scored;
use super::trainer::{FitError, Fitting, Trainer, on_one_thread, read_all};
use crate::progressive_chess::eval::SeriesTerms;
use crate::rules::{Game, SCOTTISH};
use fit::{TermExample, fit};

/// One set of weights serves Italian and Scottish progressive chess.
pub struct SeriesTrainer;

impl Trainer for SeriesTrainer {
    fn headers(&self) -> &'static [&'static str] {
        &["slavina progressive chess samples 1"]
    }

    fn play(&self, start: &Game, nodes: Option<u64>, seed: u64) -> Vec<String> {
        on_one_thread(|| self_play::play_game(start, nodes, seed))
    }

    fn fit(&self, lines: &[&str], fitting: &Fitting) -> Result<Vec<u8>, FitError> {
        let read = |line: &str| Scored::read(&SCOTTISH, line).filter(|it| it.rest.is_empty()).map(TermExample::new);
        Ok(fit(read_all(lines, read)?, fitting.seed).write::<SeriesTerms>().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progressive_chess::linear::{TermWeights, Terms};

    #[test]
    fn the_weights_read_back_as_they_are_written() {
        let (read, fitted) = (TermWeights::read::<SeriesTerms>, SeriesTerms::fitted());
        assert_eq!(read(&fitted.write::<SeriesTerms>()).as_ref(), Some(fitted));
        assert_eq!(read("slavina terms 1\nMATERIAL 1/2\n"), None);
    }
}
