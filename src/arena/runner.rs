//! A whole match: which games are due, the threads that play them side by side, and when it is over.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Mutex, mpsc};
use std::{mem, thread};

use super::error::{MatchError, OpeningError};
use super::game_runner::{GameRunner, ScheduledGame};
use super::halt::Halt;
use super::match_file::MatchFile;
use super::plan::{FinishedGame, Match, ORDINALS, Pairing};
use super::ratings::{self, Rating};
use super::standings::Standings;
use crate::rules::Game;
use crate::search::Stop;

/// Where a match stands.
#[derive(Debug)]
#[non_exhaustive]
pub struct MatchProgress {
    /// One for each engine, all different.
    pub names: Vec<String>,
    /// The score of each pairing.
    pub standings: BTreeMap<Pairing, Standings>,
}

impl MatchProgress {
    fn add(&mut self, game: &FinishedGame) {
        self.standings.entry(game.pairing).or_default().add(game);
    }

    /// The likeliest rating of each engine, with a mean of 0. Nothing until the games link them all.
    pub fn ratings(&self) -> Option<Vec<Rating>> {
        ratings::fit(self.names.len(), &self.standings)
    }

    /// The score of the first two engines against each other.
    pub fn duel(&self) -> &Standings {
        &self.standings[&[0, 1]]
    }
}

impl Match {
    /// Plays the games that are not among the `earlier` ones, and calls `on_game` as each ends.
    ///
    /// Each is added to the `record` first. `stop` abandons the games under way. No engine outlives the call.
    pub fn play(
        &self,
        mut record: Option<MatchFile>,
        earlier: &[FinishedGame],
        stop: &Stop,
        mut on_game: impl FnMut(&FinishedGame, &MatchProgress),
    ) -> Result<MatchProgress, MatchError> {
        self.check()?;
        let halt = &Halt::or_when(stop.clone());
        let mut first_runner = GameRunner::new(self, halt);
        let standings = self.pairings().into_iter().map(|pairing| (pairing, Standings::default())).collect();
        let mut progress = MatchProgress { names: self.engine_names(&mut first_runner)?, standings };
        earlier.iter().for_each(|entry| progress.add(entry));
        let is_decided =
            |progress: &MatchProgress| self.sprt.is_some_and(|sprt| sprt.accepted(progress.duel().pairs).is_some());
        if is_decided(&progress) || halt.is_requested() {
            return Ok(progress);
        }
        let mut schedule = self.schedule(earlier, halt);
        let first = schedule.next().transpose()?;
        record.as_mut().map(MatchFile::prepare).transpose()?;
        let schedule = Mutex::new(first.map(Ok).into_iter().chain(schedule));
        let next_game = || schedule.lock().ok()?.next();

        thread::scope(|scope| {
            let (finished, games) = mpsc::channel();
            let run = || {
                for mut runner in [first_runner].into_iter().chain((1..self.jobs).map(|_| GameRunner::new(self, halt)))
                {
                    let finished = finished.clone();
                    thread::Builder::new().spawn_scoped(scope, move || {
                        while let Some(game) = next_game().and_then(|due| due.map(|due| runner.play(due)).transpose())
                            && finished.send(game).is_ok()
                        {}
                    })?;
                }
                drop(finished);
                // A bad opening ends the schedule, but the games under way are finished and kept.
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
    fn engine_names(&self, runner: &mut GameRunner) -> Result<Vec<String>, MatchError> {
        let count = self.engines.len();
        let name = |engine| {
            runner.engine_name(engine).map_err(|failure| MatchError::Engine {
                which: self.engine_title(engine),
                program: self.engines[engine].program().into(),
                reason: failure.to_string(),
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
    /// short is fair. It ends after an error.
    fn schedule(
        &self,
        earlier: &[FinishedGame],
        halt: &Halt,
    ) -> impl Iterator<Item = Result<ScheduledGame, OpeningError>> {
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
            let schedule = |opening: Game| {
                due.into_iter()
                    .map(|(pairing, game)| ScheduledGame { pairing, game, opening: opening.clone() })
                    .collect()
            };
            Ok(opening.map(schedule))
        };
        let rounds = (0..self.games.div_ceil(2)).map(of_pair).map_while(Result::transpose);
        let rounds =
            rounds.scan(false, |has_failed, round| (!mem::replace(has_failed, round.is_err())).then_some(round));
        rounds.flat_map(|round| match round {
            Ok(schedule) => schedule.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }
}
