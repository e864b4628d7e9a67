//! What a match is to be: its engines, its openings and its terms.

use super::adjudication::Adjudication;
use super::ending::Ending;
use super::engine_config::EngineConfig;
use super::openings::Openings;
use super::player::Conditions;
use super::sprt::Sprt;
use crate::board::Color;
use crate::notation::FenError;
use crate::rules::Game;

pub struct Match {
    pub conditions: Conditions,
    pub engines: [EngineConfig; 2],
    pub openings: Openings,
    pub adjudication: Adjudication,
    pub games: u32,
    pub sprt: Option<Sprt>,
    /// The games to play side by side.
    pub jobs: u32,
}

/// The engine, 0 or 1, that has this side in a game. Games count from 0, and the first engine begins with White.
pub fn engine_with(side: Color, game: u32) -> usize {
    (game % 2) as usize ^ side as usize
}

/// What a match needs to know of a game that has ended.
pub struct FinishedGame {
    /// Counted from 0.
    pub game: u32,
    pub ending: Ending,
    /// The start, unless it is the usual one.
    pub fen: Option<String>,
    /// The moves that were made before the engines took over.
    pub opening: String,
}

impl Match {
    pub(super) fn game_from_fen(&self, fen: &str) -> Result<Game, FenError> {
        let game = self.conditions.variant.game_from_fen(fen)?;
        Ok(self.openings.positions[0].areas().map(|layout| game.restarted_on(layout)).unwrap_or(game))
    }
}
