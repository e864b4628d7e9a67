//! Best-first proof search over whole turns.
//!
//! One side, the attacker, is to be proven the winner. Each open position has an *effort*: the nodes that its proof
//! is thought to need yet. For the attacker to move it is that of the best turn; for the defender, the sum over all
//! turns. Work that brings no proof raises it. Estimates only steer: a proof rests on the rules alone.

mod attack;
mod defence;
mod node;
mod prover;

use std::sync::Arc;

pub use node::Branch;
use node::Node;
use parking_lot::Mutex;
pub use prover::Prover;

use super::table::{Table, Weight};
use crate::board::Color;
use crate::eval::NEVER;
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};

/// The least effort of a win that the depth limit hides. No estimate comes near it.
pub const BEYOND: f32 = 1e30;

/// What is known about the attacker's win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Won(Length),
    /// The effort that it needs yet: `NEVER` if there is none, and else at least [`BEYOND`] if the depth limit hides it.
    Open(f32),
}

impl Value {
    /// Whether more work would change nothing.
    pub fn is_closed(self) -> bool {
        !matches!(self, Value::Open(effort) if effort < BEYOND)
    }

    /// Takes in news, which may come late from a slower thread: what is closed does not open again.
    pub fn updated(self, news: Value) -> Value {
        match (self, news) {
            (Value::Open(_), Value::Won(_) | Value::Open(NEVER)) => news,
            _ if self.is_closed() => self,
            _ => news,
        }
    }
}

/// How long a proven win takes. The loser wants it long, and then hard to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length {
    pub series: u32,
    pub work: u64,
}

impl Length {
    /// The length from one turn earlier, where the proof took `work` nodes to find.
    fn after_turn(self, work: u64) -> Length {
        Length { series: self.series + 1, work: work.max(self.work) }
    }

    /// The length from one turn later.
    pub fn before_turn(self) -> Length {
        Length { series: self.series - 1, ..self }
    }
}

/// The turn to make in a proven position: the winner's, or the loser's toughest.
#[derive(Clone, Debug)]
pub struct Proof {
    pub turn: Turn,
    pub length: Length,
}

/// A side to be proven the winner, within a depth limit.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub attacker: Color,
    /// The first series that is not searched.
    pub horizon: u16,
}

impl Goal {
    /// A node serves one goal only.
    fn key(self, position: &Position) -> u64 {
        position.key() ^ (u64::from(self.horizon) << 1 | self.attacker as u64).wrapping_mul(0x5be0_cd19_137e_2179)
    }
}

/// What all threads know. Losing an entry costs time, never correctness.
pub struct Tables {
    proven: Table<(Color, Proof)>,
    open: Table<Arc<Mutex<Node>>>,
}

impl Tables {
    pub fn new(memory: usize) -> Tables {
        Tables { proven: Table::new(memory / 3), open: Table::new(memory / 3 * 2) }
    }

    /// The winner of a position, if that is proven, and how long it takes.
    pub fn winner(&self, position: &Position) -> Option<(Color, Length)> {
        self.proven.read(position.key(), |(winner, proof)| (*winner, proof.length))
    }

    /// The same, or the winner if the game is over: `None` for a draw.
    pub fn decided(&self, position: &Position) -> Option<(Option<Color>, Length)> {
        match RULES.outcome(position) {
            Some(outcome) => Some((outcome.winner(), Length::default())),
            None => self.winner(position).map(|(winner, length)| (Some(winner), length)),
        }
    }

    /// The winner of a position, if that is proven, and the turn to make.
    pub fn proof(&self, position: &Position) -> Option<(Color, Proof)> {
        self.proven.read(position.key(), Clone::clone)
    }

    /// The `count` open turns that look best for the side to move, best first.
    pub fn leaders(&self, position: &Position, goal: Goal, count: usize) -> Vec<Branch> {
        let node = self.open.read(goal.key(position), Arc::clone);
        node.map_or(Vec::new(), |node| node.lock().leaders(count).into_iter().cloned().collect())
    }

    /// Remembers a proof that took `work` nodes, unless a shorter one is known.
    pub fn store(&self, position: &Position, winner: Color, proof: Proof, work: u64) {
        let weight = Weight { bytes: 32 + 2 * proof.turn.len(), work };
        self.proven.put(position.key(), (winner, proof), weight, |new, old| new.1.length.series < old.1.length.series);
    }
}
