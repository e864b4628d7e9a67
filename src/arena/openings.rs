//! Where the games of a match begin.

use std::fmt;

use super::halt::Halt;
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::{EngineError, Limits, Options};
use crate::variant::Variant;

/// The search that judges a random opening.
const NODES: u64 = 10_000;
const HASH_MB: u32 = 4;
const MOST_TRIES: u32 = 2000;

/// Random turns to add to each position.
#[derive(Clone, Copy, Debug)]
pub struct RandomTurns {
    pub turns: u32,
    pub seed: u64,
    /// The greatest score for either side that an opening may have.
    pub balance: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum OpeningError {
    #[error("{MOST_TRIES} random openings in a row were over or lopsided: try fewer turns, or a wider --balance")]
    NoneFit,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

pub struct Openings {
    /// Taken in order, and again from the first when they run out. There is at least one.
    pub positions: Vec<Game>,
    pub random: Option<RandomTurns>,
}

impl Openings {
    /// The opening of a pair of games, which depends on no other pair. `None` if the match is stopped first.
    pub fn for_pair(&self, pair: u32, variant: &'static Variant, halt: &Halt) -> Result<Option<Game>, OpeningError> {
        let start = &self.positions[pair as usize % self.positions.len()];
        let Some(RandomTurns { turns, seed, balance }) = self.random else { return Ok(Some(start.clone())) };
        let mut random = fastrand::Rng::with_seed(fingerprint(&format!("{seed} {pair}")));
        let mut judge = Engine::new(variant, Options { threads: 1, hash: HASH_MB, ..Options::default() })?;
        let limits = Limits { nodes: Some(NODES), ..Limits::default() };
        for _ in 0..MOST_TRIES {
            if halt.is_requested() {
                return Ok(None);
            }
            if let Some(game) = play_at_random(start.clone(), turns, &mut random)
                && balance.is_none_or(|most| judge.analyse(&game, &limits).score().unsigned_abs() <= most)
            {
                return Ok(Some(game));
            }
        }
        Err(OpeningError::NoneFit)
    }
}

/// The game after so many random turns, unless they end it.
fn play_at_random(mut game: Game, turns: u32, random: &mut fastrand::Rng) -> Option<Game> {
    for _ in 0..turns {
        let side = game.side();
        while game.side() == side {
            game.push(random.choice(game.legal_moves())?);
        }
    }
    game.outcome().is_none().then_some(game)
}

/// FNV-1a. It is stored, so it cannot be the standard library's hash, which may change.
fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// The moves of a game in coordinates.
pub fn written_moves(game: &Game) -> String {
    game.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

/// A stored match is recognised by this text, so it must never change.
impl fmt::Display for Openings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |game: &Game| format!("{} {}\n", game.at_start().fen(), written_moves(game));
        let all: String = self.positions.iter().map(line).collect();
        write!(f, "list of {} ({:016x})", self.positions.len(), fingerprint(&all))?;
        let Some(RandomTurns { turns, seed, balance }) = self.random else { return Ok(()) };
        write!(f, ", {turns} random turns, seed {seed}")?;
        balance.map_or(Ok(()), |score| write!(f, ", balance {score}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_openings_follow_from_the_seed_and_the_pair() {
        let variant = Variant::named("progressive-giveaway").unwrap();
        let opening = |start: Game, seed, pair| {
            let random = Some(RandomTurns { turns: 3, seed, balance: None });
            Openings { positions: vec![start], random }.for_pair(pair, variant, &Halt::default())
        };
        let fen = |seed, pair| opening(variant.new_game(), seed, pair).unwrap().unwrap().fen();
        assert!(fen(1, 0).ends_with(" 4"));
        assert_eq!(fen(1, 5), fen(1, 5));
        assert_ne!(fen(1, 5), fen(1, 6));
        assert_ne!(fen(1, 5), fen(2, 5));
        let doomed = variant.game_from_fen("8/8/8/8/8/8/p7/R7 w 1").unwrap();
        assert!(matches!(opening(doomed, 1, 0), Err(OpeningError::NoneFit)));
    }
}
