//! Evaluations that are a sum of terms: the weights of the terms are fitted to the scores and results of self-play.
//!
//! A sample is `FEN ; layout ; score ; result`, both for the side to move, with a result from 0 to 1.

mod fit;
mod self_play;
mod series_play;

use std::cell::RefCell;
use std::collections::HashMap;

use super::trainer::{Trainer, read_all};
use crate::alphabeta::eval::{AntichessTerms, ChessTerms};
use crate::notation::read_fen;
use crate::progressive_chess::eval::SeriesTerms;
use crate::rules::{Alternating, Chess, Game, Giveaway, Position, Rules, SCOTTISH};
use crate::search::{Options, Searcher};
use fit::{Example, Prior, fit};

const NODES: u64 = 5000;
const HASH_MB: u32 = 2;
const PRIOR: Prior = Prior { ridge: 1e-6, bonus: &[] };
/// A beam seeks out the series that the weights overrate, so rare terms are held closer to zero. And mates decide so
/// many samples that the fit makes little of the men, and plays worse for it.
const SERIES_PRIOR: Prior =
    Prior { ridge: 1e-5, bonus: &[[55.0, 13.0], [90.0, 22.0], [70.0, 17.0], [160.0, 40.0], [100.0, 25.0]] };

/// One set of weights serves chess and every layout, so a file may mix their samples.
pub struct ChessTrainer;

pub struct AntichessTrainer;

/// One set of weights serves Italian and Scottish progressive chess.
pub struct SeriesTrainer;

impl Trainer for ChessTrainer {
    fn header(&self) -> &'static str {
        "slavina chess samples 1"
    }

    fn play(&self, start: &Game, nodes: Option<u64>, seed: u64) -> Vec<String> {
        self_play::play_game(start, &mut *searcher(start), nodes.unwrap_or(NODES), seed)
    }

    fn fit(&self, samples: &[&str], seed: u64) -> Result<String, usize> {
        let layouts = RefCell::new(HashMap::new());
        let examples = read_all(samples, |line| {
            let (position, layout, score, result) = read_sample(&Alternating(Chess::ORTHODOX), line)?;
            let mut layouts = layouts.borrow_mut();
            if !layouts.contains_key(layout) {
                layouts.insert(layout.to_string(), ChessTerms::new(&layout.parse().ok()?));
            }
            Some(Example::new(&layouts[layout], &position, score, result))
        })?;
        Ok(fit::<ChessTerms>(examples.into_iter().flatten().collect(), PRIOR, seed))
    }
}

impl Trainer for AntichessTrainer {
    fn header(&self) -> &'static str {
        "slavina antichess samples 1"
    }

    fn play(&self, start: &Game, nodes: Option<u64>, seed: u64) -> Vec<String> {
        self_play::play_game(start, &mut *searcher(start), nodes.unwrap_or(NODES), seed)
    }

    fn fit(&self, samples: &[&str], seed: u64) -> Result<String, usize> {
        let examples = read_all(samples, |line| {
            let (position, _, score, result) = read_sample(&Alternating(Giveaway), line)?;
            Some(Example::new(&AntichessTerms, &position, score, result))
        })?;
        Ok(fit::<AntichessTerms>(examples.into_iter().flatten().collect(), PRIOR, seed))
    }
}

impl Trainer for SeriesTrainer {
    fn header(&self) -> &'static str {
        "slavina progressive chess samples 1"
    }

    fn play(&self, start: &Game, nodes: Option<u64>, seed: u64) -> Vec<String> {
        series_play::play_game(start, nodes, seed)
    }

    fn fit(&self, samples: &[&str], seed: u64) -> Result<String, usize> {
        let examples = read_all(samples, |line| {
            let (position, _, score, result) = read_sample(&SCOTTISH, line)?;
            Some(Example::new(&SeriesTerms, &position, score, result))
        })?;
        Ok(fit::<SeriesTerms>(examples.into_iter().flatten().collect(), SERIES_PRIOR, seed))
    }
}

fn searcher(game: &Game) -> Box<dyn Searcher> {
    game.variant().searcher(&Options { hash: HASH_MB, ..Options::default() })
}

fn read_sample<'a>(rules: &dyn Rules, line: &'a str) -> Option<(Position, &'a str, i32, f32)> {
    let [fen, layout, score, result] = line.split(';').map(str::trim).collect::<Vec<_>>()[..] else { return None };
    let result = result.parse().ok().filter(|result| (0.0..=1.0).contains(result))?;
    Some((read_fen(rules, fen).ok()?, layout, score.parse().ok()?, result))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network::linear::{TermWeights, Terms};

    #[test]
    fn the_weights_read_back_as_they_are_written() {
        fn check<T: Terms>() {
            assert_eq!(TermWeights::read::<T>(&T::fitted().write::<T>()).as_ref(), Some(T::fitted()));
            assert_eq!(TermWeights::read::<T>("slavina terms 1\nMATERIAL 1/2\n"), None);
        }
        check::<ChessTerms>();
        check::<AntichessTerms>();
        check::<SeriesTerms>();
    }
}
