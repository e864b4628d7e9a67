//! A whole match: which games are due, the tables that play them side by side, and when it is over.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Mutex, mpsc};
use std::{io, mem, thread};

use super::ending::Failure;
use super::halt::Halt;
use super::match_file::MatchFile;
use super::openings::OpeningError;
use super::plan::{FinishedGame, Match, Pairing};
use super::standings::Standings;
use super::table::{Fixture, GameTable};
use crate::files::FileError;
use crate::rules::Game;

#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error("{which} ({program}) {failure}")]
    Engine { which: String, program: String, failure: Failure },
    #[error(transparent)]
    Opening(#[from] OpeningError),
    #[error(transparent)]
    Record(#[from] FileError),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
}

/// Where a match stands.
pub struct MatchProgress {
    /// One for each engine, all different.
    pub names: Vec<String>,
    pub standings: BTreeMap<Pairing, Standings>,
}

impl MatchProgress {
    fn add(&mut self, game: &FinishedGame) {
        self.standings.entry(game.pairing).or_default().add(game);
    }

    /// The score of the first two engines against each other.
    pub fn duel(&self) -> &Standings {
        &self.standings[&[0, 1]]
    }
}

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
        let mut first_table = GameTable::new(self, halt);
        let standings = self.pairings().into_iter().map(|pairing| (pairing, Standings::default())).collect();
        let mut progress = MatchProgress { names: self.roll_call(&mut first_table)?, standings };
        earlier.iter().for_each(|entry| progress.add(entry));
        let is_decided =
            |progress: &MatchProgress| self.sprt.is_some_and(|sprt| sprt.accepted(progress.duel().pairs).is_some());
        if is_decided(&progress) || halt.is_requested() {
            return Ok(progress);
        }
        let mut fixtures = self.fixtures(earlier, halt);
        let first = fixtures.next().transpose()?;
        record.as_mut().map(MatchFile::prepare).transpose()?;
        let fixtures = Mutex::new(first.map(Ok).into_iter().chain(fixtures));
        let next_fixture = || fixtures.lock().ok()?.next();

        thread::scope(|scope| {
            let (finished, games) = mpsc::channel();
            let run = || {
                for mut table in [first_table].into_iter().chain((1..self.jobs).map(|_| GameTable::new(self, halt))) {
                    let finished = finished.clone();
                    thread::Builder::new().spawn_scoped(scope, move || {
                        while let Some(game) = next_fixture().and_then(|due| due.map(|due| table.play(due)).transpose())
                            && finished.send(game).is_ok()
                        {}
                    })?;
                }
                drop(finished);
                // A bad opening ends the fixtures, but the games under way are finished and kept.
                let mut bad_opening = None;
                for game in games {
                    let Ok((entry, played)) = game.map_err(|error| bad_opening = Some(error)) else { continue };
                    if let Some(record) = &mut record {
                        record.add(&entry.pgn(&played, self, &progress.names))?;
                    }
                    progress.add(&entry);
                    on_game(&entry, &progress);
                    if is_decided(&progress) {
                        break;
                    }
                }
                bad_opening.map_or(Ok(progress), |error: OpeningError| Err(error.into()))
            };
            let result = run();
            halt.request();
            result
        })
    }

    /// Starts each engine, and returns their names. One that fails before the match has begun is set up wrongly, and
    /// should not lose every game for it.
    fn roll_call(&self, table: &mut GameTable) -> Result<Vec<String>, MatchError> {
        let count = self.engines.len();
        let name = |engine| {
            table.introduce(engine).map_err(|failure| MatchError::Engine {
                which: engine_title(engine, count),
                program: self.engines[engine].program().into(),
                failure,
            })
        };
        let mut names = (0..count).map(name).collect::<Result<Vec<_>, _>>()?;
        while let Some(twice) = (1..count).find(|&at| names[..at].contains(&names[at])).map(|at| names[at].clone()) {
            for (engine, name) in names.iter_mut().enumerate().filter(|(_, name)| **name == twice) {
                *name += &format!(" ({})", if count == 2 { ORDINALS[engine].into() } else { (engine + 1).to_string() });
            }
        }
        Ok(names)
    }

    /// Every pairing plays one opening with both colours before any goes on to the next, so that a match that is cut
    /// short is fair. They end after an error.
    fn fixtures(&self, earlier: &[FinishedGame], halt: &Halt) -> impl Iterator<Item = Result<Fixture, OpeningError>> {
        let played: HashSet<_> = earlier.iter().map(|entry| (entry.pairing, entry.game)).collect();
        // An opening that is partly played comes from its record: another release may draw another one.
        let begun: HashMap<u32, &FinishedGame> = earlier.iter().map(|entry| (entry.game / 2, entry)).collect();
        let of_pair = move |pair: u32| {
            let games = (2 * pair..=2 * pair + 1).filter(|&game| game < self.games);
            let mut due: Vec<_> = self
                .pairings()
                .into_iter()
                .flat_map(|pairing| games.clone().map(move |game| (pairing, game)))
                .collect();
            due.retain(|game| !played.contains(game));
            if due.is_empty() {
                return Ok(Some(Vec::new()));
            }
            let opening = match begun.get(&pair).and_then(|entry| entry.opening(self).ok()) {
                None => self.openings.for_pair(pair, halt)?,
                known => known,
            };
            let fixtures = |opening: Game| {
                due.into_iter().map(|(pairing, game)| Fixture { pairing, game, opening: opening.clone() }).collect()
            };
            Ok(opening.map(fixtures))
        };
        let rounds = (0..self.games.div_ceil(2)).map(of_pair).map_while(Result::transpose);
        let rounds =
            rounds.scan(false, |has_failed, round| (!mem::replace(has_failed, round.is_err())).then_some(round));
        rounds.flat_map(|round| match round {
            Ok(fixtures) => fixtures.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }
}

const ORDINALS: [&str; 2] = ["first", "second"];

/// What a message calls one of so many engines.
pub fn engine_title(engine: usize, count: usize) -> String {
    if count == 2 { format!("the {} engine", ORDINALS[engine]) } else { format!("engine {}", engine + 1) }
}
