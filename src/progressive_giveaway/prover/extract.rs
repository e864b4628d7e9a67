//! From what the tables know to a proof that can be saved.

use std::sync::atomic::AtomicU16;

use super::attack::win_at_once;
use super::goal::{Goal, Status};
use super::tables::Tables;
use super::thread::Prover;
use crate::board::Move;
use crate::files::Fault;
use crate::progressive_giveaway::proof::{self, Claim};
use crate::progressive_giveaway::sampler::Tools;
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::search::{Budget, Meter, Stop};

const NODES_A_STEP: u64 = 10_000;

/// Writes the proof of a value that the search has found. What the tables have lost since, it finds again, with
/// `memory` bytes for its walks.
pub fn record(tables: &Tables, game: &Game, value: proof::GameValue, memory: usize) -> Result<Vec<u8>, Fault> {
    let (budget, deepest) = (Budget::new(Stop::default(), None, u64::MAX), AtomicU16::new(0));
    let mut prover = Prover::new(tables, Meter::new(&budget), Tools::new(memory, 0), &deepest);
    proof::write(game, value, |claim, position, recent| {
        let is_last = tables.decided(position).is_some_and(|(_, length)| length.series == 1);
        let reused = recent.iter().find(|turn| prover.wins_at_once(position, claim, turn, if is_last { 1 } else { 2 }));
        reused.cloned().or_else(|| prover.find_turn(position, claim))
    })
}

impl Prover<'_> {
    /// Whether a turn from another position is legal here, and ends the game well within so many series.
    fn wins_at_once(&mut self, start: &Position, claim: Claim, turn: &Turn, series: u32) -> bool {
        let play = |position: Position, mv: Move| {
            let is_legal = position.ours().has(mv.from()) && RULES.legal_moves(&position).contains(&mv);
            (is_legal && position.side() == start.side()).then(|| RULES.play(&position, mv))
        };
        let end = turn.iter().copied().try_fold(*start, play);
        let end = end.filter(|end| end.side() != start.side() || RULES.outcome(end).is_some());
        end.and_then(|end| win_at_once(&mut self.forcing, claim, turn, &end, f32::MIN_POSITIVE, &mut 0).break_value())
            .is_some_and(|proof| proof.length.series <= series)
    }

    fn find_turn(&mut self, position: &Position, claim: Claim) -> Option<Turn> {
        loop {
            if let Some(turn) = self.tables.turn(position, claim) {
                return Some(turn);
            }
            match self.work(position, Goal::unlimited(claim), NODES_A_STEP) {
                Status::Won(_) => return self.tables.turn(position, claim),
                value if value.is_closed() => return None,
                _ => {}
            }
        }
    }
}
