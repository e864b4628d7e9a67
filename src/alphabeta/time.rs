//! Deciding after each iteration whether another is worth its time.

use std::time::Duration;

use super::root::RootMove;
use super::tuning::Tuning;
use crate::board::Move;

/// How settled the search is.
#[derive(Default)]
pub struct Stability {
    best: Option<Move>,
    /// One when the best move has just changed. Each iteration that keeps it takes off a third.
    doubt: f64,
    /// The scores of the iterations so far, each counting less than the next.
    mean_score: Option<f64>,
}

impl Stability {
    /// Takes in an iteration, and returns the time after which no other is begun. A move that has had nearly all the
    /// `nodes` is obvious. One that is new, or whose score has fallen, gets more time.
    pub fn enough(&mut self, best: &RootMove, nodes: u64, usual: Duration, tuning: &Tuning) -> f64 {
        let hundredths = |value: i32| f64::from(value) / 100.0;
        self.doubt = if self.best.replace(best.mv()) == Some(best.mv()) { self.doubt * 2.0 / 3.0 } else { 1.0 };
        let score = hundredths(best.score);
        let fall = self.mean_score.map_or(0.0, |mean| mean - score);
        self.mean_score = Some(score + fall * 0.7);
        let share = best.nodes as f64 / nodes.max(1) as f64;
        usual.as_secs_f64()
            * (hundredths(tuning.time) - hundredths(tuning.time_if_obvious) * share)
            * (0.8 + hundredths(tuning.time_if_unstable) * self.doubt)
            * (1.0 + hundredths(tuning.time_if_falling) * fall.clamp(-0.15, 0.6))
    }
}
