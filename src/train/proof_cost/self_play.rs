//! Games that wander through the kind of position that a proof-number search meets, and measure each.

use std::sync::atomic::AtomicU16;

use fastrand::Rng;

use super::sample::Sample;
use crate::board::{Color, Move};
use crate::progressive_giveaway::book::{Book, USUAL_MOVES};
use crate::progressive_giveaway::eval::{NEVER, proof_costs};
use crate::progressive_giveaway::proof::Claim;
use crate::progressive_giveaway::prover::{Goal, Prover, Status, Tables};
use crate::progressive_giveaway::sampler::Tools;
use crate::rules::{Antichess, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::search::{Budget, Meter, Stop};

const FIRST_MEASURED: u16 = 4;
const LAST_SERIES: u16 = 14;
const MEMORY: usize = 16 << 20;

/// Plays one game from `start`, with about `nodes` for each measurement.
pub fn play_game(start: &Position, nodes: u64, seed: u64) -> Vec<Sample> {
    let mut game = SelfPlay { rng: Rng::with_seed(seed), nodes, samples: Vec::new() };
    let mut position = *start;
    let has_book = game.rng.u8(..3) > 0;
    while position.series() <= LAST_SERIES && RULES.outcome(&position).is_none() {
        // The first series are beyond any measurement, so they are only played.
        let turn =
            if position.series() < FIRST_MEASURED { game.open(&position, has_book) } else { game.turn(&position) };
        position = RULES.play_all(&position, &turn);
    }
    game.samples
}

struct SelfPlay {
    rng: Rng,
    nodes: u64,
    samples: Vec<Sample>,
}

/// What came of one search.
struct Measurement {
    nodes: u64,
    rest: f32,
    /// The turns that look best for the mover, best first.
    turns: Vec<Turn>,
}

impl SelfPlay {
    /// A turn that the book does not refute, or a random one.
    fn open(&mut self, position: &Position, has_book: bool) -> Turn {
        let survey = (has_book && position.series() < 3)
            .then(|| Book::new(true, Vec::new()).survey(position, USUAL_MOVES))
            .flatten();
        let open = survey.and_then(|survey| self.rng.choice(survey.open));
        open.map_or_else(|| self.toughest_of_a_few(position), |open| open.turn)
    }

    /// The random turn after which the opponent's win looks hardest.
    fn toughest_of_a_few(&mut self, position: &Position) -> Turn {
        let proof_cost = |turn: &Turn| {
            let end = RULES.play_all(position, turn);
            if RULES.outcome(&end).is_some() { 0.0 } else { proof_costs(&end, &mut 0).mover }
        };
        let tries = 1 << self.rng.u8(..6);
        let turns = (0..tries).map(|_| self.random_moves(position, |_| true));
        turns.max_by_key(|turn| proof_cost(turn).to_bits()).unwrap_or_default()
    }

    /// Measures both sides' proof costs, and returns an attacking, a defending or a random turn.
    fn turn(&mut self, position: &Position) -> Turn {
        let attack = self.measure(position, Turn::default(), true);
        let is_won = attack.rest == 0.0;
        // The waiter's proof cost is asked for where the mover's forced captures end.
        let captures = self.random_moves(position, Antichess::must_capture);
        let free = RULES.play_all(position, &captures);
        let mut defences = Vec::new();
        if free.side() == position.side() && RULES.outcome(&free).is_none() {
            if is_won && captures.is_empty() {
                self.samples.push(Sample {
                    start: *position,
                    moves: captures,
                    for_mover: false,
                    nodes: 0,
                    rest: NEVER,
                });
            } else {
                let rests = self.measure(position, captures.clone(), false).turns;
                defences.extend(rests.iter().map(|rest| Turn::from(&[&captures[..], rest].concat()[..])));
            }
        }
        let turns = match self.rng.u8(..8) {
            0 => Vec::new(),
            1 | 2 => defences,
            _ if is_won && self.rng.u8(..3) > 0 => self.search(position, position.side(), 1).turns,
            _ => attack.turns,
        };
        self.rng.choice(turns).unwrap_or_else(|| self.toughest_of_a_few(position))
    }

    /// Adds a sample.
    fn measure(&mut self, start: &Position, moves: Turn, for_mover: bool) -> Measurement {
        let position = RULES.play_all(start, &moves);
        let (attacker, most_nodes) =
            if for_mover { (position.side(), self.nodes) } else { (!position.side(), self.nodes / 2) };
        let attempt = self.search(&position, attacker, most_nodes);
        self.samples.push(Sample { start: *start, moves, for_mover, nodes: attempt.nodes, rest: attempt.rest });
        attempt
    }

    fn search(&mut self, position: &Position, attacker: Color, most_nodes: u64) -> Measurement {
        let (tables, deepest) = (Tables::new(MEMORY, Book::default(), None), AtomicU16::new(0));
        let budget = Budget::new(Stop::default(), None, most_nodes.max(1500));
        let mut prover = Prover::new(&tables, Meter::new(&budget), Tools::new(MEMORY, self.rng.u64(..)), &deepest);
        let goal = Goal::unlimited(Claim::wins(attacker));
        let rest = match prover.work(position, goal, most_nodes) {
            Status::Won(_) => 0.0,
            Status::Open(proof_cost) => proof_cost,
        };
        let turns = match tables.proof(position) {
            Some((_, proof)) => vec![proof.turn],
            None => tables.leaders(position, goal, 4).into_iter().map(|branch| branch.turn).collect(),
        };
        Measurement { nodes: prover.meter.nodes(), rest, turns }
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
