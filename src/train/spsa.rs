//! Tuning the alpha-beta search by SPSA: two players whose parameters are all a step off, each at random and in
//! opposite ways, play a pair of games, and the parameters move a little towards the winner's.
//!
//! Its file has a line for each batch of pairs: the pairs so far, and the values after them.

use std::path::Path;
use std::time::Duration;

use fastrand::Rng;
use rayon::prelude::*;

use super::quick_games::{play, random_opening};
use super::trainer::on_one_thread;
use super::training_log::TrainingLog;
use crate::alphabeta::{AntichessSearcher, ChessSearcher, Tuning};
use crate::board::{Color, mix};
use crate::files::FileError;
use crate::rules::{Antichess, Game};
use crate::search::{Clock, Limits, Options, Purpose, Searcher, Task};

const HEADER: &str = "slavina spsa 1";
const PAIRS_A_THREAD: u32 = 4;
const MEMORY: usize = 4 << 20;
/// If no parameter mattered, each would end about so many steps from where it began.
const WANDERING: f64 = 0.6;
/// An opening is drawn again if a search of so many nodes scores it beyond this, but only so often.
const BALANCE: (u64, i32, usize) = (2000, 150, 20);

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
    pub fn new(start: Game, time: Duration, seed: u64) -> Option<Spsa> {
        let (tuning, searcher): (_, NewSearcher) = match start.variant().name() {
            "chess" | "guschess" => (Tuning::chess(), |it| Box::new(ChessSearcher::with_tuning(MEMORY, it))),
            "antichess" => (Tuning::antichess(), |it| Box::new(AntichessSearcher::with_tuning(Antichess, MEMORY, it))),
            _ => return None,
        };
        Some(Spsa { start, tuning, searcher, time, seed })
    }

    /// Plays on the current rayon pool until the file has so many `pairs`, and tells `progress` how many it has. With
    /// `force`, a foreign file is replaced.
    pub fn run(&self, path: &Path, pairs: u32, force: bool, progress: impl Fn(u32)) -> Result<Tuning, FileError> {
        let last = |log: &TrainingLog| {
            let read = |line| read_state(line).ok_or("its last line is not of these parameters".into());
            log.lines().last().map(read).transpose()
        };
        let (mut journal, earlier) = TrainingLog::resume(path, &[HEADER], force, last)?;
        let fresh = || (0, self.tuning.values().into_iter().map(f64::from).collect());
        let (mut done, mut values) = earlier.flatten().unwrap_or_else(fresh);
        while done < pairs {
            progress(done);
            let batch = done..pairs.min(done.saturating_add(PAIRS_A_THREAD * rayon::current_num_threads() as u32));
            done = batch.end;
            let seed = |pair| mix(self.seed ^ 0xcbbb_9d5d_c105_9ed8, u64::from(pair) ^ 0x629a_292a_367c_d507);
            let play_pair = |[first, second]: [Tuning; 2], rng: &mut Rng| {
                on_one_thread(|| {
                    let opening = self.balanced_opening(rng);
                    self.lead_of_white(&opening, [first, second]) - self.lead_of_white(&opening, [second, first])
                })
            };
            improve(&mut values, batch.map(seed).collect(), WANDERING / f64::from(pairs).sqrt(), play_pair);
            let line: String = values.iter().map(|value| format!(" {value:.3}")).collect();
            journal.add(&format!("{done}{line}\n"))?;
        }
        Ok(tuning(values.into_iter()))
    }

    fn balanced_opening(&self, rng: &mut Rng) -> Game {
        let mut searcher = (self.searcher)(self.tuning);
        let is_balanced = |game: &Game| {
            searcher.search(&Task::analysis(game.clone(), BALANCE.0, 0), &mut |_| {}).score().abs() <= BALANCE.1
        };
        let openings = std::iter::repeat_with(|| random_opening(&self.start, rng));
        openings.take(BALANCE.2).find(is_balanced).unwrap_or_else(|| self.start.clone())
    }

    /// 1 if White wins, and -1 if Black does. Nobody loses on time, but a clock that has run out buys no search.
    fn lead_of_white(&self, opening: &Game, tunings: [Tuning; 2]) -> f64 {
        let clock = Clock { remaining: self.time, increment: self.time / 100, turns_to_go: None };
        let mut players = tunings.map(|tuning| ((self.searcher)(tuning), clock));
        let (_, winner) = play(&mut opening.clone(), false, |game| {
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

fn read_state(line: &str) -> Option<(u32, Vec<f64>)> {
    let (done, values) = line.split_once(' ')?;
    let read = |word: &str| word.parse().ok().filter(|value| (0.0..=f64::from(i16::MAX)).contains(value));
    let values: Vec<f64> = values.split(' ').map(read).collect::<Option<_>>()?;
    (values.len() == Tuning::PARAMETERS.len()).then_some((done.parse().ok()?, values))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_go_to_where_the_games_are_won() {
        let mut values: Vec<f64> = Tuning::chess().values().into_iter().map(f64::from).collect();
        let error = |tuning: Tuning| (tuning.loss_a_ply - 200).abs() + (tuning.noisy_loss - 20).abs();
        for batch in 0..250 {
            let lead = |[first, second]: [Tuning; 2], _: &mut Rng| f64::from((error(second) - error(first)).signum());
            improve(&mut values, (8 * batch..8 * batch + 8).collect(), 0.05, lead);
        }
        assert!(error(tuning(values.iter().copied())) < 10, "{values:?}");
    }
}
