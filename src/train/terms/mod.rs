//! Progressive chess: the weights of a sum of terms are fitted to the scores and results of self-play.

mod model;
mod self_play;

use super::error::TrainError;
use super::fit::Fit;
use super::samples::{Samples, Sampling, read_each};
use super::scored::Scored;
use super::text_weights::TextWeights;
use super::trainer::{PlayGame, Trainer, on_one_thread};
use crate::progressive_chess::eval::SeriesTerms;
use crate::progressive_chess::linear::TermWeights;
use crate::rules::{Game, SCOTTISH};
use model::{TermExample, TermModel};

const FILE: TextWeights<TermWeights> =
    TextWeights { game: "progressive chess", headers: &[TermWeights::HEADER], read: TermWeights::read::<SeriesTerms> };

/// One set of weights serves Italian and Scottish progressive chess.
pub struct SeriesTrainer;

impl Trainer for SeriesTrainer {
    fn headers(&self) -> &'static [&'static str] {
        &["slavina progressive chess samples 1"]
    }

    fn self_play<'a>(&self, start: &'a Game, sampling: &'a Sampling) -> Result<PlayGame<'a>, TrainError> {
        Ok(Box::new(move |seed| on_one_thread(|| self_play::play_game(start, sampling.nodes, seed))))
    }

    fn fit(&self, files: Vec<Samples>, fit: &Fit) -> Result<Vec<u8>, TrainError> {
        let from = fit.fitting.from.as_deref().map(|path| FILE.load(path)).transpose()?;
        let mut model = TermModel::new(from.as_ref());
        let read = |line: &str| Scored::read(&SCOTTISH, line).filter(|it| it.rest.is_empty()).map(TermExample::new);
        fit.run(&mut model, read_each(files, read)?)?;
        Ok(model.weights().write::<SeriesTerms>().into())
    }

    fn recognise_weights(&self, head: &[u8]) -> Result<(), String> {
        FILE.recognise(head)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progressive_chess::linear::Terms;

    #[test]
    fn the_weights_read_back_as_they_are_written() {
        let fitted = SeriesTerms::fitted();
        assert_eq!((FILE.read)(&fitted.write::<SeriesTerms>()).as_ref(), Some(fitted));
        assert_eq!((FILE.read)("slavina terms 1\nMATERIAL 1/2\n"), None);
    }

    #[test]
    fn a_fit_starts_from_just_the_weights_that_it_is_given() {
        assert_eq!(&TermModel::new(Some(SeriesTerms::fitted())).weights(), SeriesTerms::fitted());
    }
}
