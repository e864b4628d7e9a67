//! A whole match: which games are due, the tables that play them side by side, and when it is over.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::{io, thread};

use super::ending::Failure;
use super::halt::Halt;
use super::match_file::{self, MatchFile};
use super::openings::OpeningError;
use super::plan::{FinishedGame, Match, engine_with};
use super::player::{self, Player};
use super::referee::{Played, Referee};
use super::standings::Standings;
use crate::board::Color;
use crate::files::{FileError, printable};
use crate::rules::Game;

#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error("the {which} engine ({program}) {failure}")]
    Engine { which: &'static str, program: String, failure: Failure },
    #[error(transparent)]
    Opening(#[from] OpeningError),
    #[error(transparent)]
    Record(#[from] FileError),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
}

/// Where a match stands.
pub struct MatchProgress {
    pub names: [String; 2],
    pub standings: Standings,
}

/// A game to play: its number from 0, and its opening.
type Fixture = (u32, Game);

impl Match {
    /// Plays the games that are not among the `earlier` ones, and calls `on_game` as each ends.
    ///
    /// `halt` abandons the games under way. No engine outlives the call.
    pub fn play(
        &self,
        mut record: Option<MatchFile>,
        earlier: &[FinishedGame],
        halt: &Halt,
        mut on_game: impl FnMut(&FinishedGame, &MatchProgress),
    ) -> Result<MatchProgress, MatchError> {
        let mut first_table = EnginePair::new(self, halt);
        first_table.seat_both()?;
        let mut progress = MatchProgress { names: first_table.names(), standings: Standings::default() };
        earlier.iter().for_each(|entry| progress.standings.add(entry));
        let is_decided = |standings: &Standings| self.sprt.is_some_and(|sprt| sprt.accepted(standings.pairs).is_some());
        if is_decided(&progress.standings) || halt.is_requested() {
            return Ok(progress);
        }
        let mut fixtures = self.fixtures(earlier, halt);
        let first = fixtures.next().transpose()?;
        record.as_mut().map(MatchFile::prepare).transpose()?;
        let fixtures = Mutex::new(first.map(Ok).into_iter().chain(fixtures));
        let next_fixture = || fixtures.lock().ok()?.next();
        let identity = match_file::identity(self);

        thread::scope(|scope| {
            let (finished, games) = mpsc::channel();
            let run = || {
                for mut table in [first_table].into_iter().chain((1..self.jobs).map(|_| EnginePair::new(self, halt))) {
                    let finished = finished.clone();
                    thread::Builder::new().spawn_scoped(scope, move || {
                        while let Some(game) = next_fixture().and_then(|due| due.map(|due| table.play(due)).transpose())
                            && finished.send(game).is_ok()
                        {}
                    })?;
                }
                drop(finished);
                for game in games {
                    let (entry, played) = game?;
                    if let Some(record) = &mut record {
                        record.add(&entry.pgn(&played, self, &progress.names, &identity))?;
                    }
                    progress.standings.add(&entry);
                    on_game(&entry, &progress);
                    if is_decided(&progress.standings) {
                        break;
                    }
                }
                Ok(progress)
            };
            let result = run();
            halt.request();
            result
        })
    }

    fn fixtures(&self, earlier: &[FinishedGame], halt: &Halt) -> impl Iterator<Item = Result<Fixture, OpeningError>> {
        let played: HashSet<u32> = earlier.iter().map(|entry| entry.game).collect();
        // The opening of a pair that is half played comes from its record: another release may draw another one.
        let mut half_played: HashMap<u32, Game> = (earlier.iter().filter(|entry| !played.contains(&(entry.game ^ 1))))
            .filter_map(|entry| Some((entry.game / 2, entry.opening(self).ok()?)))
            .collect();
        (0..self.games).filter(move |game| !played.contains(game)).map_while(move |game| {
            let pair = game / 2;
            if let Some(opening) = half_played.remove(&pair) {
                return Some(Ok((game, opening)));
            }
            let opening = self.openings.for_pair(pair, self.conditions.variant, halt).transpose()?;
            Some(opening.inspect(|opening| drop(half_played.insert(pair, opening.clone()))).map(|start| (game, start)))
        })
    }
}

/// A process for each engine, kept from one game to the next.
struct EnginePair<'a> {
    of: &'a Match,
    halt: &'a Halt,
    players: [Option<Box<dyn Player>>; 2],
}

impl<'a> EnginePair<'a> {
    fn new(of: &'a Match, halt: &'a Halt) -> EnginePair<'a> {
        EnginePair { of, halt, players: [None, None] }
    }

    fn seat(&mut self, engine: usize) -> Result<(), Failure> {
        if self.players[engine].is_none() {
            self.players[engine] = Some(player::start(&self.of.engines[engine], &self.of.conditions, self.halt)?);
        }
        Ok(())
    }

    /// An engine that fails before the match has begun is set up wrongly, and should not lose every game for it.
    fn seat_both(&mut self) -> Result<(), MatchError> {
        for (engine, which) in ["first", "second"].into_iter().enumerate() {
            match self.seat(engine) {
                Ok(()) | Err(Failure::Stopped) => {}
                Err(failure) => return Err(MatchError::Engine { which, program: self.program(engine), failure }),
            }
        }
        Ok(())
    }

    fn program(&self, engine: usize) -> String {
        self.of.engines[engine].command.first().map_or("slavina".into(), String::clone)
    }

    fn names(&self) -> [String; 2] {
        let [first, second] = [0, 1].map(|engine| {
            let own = self.players[engine].as_ref().and_then(|player| player.name());
            let program = self.program(engine);
            let name = self.of.engines[engine].name.as_deref().or(own).or(Path::new(&program).file_stem()?.to_str());
            name.map(printable)
        });
        let (first, second) = (first.unwrap_or_default(), second.unwrap_or_default());
        if first == second { [format!("{first} (first)"), format!("{second} (second)")] } else { [first, second] }
    }

    /// `None` if the match is stopped first.
    fn play(&mut self, (game, opening): Fixture) -> Option<(FinishedGame, Played)> {
        let played = self.play_out(game, &opening)?;
        let ending = &played.ending;
        let at_fault = ending.winner.filter(|_| ending.cause.is_fault()).map(|side| engine_with(!side, game));
        for (engine, player) in self.players.iter_mut().enumerate() {
            player.take_if(|player| at_fault == Some(engine) || !player.is_reusable());
        }
        Some((FinishedGame::new(game, &opening, ending.clone(), self.of), played))
    }

    fn play_out(&mut self, game: u32, opening: &Game) -> Option<Played> {
        for side in Color::ALL {
            if let Err(failure) = self.seat(engine_with(side, game)) {
                return Some(Played { game: opening.clone(), notes: Vec::new(), ending: failure.ending(side)? });
            }
        }
        let [first, second] = &mut self.players;
        let mut players: [&mut dyn Player; 2] = [first.as_deref_mut()?, second.as_deref_mut()?];
        players.rotate_left(engine_with(Color::White, game));
        let limits = Color::ALL.map(|side| self.of.engines[engine_with(side, game)].allowance);
        Referee::new(&self.of.conditions, &self.of.adjudication, opening.clone(), limits).play(players)
    }
}
