//! The place of one game at a time, with the processes of its two engines.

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
pub struct Fixture {
    pub pairing: Pairing,
    pub game: u32,
    pub opening: Game,
}

/// An engine keeps its process for as long as it plays here without a break.
pub struct GameTable<'a> {
    of: &'a Match,
    halt: &'a Halt,
    players: HashMap<usize, Box<dyn Player>>,
}

impl<'a> GameTable<'a> {
    pub fn new(of: &'a Match, halt: &'a Halt) -> GameTable<'a> {
        GameTable { of, halt, players: HashMap::new() }
    }

    fn seat(&mut self, engine: usize) -> Result<(), Failure> {
        if !self.players.contains_key(&engine) {
            self.players.insert(engine, player::start(&self.of.engines[engine], &self.of.conditions, self.halt)?);
        }
        Ok(())
    }

    /// Starts an engine, and returns its name. Only the first two stay seated.
    pub fn introduce(&mut self, engine: usize) -> Result<String, Failure> {
        self.seat(engine).or_else(|failure| if matches!(failure, Failure::Stopped) { Ok(()) } else { Err(failure) })?;
        let (config, own) = (&self.of.engines[engine], self.players.get(&engine).and_then(|player| player.name()));
        let name = config.name.as_deref().or(own).or_else(|| Path::new(config.program()).file_stem()?.to_str());
        let name = name.map(printable).unwrap_or_default();
        self.players.retain(|&seated, _| seated < 2);
        Ok(name)
    }

    /// `None` if the match is stopped first.
    pub fn play(&mut self, fixture: Fixture) -> Option<(FinishedGame, Played)> {
        let engines = Color::ALL.map(|side| fixture.pairing[engine_with(side, fixture.game)]);
        self.players.retain(|seated, _| engines.contains(seated));
        let played = self.play_out(engines, &fixture.opening)?;
        let ending = &played.ending;
        let at_fault = ending.winner.filter(|_| ending.cause.is_fault()).map(|side| engines[!side as usize]);
        self.players.retain(|&engine, player| at_fault != Some(engine) && player.is_reusable());
        let Fixture { pairing, game, opening } = fixture;
        Some((FinishedGame::new(pairing, game, &opening, ending.clone(), self.of), played))
    }

    /// White's engine comes first.
    fn play_out(&mut self, engines: [usize; 2], opening: &Game) -> Option<Played> {
        for (side, engine) in Color::ALL.into_iter().zip(engines) {
            if let Err(failure) = self.seat(engine) {
                return Some(Played { game: opening.clone(), notes: Vec::new(), ending: failure.ending(side)? });
            }
        }
        let [white, black] = self.players.get_disjoint_mut(engines.each_ref());
        let limits = engines.map(|engine| self.of.engines[engine].allowance);
        let referee = Referee::new(&self.of.conditions, &self.of.adjudication, opening.clone(), limits);
        referee.play([&mut **white?, &mut **black?])
    }
}
