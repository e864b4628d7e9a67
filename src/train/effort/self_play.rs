//! Games that wander through the kind of position that a proof search meets, and measure each.

use std::sync::atomic::AtomicU16;

use fastrand::Rng;

use super::Sample;
use crate::board::{Color, Move};
use crate::proof::Claim;
use crate::rules::{Antichess, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::search::Stop;
use crate::search::meter::{Budget, Meter};
use crate::search::proof::{Goal, Prover, Tables, Value};
use crate::search::scout::Tools;

const LAST_SERIES: u16 = 14;
const MEMORY: usize = 16 << 20;

/// Plays one game from `start`, with about `nodes` for each measurement.
pub fn play_game(start: &Position, nodes: u64, seed: u64) -> Vec<Sample> {
    let mut game = SelfPlay { rng: Rng::with_seed(seed), nodes, samples: Vec::new() };
    let mut position = *start;
    // The first series are beyond any measurement, so they are only played.
    let first_measured = game.rng.u16(3..=4);
    while position.series() <= LAST_SERIES && RULES.outcome(&position).is_none() {
        let turn = if position.series() < first_measured { game.open(&position) } else { game.turn(&position) };
        position = RULES.play_all(&position, &turn);
    }
    game.samples
}

struct SelfPlay {
    rng: Rng,
    nodes: u64,
    samples: Vec<Sample>,
}

impl SelfPlay {
    /// A turn that does not lose to a short search, if a few tries find one.
    fn open(&mut self, position: &Position) -> Turn {
        let mut turn = Turn::default();
        for _ in 0..self.rng.usize(1..12) {
            turn = self.random_moves(position, |_| true);
            let next = RULES.play_all(position, &turn);
            if RULES.outcome(&next).is_some() || !self.search(&next, next.side(), self.nodes / 8).0 {
                break;
            }
        }
        turn
    }

    /// Measures both sides' efforts, and returns an attacking, a defending or a random turn.
    fn turn(&mut self, position: &Position) -> Turn {
        let (won, attacks) = self.measure(position, Turn::default(), true);
        // The waiter's effort is asked for where the mover's forced captures end.
        let captures = self.random_moves(position, Antichess::must_capture);
        let free = RULES.play_all(position, &captures);
        if free.side() == position.side() && RULES.outcome(&free).is_none() {
            if won && captures.is_empty() {
                self.samples.push(Sample {
                    start: *position,
                    moves: captures,
                    for_mover: false,
                    nodes: 100 * self.nodes,
                    proven: false,
                });
            } else {
                self.measure(position, captures, false);
            }
        }
        let turns = match self.rng.u8(..8) {
            0 => Vec::new(),
            1..=3 => self.search(position, !position.side(), self.nodes / 16).2,
            _ if won && self.rng.bool() => self.search(position, position.side(), 1).2,
            _ => attacks,
        };
        self.rng.choice(turns).unwrap_or_else(|| self.random_moves(position, |_| true))
    }

    /// Adds a sample. Returns whether the win was proven, and the best turns found.
    fn measure(&mut self, start: &Position, moves: Turn, for_mover: bool) -> (bool, Vec<Turn>) {
        let position = RULES.play_all(start, &moves);
        // A few long measurements tell the hard from the hopeless.
        let most_nodes = self.nodes * [1, 1, 1, 1, 1, 1, 2, 8][self.rng.usize(..8)] / if for_mover { 1 } else { 2 };
        let (proven, nodes, turns) =
            self.search(&position, if for_mover { position.side() } else { !position.side() }, most_nodes);
        self.samples.push(Sample { start: *start, moves, for_mover, nodes, proven });
        (proven, turns)
    }

    /// Whether the attacker's win was proven, a bound on its effort, and the turns that look best for the mover.
    fn search(&mut self, position: &Position, attacker: Color, most_nodes: u64) -> (bool, u64, Vec<Turn>) {
        let (tables, deepest) = (Tables::new(MEMORY), AtomicU16::new(0));
        let budget = Budget::new(Stop::default(), None, most_nodes.max(1500));
        let mut prover = Prover::new(&tables, Meter::new(&budget), Tools::new(MEMORY, self.rng.u64(..)), &deepest);
        let goal = Goal::unlimited(Claim::wins(attacker));
        let value = prover.work(position, goal, most_nodes);
        let turns = match tables.proof(position) {
            Some((_, proof)) => vec![proof.turn],
            None => tables.leaders(position, goal, 4).into_iter().map(|branch| branch.turn).collect(),
        };
        match value {
            Value::Won(_) => (true, prover.meter.nodes(), turns),
            _ if value.is_closed() => (false, 100 * most_nodes, turns),
            _ => (false, prover.meter.nodes(), turns),
        }
    }

    /// Random moves, for as long as the series lasts and `goes_on` holds.
    fn random_moves(&mut self, start: &Position, goes_on: impl Fn(&Position) -> bool) -> Turn {
        let (mut position, mut moves) = (*start, Vec::<Move>::new());
        while position.side() == start.side()
            && goes_on(&position)
            && let Some(mv) = self.rng.choice(RULES.legal_moves(&position))
        {
            moves.push(mv);
            position = RULES.play(&position, mv);
        }
        moves[..].into()
    }
}
