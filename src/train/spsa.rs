//! Tuning the alpha-beta search by SPSA: two players whose parameters are all a step off, each at random and in
//! opposite ways, play a pair of games, and the parameters move a little towards the winner's.
//!
//! Its file has a line for each batch of pairs: the pairs so far, the values after them, and the variant. The
//! lines of version 1 lack the variant.

use std::path::Path;
use std::time::Duration;

use fastrand::Rng;
use rayon::prelude::*;

use super::quick_games::{play, random_opening};
use super::trainer::on_one_thread;
use super::training_log::{TrainingLog, seed_of_entry};
use crate::alphabeta::{AntichessSearcher, ChessSearcher, Tuning};
use crate::board::Color;
use crate::files::FileError;
use crate::rules::{Antichess, Game};
use crate::search::{Clock, Limits, Options, Purpose, Searcher, Task};
use crate::variant::Variant;

const HEADERS: &[&str] = &["slavina spsa 2", "slavina spsa 1"];
const PAIRS_A_THREAD: u32 = 4;
const MEMORY: usize = 4 << 20;
/// If no parameter mattered, each would end about so many steps from where it began.
const WANDERING: f64 = 0.6;
/// No value is further than so many steps from where it began, after the first batch.
const FIRST_BATCH_STEPS: f64 = 4.0;
/// The `loss_a_ply` and the `reduction` that the logs of version 1 began with, for chess and for antichess.
const FIRST_ORIGINS: [(i32, i32); 2] = [(52, 1164), (26, 200)];
/// An opening is drawn again if a search of so many nodes scores it beyond this, but only so often.
const BALANCE_NODES: u64 = 2000;
const BALANCE_SCORE: i32 = 150;
const BALANCE_TRIES: usize = 20;

type NewSearcher = fn(Tuning) -> Box<dyn Searcher>;

pub struct Spsa {
    start: Game,
    /// The values that the game is played with now.
    tuning: Tuning,
    searcher: NewSearcher,
    /// Each player's time for a game. Each move adds a hundredth of it.
    time: Duration,
    seed: u64,
}

impl Spsa {
    /// Nothing unless the game is chess, Guschess or antichess.
    pub fn new(start: &Game, time: Duration, seed: u64) -> Option<Spsa> {
        let (tuning, searcher): (_, NewSearcher) = match start.variant().name() {
            "chess" | "guschess" => (Tuning::chess(), |it| Box::new(ChessSearcher::with_tuning(MEMORY, it))),
            "antichess" => (Tuning::antichess(), |it| Box::new(AntichessSearcher::with_tuning(Antichess, MEMORY, it))),
            _ => return None,
        };
        Some(Spsa { start: start.clone(), tuning, searcher, time, seed })
    }

    /// Plays on the current rayon pool until the file has so many `pairs`, and tells `progress` how many it has. With
    /// `force`, a foreign file is replaced.
    pub fn run(&self, path: &Path, pairs: u32, force: bool, progress: impl Fn(u32)) -> Result<Tuning, FileError> {
        let (mut journal, earlier) = TrainingLog::resume(path, HEADERS, force, |log| self.last_entry(log))?;
        let mut done = 0;
        let mut values = fractions(self.tuning);
        if let Some(entry) = earlier.flatten() {
            done = entry.pairs;
            values = entry.values;
        }
        if done < pairs {
            journal.relabel(HEADERS[0])?;
        }
        while done < pairs {
            progress(done);
            let batch = done..pairs.min(done.saturating_add(PAIRS_A_THREAD * rayon::current_num_threads() as u32));
            done = batch.end;
            let seed = |pair| seed_of_entry(self.seed, u64::from(pair));
            let play_pair = |[first, second]: [Tuning; 2], rng: &mut Rng| {
                on_one_thread(|| {
                    let opening = self.balanced_opening(rng);
                    self.lead_of_white(&opening, [first, second]) - self.lead_of_white(&opening, [second, first])
                })
            };
            improve(&mut values, batch.map(seed).collect(), WANDERING / f64::from(pairs).sqrt(), play_pair);
            let line: String = values.iter().map(|value| format!(" {value:.3}")).collect();
            journal.add(&format!("{done}{line} {}\n", self.start.variant().name()))?;
        }
        Ok(tuning(values.into_iter()))
    }

    /// Where a log stands, or why it is not of this variant.
    fn last_entry(&self, log: &TrainingLog) -> Result<Option<LogEntry>, String> {
        let Some(line) = log.lines().last() else { return Ok(None) };
        let last = LogEntry::read(line).ok_or("its last line is not of these parameters")?;
        let other = match last.variant {
            Some(variant) => (variant != self.start.variant()).then(|| variant.name()),
            None => log.lines().next().and_then(LogEntry::read).and_then(|first| self.other_origin(&first)),
        };
        match other {
            Some(other) => Err(format!("it tunes {other}, not {}", self.start.variant().name())),
            None => Ok(Some(last)),
        }
    }

    /// A log of version 1 names no variant, but its `first` values show if it began with those of other games.
    fn other_origin(&self, first: &LogEntry) -> Option<&'static str> {
        let values = tuning(first.values.iter().copied());
        let [chess, antichess] = FIRST_ORIGINS.map(|(loss_a_ply, reduction)| {
            first.steps_from(Tuning { loss_a_ply, reduction, ..values }).min(FIRST_BATCH_STEPS)
        });
        match self.start.variant().name() {
            "antichess" => (chess < antichess).then_some("chess or guschess"),
            _ => (antichess < chess).then_some("antichess"),
        }
    }

    fn balanced_opening(&self, rng: &mut Rng) -> Game {
        let mut searcher = (self.searcher)(self.tuning);
        let is_balanced = |game: &Game| {
            searcher.search(&Task::analysis(game.clone(), BALANCE_NODES, 0), &mut |_| {}).score().abs() <= BALANCE_SCORE
        };
        let openings = std::iter::repeat_with(|| random_opening(&self.start, rng));
        openings.take(BALANCE_TRIES).find(is_balanced).unwrap_or_else(|| self.start.clone())
    }

    /// 1 if White wins, and -1 if Black does. Nobody loses on time, but a clock that has run out buys no search.
    fn lead_of_white(&self, opening: &Game, tunings: [Tuning; 2]) -> f64 {
        let clock = Clock { remaining: self.time, increment: self.time / 100, turns_to_go: None };
        let mut players = tunings.map(|tuning| ((self.searcher)(tuning), clock));
        let winner = play(&mut opening.clone(), |game| {
            let (searcher, clock) = &mut players[game.side() as usize];
            let limits = Limits { clock: Some(*clock), ..Limits::default() };
            let report = searcher.search(&Task::new(game, Purpose::Play, limits, &Options::default()), &mut |_| {});
            clock.remaining = clock.remaining.saturating_sub(report.time).saturating_add(clock.increment);
            report
        });
        winner.map_or(0.0, |winner| if winner == Color::White { 1.0 } else { -1.0 })
    }
}

/// Tries random steps for each seed, and takes them by `rate` times the `lead` that they have over their opposites.
fn improve(values: &mut [f64], seeds: Vec<u64>, rate: f64, lead: impl Fn([Tuning; 2], &mut Rng) -> f64 + Sync) {
    let try_steps = |seed| {
        let mut rng = Rng::with_seed(seed);
        let signed = |&(_, step): &(_, i32)| f64::from(if rng.bool() { step } else { -step });
        let steps: Vec<f64> = Tuning::PARAMETERS.iter().map(signed).collect();
        let players = [1.0, -1.0].map(|sign| tuning(values.iter().zip(&steps).map(|(it, step)| it + sign * step)));
        (lead(players, &mut rng), steps)
    };
    for (lead, steps) in seeds.into_par_iter().with_max_len(1).map(try_steps).collect::<Vec<_>>() {
        values.iter_mut().zip(steps).for_each(|(value, step)| *value = (*value + rate * lead * step).max(0.0));
    }
}

fn tuning(values: impl Iterator<Item = f64>) -> Tuning {
    Tuning::with_values(values.map(|value| value.round().max(0.0) as i32)).expect("there is one for each parameter")
}

fn fractions(tuning: Tuning) -> Vec<f64> {
    tuning.values().into_iter().map(f64::from).collect()
}

/// A line of the log.
struct LogEntry {
    pairs: u32,
    values: Vec<f64>,
    variant: Option<&'static Variant>,
}

impl LogEntry {
    fn read(line: &str) -> Option<LogEntry> {
        let mut words: Vec<&str> = line.split(' ').collect();
        let variant = Variant::named(words.last()?);
        words.pop_if(|_| variant.is_some());
        let (pairs, values) = words.split_first().filter(|(_, values)| values.len() == Tuning::PARAMETERS.len())?;
        let read = |word: &&str| word.parse().ok().filter(|value| (0.0..=f64::from(i16::MAX)).contains(value));
        Some(LogEntry { pairs: pairs.parse().ok()?, values: values.iter().map(read).collect::<Option<_>>()?, variant })
    }

    /// The most steps by which one of its values differs from these.
    fn steps_from(&self, tuning: Tuning) -> f64 {
        let differences = self.values.iter().zip(fractions(tuning)).map(|(ours, theirs)| (ours - theirs).abs());
        differences.zip(Tuning::PARAMETERS).map(|(gap, &(_, step))| gap / f64::from(step)).fold(0.0, f64::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_go_to_where_the_games_are_won() {
        let mut values = fractions(Tuning::chess());
        let error = |tuning: Tuning| (tuning.loss_a_ply - 200).abs() + (tuning.noisy_loss - 20).abs();
        for batch in 0..250 {
            let lead = |[first, second]: [Tuning; 2], _: &mut Rng| f64::from((error(second) - error(first)).signum());
            improve(&mut values, (8 * batch..8 * batch + 8).collect(), 0.05, lead);
        }
        assert!(error(tuning(values.iter().copied())) < 10, "{values:?}");
    }
}
