//! The moves that a beam may try next, in the order in which the policy expects them.

use std::cmp::Reverse;

use fastrand::Rng;

use crate::board::{Move, MoveList};
use crate::progressive_chess::beam::Beam;
use crate::progressive_chess::eval::policy::{Policy, surprises};
use crate::progressive_chess::eval::{Intent, SeriesNetwork};
use crate::rules::{ProgressiveChess, Rules};
use crate::search::Meter;

/// What a series loses for each bit of surprise, in hundredths of a pawn.
pub const COST_A_BIT: f32 = 30.0;
/// The nodes that it takes to guess the moves of a position, and one more for so many of them.
const NODES_TO_GUESS: u64 = 3;
const MOVES_A_NODE: u64 = 4;
/// The most bits that chance adds to a move.
const MOST_BLUR: f32 = 16.0;

pub struct Guess {
    cost: i32,
    /// That of all the moves up to here, in bits.
    pub surprise: f32,
    /// The place in the front of the position that it is made in.
    pub parent: u32,
    pub mv: Move,
}

pub struct Guesses<'a> {
    rules: ProgressiveChess,
    network: &'a SeriesNetwork,
    policy: Policy,
    blur: f32,
    rng: Rng,
    waiting: Vec<Guess>,
    is_complete: bool,
}

impl<'a> Guesses<'a> {
    /// Chance adds up to `blur` bits to the surprise of each move.
    pub fn new(
        rules: ProgressiveChess,
        network: &'a SeriesNetwork,
        intent: Intent,
        blur: f32,
        seed: u64,
    ) -> Guesses<'a> {
        let blur = blur.min(MOST_BLUR);
        let mut policy = Policy::default();
        policy.begin(intent);
        Guesses { rules, network, policy, blur, rng: Rng::with_seed(seed), waiting: Vec::new(), is_complete: true }
    }

    /// Adds the moves of position number `parent` of the front, which has come at this `cost` and with this surprise
    /// `so_far`. Returns false if it has none.
    pub fn add(&mut self, beam: &Beam, parent: usize, cost: i32, so_far: f32, meter: &mut Meter) -> bool {
        let Guesses { rules, network, .. } = *self;
        let position = &beam.front()[parent];
        let mut moves = MoveList::new();
        rules.add_moves(position, &mut moves);
        let last = beam.link(parent).map(|link| link.mv);
        let mut surprises = surprises(&mut self.policy, network, position, rules.0.0, last, &moves);
        if self.blur > 0.0 {
            surprises.iter_mut().for_each(|surprise| *surprise += self.blur * self.rng.f32());
        }
        self.waiting.extend(moves.iter().zip(&surprises).map(|(&mv, surprise)| Guess {
            cost: cost + (COST_A_BIT * surprise) as i32,
            surprise: so_far + surprise,
            parent: parent as u32,
            mv,
        }));
        meter.count(NODES_TO_GUESS + moves.len() as u64 / MOVES_A_NODE);
        !moves.is_empty()
    }

    /// Drops all but so many, and puts those in order.
    pub fn keep_best(&mut self, count: usize) {
        if self.waiting.len() > count {
            self.is_complete = false;
            self.waiting.select_nth_unstable_by_key(count, |guess| guess.cost);
            self.waiting.truncate(count);
        }
        self.waiting.sort_unstable_by_key(|guess| Reverse(guess.cost));
    }

    /// Whether none has been dropped.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

/// Takes out the best of those that were kept.
impl Iterator for Guesses<'_> {
    type Item = Guess;

    fn next(&mut self) -> Option<Guess> {
        self.waiting.pop()
    }
}
