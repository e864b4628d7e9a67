//! Playing one game after another, with the processes of its two engines.

use std::collections::HashMap;
use std::path::Path;

use super::ending::Failure;
use super::halt::Halt;
use super::plan::{FinishedGame, Match, Pairing, engine_with};
use super::player::{self, Player};
use super::referee::{Played, Referee};
use crate::board::Color;
use crate::files::printable;
use crate::rules::Game;

/// A game to play.
pub struct ScheduledGame {
    pub pairing: Pairing,
    pub game: u32,
    pub opening: Game,
}

/// An engine keeps its process for as long as it plays here without a break.
pub struct GameRunner<'a> {
    of: &'a Match,
    halt: &'a Halt,
    players: HashMap<usize, Box<dyn Player>>,
}

impl<'a> GameRunner<'a> {
    pub fn new(of: &'a Match, halt: &'a Halt) -> GameRunner<'a> {
        GameRunner { of, halt, players: HashMap::new() }
    }

    fn start(&mut self, engine: usize) -> Result<(), Failure> {
        if !self.players.contains_key(&engine) {
            self.players.insert(engine, player::start(&self.of.engines[engine], &self.of.conditions, self.halt)?);
        }
        Ok(())
    }

    /// Starts an engine, and returns its name. Only the first two stay running.
    pub fn engine_name(&mut self, engine: usize) -> Result<String, Failure> {
        self.start(engine)
            .or_else(|failure| if matches!(failure, Failure::Stopped) { Ok(()) } else { Err(failure) })?;
        let config = &self.of.engines[engine];
        let own = self.players.get(&engine).and_then(|player| player.name());
        let name = config.name.as_deref().or(own).or_else(|| Path::new(config.program()).file_stem()?.to_str());
        let name = name.map(printable).unwrap_or_default();
        self.players.retain(|&running, _| running < 2);
        Ok(name)
    }

    /// `None` if the match is stopped first.
    pub fn play(&mut self, due: ScheduledGame) -> Option<(FinishedGame, Played)> {
        let engines = Color::ALL.map(|side| due.pairing[engine_with(side, due.game)]);
        self.players.retain(|running, _| engines.contains(running));
        let played = self.play_out(engines, &due.opening)?;
        let ending = &played.ending;
        // A side that runs out of time may still draw.
        let loser = ending.winner.map_or(played.game.side(), |winner| !winner);
        let at_fault = ending.cause.is_fault().then_some(engines[loser as usize]);
        self.players.retain(|&engine, player| at_fault != Some(engine) && player.is_reusable());
        let ScheduledGame { pairing, game, opening } = due;
        Some((FinishedGame::new(pairing, game, &opening, ending.clone(), self.of), played))
    }

    /// White's engine comes first.
    fn play_out(&mut self, engines: [usize; 2], opening: &Game) -> Option<Played> {
        for (side, engine) in Color::ALL.into_iter().zip(engines) {
            if let Err(failure) = self.start(engine) {
                return Some(Played { game: opening.clone(), notes: Vec::new(), ending: failure.ending(side)? });
            }
        }
        let [white, black] = self.players.get_disjoint_mut(engines.each_ref());
        let limits = engines.map(|engine| self.of.engines[engine].allowance);
        let referee = Referee::new(&self.of.conditions, &self.of.adjudication, opening.clone(), limits);
        referee.play([&mut **white?, &mut **black?])
    }
}
