//! A whole match: which games are due, the tables that play them side by side, and when it is over.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::{io, thread};

use super::adjudication::Adjudication;
use super::ending::Failure;
use super::engine_config::Entrant;
use super::halt::Halt;
use super::match_file::{self, Entry, Record, RecordError};
use super::openings::{OpeningError, Openings};
use super::player::{self, Player, Terms};
use super::referee::{Played, Referee};
use super::sprt::Sprt;
use super::standings::{Standings, entrant_with};
use crate::board::Color;
use crate::files::printable;
use crate::notation::FenError;
use crate::rules::Game;

pub struct Match {
    pub terms: Terms,
    pub entrants: [Entrant; 2],
    pub openings: Openings,
    pub adjudication: Adjudication,
    pub games: u32,
    pub sprt: Option<Sprt>,
    /// The games to play side by side.
    pub jobs: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error("the {which} engine ({program}) {failure}")]
    Engine { which: &'static str, program: String, failure: Failure },
    #[error(transparent)]
    Opening(#[from] OpeningError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
}

/// Where a match stands.
pub struct Progress {
    pub names: [String; 2],
    pub standings: Standings,
}

/// A game to play: its number from 0, and its opening.
type Fixture = (u32, Game);

impl Match {
    pub(super) fn game_from_fen(&self, fen: &str) -> Result<Game, FenError> {
        let game = self.terms.variant.game_from_fen(fen)?;
        Ok(self.openings.positions[0].areas().map(|layout| game.restarted_on(layout)).unwrap_or(game))
    }

    /// Plays the games that are not among the `earlier` ones, and calls `on_game` as each ends.
    ///
    /// `halt` abandons the games under way. No engine outlives the call.
    pub fn play(
        &self,
        mut record: Option<Record>,
        earlier: &[Entry],
        halt: &Halt,
        mut on_game: impl FnMut(&Entry, &Progress),
    ) -> Result<Progress, MatchError> {
        let mut first_table = Table::new(self, halt);
        first_table.seat_both()?;
        let mut progress = Progress { names: first_table.names(), standings: Standings::default() };
        earlier.iter().for_each(|entry| progress.standings.add(entry));
        let is_decided = |standings: &Standings| self.sprt.is_some_and(|sprt| sprt.accepted(standings.pairs).is_some());
        if is_decided(&progress.standings) || halt.is_requested() {
            return Ok(progress);
        }
        let mut fixtures = self.fixtures(earlier, halt);
        let first = fixtures.next().transpose()?;
        record.as_mut().map(Record::prepare).transpose()?;
        let fixtures = Mutex::new(first.map(Ok).into_iter().chain(fixtures));
        let next_fixture = || fixtures.lock().ok()?.next();
        let identity = match_file::identity(self);

        thread::scope(|scope| {
            let (finished, games) = mpsc::channel();
            let run = || {
                for mut table in [first_table].into_iter().chain((1..self.jobs).map(|_| Table::new(self, halt))) {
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

    fn fixtures(&self, earlier: &[Entry], halt: &Halt) -> impl Iterator<Item = Result<Fixture, OpeningError>> {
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
            let opening = self.openings.for_pair(pair, self.terms.variant, halt).transpose()?;
            Some(opening.inspect(|opening| drop(half_played.insert(pair, opening.clone()))).map(|start| (game, start)))
        })
    }
}

/// A process for each entrant, kept from one game to the next.
struct Table<'a> {
    of: &'a Match,
    halt: &'a Halt,
    players: [Option<Box<dyn Player>>; 2],
}

impl<'a> Table<'a> {
    fn new(of: &'a Match, halt: &'a Halt) -> Table<'a> {
        Table { of, halt, players: [None, None] }
    }

    fn seat(&mut self, entrant: usize) -> Result<(), Failure> {
        if self.players[entrant].is_none() {
            self.players[entrant] = Some(player::start(&self.of.entrants[entrant], &self.of.terms, self.halt)?);
        }
        Ok(())
    }

    /// An engine that fails before the match has begun is set up wrongly, and should not lose every game for it.
    fn seat_both(&mut self) -> Result<(), MatchError> {
        for (entrant, which) in ["first", "second"].into_iter().enumerate() {
            match self.seat(entrant) {
                Ok(()) | Err(Failure::Stopped) => {}
                Err(failure) => return Err(MatchError::Engine { which, program: self.program(entrant), failure }),
            }
        }
        Ok(())
    }

    fn program(&self, entrant: usize) -> String {
        self.of.entrants[entrant].command.first().map_or("slavina".into(), String::clone)
    }

    fn names(&self) -> [String; 2] {
        let [first, second] = [0, 1].map(|entrant| {
            let own = self.players[entrant].as_ref().and_then(|player| player.name());
            let program = self.program(entrant);
            let name = self.of.entrants[entrant].name.as_deref().or(own).or(Path::new(&program).file_stem()?.to_str());
            name.map(printable)
        });
        let (first, second) = (first.unwrap_or_default(), second.unwrap_or_default());
        if first == second { [format!("{first} (first)"), format!("{second} (second)")] } else { [first, second] }
    }

    /// `None` if the match is stopped first.
    fn play(&mut self, (game, opening): Fixture) -> Option<(Entry, Played)> {
        let played = self.play_out(game, &opening)?;
        let ending = &played.ending;
        let at_fault = ending.winner.filter(|_| ending.cause.is_fault()).map(|side| entrant_with(!side, game));
        for (entrant, player) in self.players.iter_mut().enumerate() {
            player.take_if(|player| at_fault == Some(entrant) || !player.is_reusable());
        }
        Some((Entry::new(game, &opening, ending.clone(), self.of), played))
    }

    fn play_out(&mut self, game: u32, opening: &Game) -> Option<Played> {
        for side in Color::ALL {
            if let Err(failure) = self.seat(entrant_with(side, game)) {
                return Some(Played { game: opening.clone(), notes: Vec::new(), ending: failure.ending(side)? });
            }
        }
        let [first, second] = &mut self.players;
        let mut players: [&mut dyn Player; 2] = [first.as_deref_mut()?, second.as_deref_mut()?];
        players.rotate_left(entrant_with(Color::White, game));
        let limits = Color::ALL.map(|side| self.of.entrants[entrant_with(side, game)].allowance);
        Referee::new(&self.of.terms, &self.of.adjudication, opening.clone(), limits).play(players)
    }
}
