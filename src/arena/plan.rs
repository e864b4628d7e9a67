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
    /// Two or more.
    pub engines: Vec<EngineConfig>,
    /// Whether only the first engine meets the others. If not, all play all.
    pub is_gauntlet: bool,
    pub openings: Openings,
    pub adjudication: Adjudication,
    /// For each pairing.
    pub games: u32,
    pub sprt: Option<Sprt>,
    /// The games to play side by side.
    pub jobs: u32,
}

/// Two engines that meet, by their places in the match, the lower first.
pub type Pairing = [usize; 2];

/// The engine of a pairing, 0 or 1, that has this side in one of its games. Those count from 0, and the first engine
/// begins with White.
pub fn engine_with(side: Color, game: u32) -> usize {
    (game % 2) as usize ^ side as usize
}

/// What a match needs to know of a game that has ended.
pub struct FinishedGame {
    pub pairing: Pairing,
    /// Counted from 0 in its pairing.
    pub game: u32,
    pub ending: Ending,
    /// The start, unless it is the usual one.
    pub fen: Option<String>,
    /// The moves that were made before the engines took over.
    pub opening: String,
}

impl Match {
    pub fn pairings(&self) -> Vec<Pairing> {
        let (count, hosts) = (self.engines.len(), if self.is_gauntlet { 1 } else { self.engines.len() });
        (0..hosts).flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect()
    }

    pub(super) fn game_from_fen(&self, fen: &str) -> Result<Game, FenError> {
        Ok(self.conditions.variant.game_from_fen(fen)?.on_layout(self.openings.layout()))
    }
}
