//! Games that wander through the kind of position that a proof-number search meets. Every position that their
//! searches work on is a sample.

use std::cmp::Reverse;
use std::sync::atomic::AtomicU16;

use fastrand::Rng;

use super::sample::Sample;
use crate::progressive_giveaway::eval::{Status, proof_costs};
use crate::progressive_giveaway::prover::{Goal, Prover, Tables, Visit};
use crate::progressive_giveaway::sampler::Tools;
use crate::proofs::book::{Book, TurnValues, USUAL_MOVES};
use crate::proofs::checker::{Aim, Claim, GIVEAWAY_PROOFS};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::search::{Budget, Meter, Stop};

/// Half the games follow the book's best line, and end it with one of so many third turns that hold out longest.
const BOOK_SERIES: u16 = 3;
const THIRD_TURNS: usize = 48;
/// The others begin with so many series of random turns.
const RANDOM_SERIES: u16 = 2;
const LAST_SERIES: u16 = 12;
const MEMORY: usize = 64 << 20;
/// Most positions are easy and much alike. Of those that look easier than this, a part in proportion is kept.
const ALWAYS_KEPT: f32 = 30_000.0;
const LEAST_KEPT: f32 = 0.03;

/// The positions at which the games that follow the book leave it. There is at least one.
pub fn book_openings(start: &Position) -> Vec<Position> {
    let book = Book::new(GIVEAWAY_PROOFS, true, Vec::new());
    let mut openings = vec![*start];
    while let [position] = openings[..]
        && position.series() <= BOOK_SERIES
        && RULES.outcome(&position).is_none()
    {
        let TurnValues { open, mut lost } = book.turn_values(&position, USUAL_MOVES).unwrap_or_default();
        if open.is_empty() && lost.is_empty() {
            break;
        }
        lost.sort_by_key(|lost| Reverse(lost.length));
        let wanted = if position.series() == BOOK_SERIES { THIRD_TURNS } else { 1 };
        openings = open.iter().chain(&lost).take(wanted).map(|best| RULES.play_all(&position, &best.turn)).collect();
    }
    openings
}

/// Plays one game from `start` or from one of its [`book_openings`], with about `nodes` for each search.
pub fn play_game(start: &Position, openings: &[Position], nodes: u64, seed: u64) -> Vec<Sample> {
    let tables = Tables::new(2 * MEMORY, Book::default(), None);
    let deepest = AtomicU16::new(0);
    let budget = Budget::new(Stop::default(), None, u64::MAX);
    let mut prover = Prover::new(&tables, Meter::new(&budget), Tools::new(MEMORY, seed), &deepest);
    prover.visits = Some(Default::default());
    let mut game = SelfPlay { rng: Rng::with_seed(!seed), nodes, prover };
    let mut position = if game.rng.bool() { openings[game.rng.usize(..openings.len())] } else { *start };
    while position.series() <= LAST_SERIES && RULES.outcome(&position).is_none() {
        let turn = match position.series() {
            ..=RANDOM_SERIES => game.toughest_of_a_few(&position),
            _ => game.turn(&position),
        };
        position = RULES.play_all(&position, &turn);
    }
    let visits = game.prover.visits.take().unwrap_or_default();
    visits.into_values().filter_map(|visit| game.sample(&visit)).collect()
}

struct SelfPlay<'a> {
    rng: Rng,
    nodes: u64,
    prover: Prover<'a>,
}

impl SelfPlay<'_> {
    /// The random turn after which the opponent's win looks hardest.
    fn toughest_of_a_few(&mut self, position: &Position) -> Turn {
        let proof_cost = |turn: &Turn| {
            let end = RULES.play_all(position, turn);
            if RULES.outcome(&end).is_some() { 0.0 } else { proof_costs(&end, &mut 0).mover }
        };
        let turns = (0..1 << self.rng.u8(2..8)).map(|_| self.prover.tools.sampler.random_turn(position));
        turns.max_by_key(|turn| proof_cost(turn).to_bits()).unwrap_or_default()
    }

    /// Searches for both sides' wins, and returns one of the best attacks or defences that are still open.
    fn turn(&mut self, position: &Position) -> Turn {
        let mut turns = Vec::new();
        let nodes = if position.series() <= BOOK_SERIES + 1 { self.nodes / 2 } else { self.nodes };
        for (side, nodes, count) in [(position.side(), nodes, 6), (!position.side(), nodes / 4, 3)] {
            let goal = Goal::unlimited(Claim::wins(side));
            self.prover.work(position, goal, nodes);
            turns.extend(self.prover.tables.leaders(position, goal, count).into_iter().map(|branch| branch.turn));
        }
        self.rng.choice(turns).unwrap_or_else(|| self.toughest_of_a_few(position))
    }

    /// Which are kept must not depend on how they turned out.
    fn sample(&mut self, &Visit { position, claim, guess, work, status }: &Visit) -> Option<Sample> {
        let is_kept = claim.aim == Aim::Win && self.rng.f32() < (guess / ALWAYS_KEPT).max(LEAST_KEPT);
        if !is_kept {
            return None;
        }
        let rest = match self.prover.tables.status(&position, claim).unwrap_or(status) {
            Status::Proven(_) => 0.0,
            Status::Open(proof_cost) => proof_cost,
            Status::BeyondHorizon | Status::Disproven => f32::INFINITY,
        };
        let for_mover = claim.side == position.side();
        Some(Sample { start: position, moves: Turn::default(), for_mover, nodes: work, rest })
    }
}
