//! What a match is to be: its engines, its openings and its terms.

use std::time::Duration;

use super::adjudication::Adjudication;
use super::ending::Ending;
use super::engine_config::EngineConfig;
use super::error::SettingError;
use super::openings::Openings;
use super::player::Conditions;
use super::sprt::Sprt;
use crate::board::Color;
use crate::notation::FenError;
use crate::rules::Game;

pub const ORDINALS: [&str; 2] = ["first", "second"];

/// A match between two engines, or a tournament between more. See [the example](super).
#[non_exhaustive]
pub struct Match {
    /// What all the engines are told.
    pub conditions: Conditions,
    /// Two or more.
    pub engines: Vec<EngineConfig>,
    /// Whether only the first engine meets the others. If not, all play all.
    pub is_gauntlet: bool,
    pub(super) openings: Openings,
    /// When a game is ended early.
    pub adjudication: Adjudication,
    /// The games for each pairing.
    pub games: u32,
    /// The test that ends a match between two engines as soon as it is decided.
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
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FinishedGame {
    /// The engines that have played it.
    pub pairing: Pairing,
    /// Counted from 0 in its pairing.
    pub game: u32,
    /// Its result, and the reason.
    pub ending: Ending,
    /// The start, unless it is the usual one.
    pub fen: Option<String>,
    /// The moves that were made before the engines took over.
    pub opening: String,
}

impl Match {
    /// A match of 100 games for each pairing, one at a time and with no adjudication, in the variant of the openings.
    pub fn new(engines: Vec<EngineConfig>, openings: Openings) -> Match {
        let conditions = Conditions {
            variant: openings.first().variant(),
            areas: openings.first().areas().map(ToString::to_string),
            books: true,
            margin: Duration::from_millis(100),
            timeout: Duration::from_secs(60),
        };
        let adjudication = Adjudication::default();
        Match { conditions, engines, is_gauntlet: false, openings, adjudication, games: 100, sprt: None, jobs: 1 }
    }

    /// Whether the settings make sense together. [`Match::play`] begins with this.
    pub fn check(&self) -> Result<(), SettingError> {
        if self.engines.len() < 2 {
            return Err("a match needs two engines".into());
        } else if self.sprt.is_some() && self.engines.len() > 2 {
            return Err("--sprt compares two engines".into());
        }
        self.engines.iter().enumerate().try_for_each(|(engine, config)| {
            config.check().map_err(|cause| SettingError(format!("{}: {cause}", self.engine_title(engine))))
        })
    }

    /// What a message calls an engine.
    pub(super) fn engine_title(&self, engine: usize) -> String {
        if self.engines.len() == 2 {
            format!("the {} engine", ORDINALS[engine])
        } else {
            format!("engine {}", engine + 1)
        }
    }

    /// The engines that meet.
    pub fn pairings(&self) -> Vec<Pairing> {
        let count = self.engines.len();
        let hosts = if self.is_gauntlet { 1 } else { count };
        (0..hosts).flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect()
    }

    pub(super) fn game_from_fen(&self, fen: &str) -> Result<Game, FenError> {
        Ok(self.conditions.variant.game_from_fen(fen)?.on_layout(self.openings.first().areas()))
    }
}
