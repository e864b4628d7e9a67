//! Whether a position makes a puzzle. Every search has a limit on its nodes, so the answer is repeatable.

use std::slice;

use fastrand::Rng;

use super::puzzle::Puzzle;
use crate::engine::Engine;
use crate::progressive_chess::MateFinder;
use crate::proofs::book::{finishing_turn, list_turns};
use crate::proofs::checker::{Claim, GIVEAWAY_PROOFS};
use crate::rules::{Game, Turn};
use crate::search::{EngineError, Limits, Options, Verdict};
use crate::variant::Variant;

/// With more, the win has moves to spare, or is there for anyone to see.
const MOST_SOLUTIONS: usize = 6;
/// For the first mate. Most positions have none.
const FIRST_MATE_NODES: u64 = 50_000;
/// For the list of all mates. A position that needs more is passed over.
const MATE_NODES: u64 = 1_000_000;
/// The same for the list of all turns in Progressive Giveaway.
const LISTING_MOVES: u64 = 200_000;
/// A win that takes two turns is asked for only with so many first turns at most, and up to this series.
const MOST_FIRST_TURNS: usize = 300;
const LAST_SERIES_OF_TWO_TURNS: u16 = 5;
const PROVING_NODES: u64 = 100_000;
/// For each of the many turns that are tried to see whether they win too.
const TRYING_NODES: u64 = 10_000;
/// Of so many random turns, at most one may win. Else a solver would be right by chance.
const GUESSES: usize = 16;

pub struct PuzzleFinder {
    engine: Engine,
    mates: MateFinder,
}

fn limits(nodes: u64, depth: Option<u32>) -> Limits {
    Limits { nodes: Some(nodes), depth, ..Limits::default() }
}

impl PuzzleFinder {
    pub fn new(variant: &'static Variant, options: &Options) -> Result<PuzzleFinder, EngineError> {
        Ok(PuzzleFinder { engine: Engine::new(variant, options.clone())?, mates: MateFinder::new(options.clone())? })
    }

    /// The puzzle where a game stands, if there is one.
    pub fn find(&mut self, game: &Game, rng: &mut Rng) -> Option<Puzzle> {
        if game.is_progressive_chess() {
            self.mate(game)
        } else {
            self.giveaway(game).filter(|_| !self.is_won_by_chance(game, rng))
        }
    }

    fn mate(&self, game: &Game) -> Option<Puzzle> {
        self.mates.find(game, &limits(FIRST_MATE_NODES, None))?.turns.first()?;
        let mut mates = self.mates.find_all(game, &limits(MATE_NODES, None))?;
        let solutions = mates.turns.len();
        let is_fit = mates.is_complete && (1..=MOST_SOLUTIONS).contains(&solutions) && mates.turns[0].len() > 2;
        is_fit.then(|| Puzzle { game: game.clone(), line: vec![mates.turns.swap_remove(0)], within: 1, solutions })
    }

    fn giveaway(&mut self, game: &Game) -> Option<Puzzle> {
        let (turns, true) = list_turns(game.rules(), game.position(), |made| made <= LISTING_MOVES) else {
            return None;
        };
        let turns: Vec<Turn> = turns.into_iter().map(|(turn, _)| turn).collect();
        let claim = Claim::wins(game.side());
        let finishes = |turn: &&Turn| {
            finishing_turn(GIVEAWAY_PROOFS, claim, game.position(), &[], slice::from_ref(turn)).is_some()
        };
        let mut wins: Vec<&Turn> = turns.iter().filter(finishes).take(MOST_SOLUTIONS + 1).collect();
        let mut depth = 2;
        self.engine.forget();
        if wins.is_empty() && turns.len() <= MOST_FIRST_TURNS && game.position().series() <= LAST_SERIES_OF_TWO_TURNS {
            depth = 4;
            let verdict = self.engine.solve(game, &limits(PROVING_NODES, Some(depth))).verdict;
            let Verdict::Win(..=4) = verdict else { return None };
            let wins_in_time = |turn: &&Turn| matches!(self.try_turn(game, turn, Some(depth - 1)), Verdict::Win(..=4));
            wins = turns.iter().filter(wins_in_time).take(MOST_SOLUTIONS + 1).collect();
        }
        let solutions = Some(wins.len()).filter(|count| (1..=MOST_SOLUTIONS).contains(count))?;
        let mut report = self.engine.rate(game, wins[0], &limits(PROVING_NODES, Some(depth))).ok()?;
        let line = report.lines.swap_remove(0).turns;
        let mut end = game.clone();
        line.iter().for_each(|turn| end.push_all(turn));
        let Verdict::Win(within) = report.verdict else { return None };
        (within <= depth && end.outcome().is_some()).then(|| Puzzle { game: game.clone(), line, within, solutions })
    }

    /// What a short search proves of a turn.
    fn try_turn(&mut self, game: &Game, turn: &Turn, depth: Option<u32>) -> Verdict {
        let mut after = game.clone();
        after.push_all(turn);
        self.engine.solve(&after, &limits(TRYING_NODES, depth)).verdict.of_turn(after.side() == game.side())
    }

    fn is_won_by_chance(&mut self, game: &Game, rng: &mut Rng) -> bool {
        let wins = |_: &usize| matches!(self.try_turn(game, &random_turn(game, rng), None), Verdict::Win(_));
        (0..GUESSES).filter(wins).nth(1).is_some()
    }
}

/// Each move is drawn evenly from the legal ones.
pub fn random_turn(game: &Game, rng: &mut Rng) -> Turn {
    let mut after = game.clone();
    let mut moves = Vec::new();
    while let Some(mv) = rng.choice(after.legal_moves()).filter(|_| after.side() == game.side()) {
        after.push(mv);
        moves.push(mv);
    }
    Turn::from(&moves[..])
}
