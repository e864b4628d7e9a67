//! How far a proof has come, for those who wait for it.

use std::sync::Arc;

use super::goal::Goal;
use super::tables::Tables;
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};

/// The open turns of one position in a proof.
pub struct OpenTurns {
    pub position: Position,
    /// The one that has had the most work.
    pub turn: Turn,
    pub work: u64,
    /// The turns that have been met and are not decided.
    pub open: usize,
    /// Whether every turn has been met.
    pub is_all: bool,
}

impl Tables {
    /// The open turns in a position, and in those that follow along the turns with the most work.
    pub fn open_turns(&self, position: &Position, goal: Goal) -> impl Iterator<Item = OpenTurns> {
        let open_turns = move |position: Position| {
            let node = self.open.read(goal.key(&position), Arc::clone)?;
            let node = node.lock();
            let busiest = node.busiest()?;
            let (open, is_all) = node.open_turns();
            Some(OpenTurns { position, turn: busiest.turn.clone(), work: busiest.work, open, is_all })
        };
        std::iter::successors(open_turns(*position), move |last| open_turns(RULES.play_all(&last.position, &last.turn)))
    }
}
