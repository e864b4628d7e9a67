//! From what the tables know to a proof that can be saved.

use std::sync::atomic::AtomicU16;

use super::attack::win_at_once;
use super::goal::Goal;
use super::tables::Tables;
use super::thread::Prover;
use crate::files::Fault;
use crate::progressive_giveaway::eval::Status;
use crate::progressive_giveaway::sampler::Tools;
use crate::proofs::checker::{Bounds, Claim, Premises, Proof, Verified};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::search::{Budget, Meter};

const NODES_A_STEP: u64 = 10_000;

/// Makes the proof of bounds that the search has found. What the tables have lost since, it finds again, with
/// a thread's part of the memory for walks.
pub fn record(
    tables: &Tables,
    game: &Game,
    bounds: Bounds,
    premises: Premises,
    budget: &Budget,
) -> Result<(Proof, Verified), Fault> {
    let deepest = AtomicU16::new(0);
    let memory = tables.walk_memory / rayon::current_num_threads();
    let mut prover = Prover::new(tables, Meter::new(budget), Tools::new(memory, 0), &deepest);
    let mut guide = |claim, position: &Position, recent: &[Turn]| prover.guide(claim, position, recent);
    Proof::make(game, bounds, &mut guide, premises, &|| Meter::new(budget).has_time())
}

impl Prover<'_> {
    /// The turn for a claim that is true: one of the `recent` ones if that ends the game as soon as any.
    pub fn guide(&mut self, claim: Claim, position: &Position, recent: &[Turn]) -> Option<Turn> {
        let is_last = self.tables.decided(position).is_some_and(|(_, length)| length.series == 1);
        let reused = recent.iter().find(|turn| self.wins_at_once(position, claim, turn, if is_last { 1 } else { 2 }));
        reused.cloned().or_else(|| self.find_turn(position, claim))
    }

    /// Whether a turn from another position is legal here, and ends the game well within so many series.
    fn wins_at_once(&mut self, start: &Position, claim: Claim, turn: &Turn, series: u32) -> bool {
        let end = RULES.try_all(start, turn).filter(|end| end.side() != start.side() || RULES.outcome(end).is_some());
        end.and_then(|end| win_at_once(&mut self.forcing, claim, turn, &end, 0.0, &mut 0).break_value())
            .is_some_and(|proof| proof.length.series <= series)
    }

    fn find_turn(&mut self, position: &Position, claim: Claim) -> Option<Turn> {
        loop {
            if let Some(turn) = self.tables.turn(position, claim) {
                return Some(turn);
            }
            match self.work(position, Goal::unlimited(claim), NODES_A_STEP) {
                Status::Proven(_) => return self.tables.turn(position, claim),
                status if status.is_closed() || !self.meter.has_time() => return None,
                _ => {}
            }
        }
    }
}
