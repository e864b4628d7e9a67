//! What the searches have learnt, for all threads and from one search to the next.

use crate::rules::Position;
use crate::search::{Line, ShardedTable, Weight};

/// How far the hunts for a mate in one series have got without finding one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hunted {
    /// The longest took so many nodes.
    For(u64),
    /// It is proven that there is no mate.
    ToTheEnd,
}

pub struct SeriesTables {
    proofs: ShardedTable<Line>,
    hunts: ShardedTable<Hunted>,
}

impl SeriesTables {
    pub fn new(memory: usize) -> SeriesTables {
        SeriesTables { proofs: ShardedTable::new(memory / 2), hunts: ShardedTable::new(memory / 2) }
    }

    /// The line that proves the result of a position.
    pub fn proof(&self, position: &Position) -> Option<Line> {
        self.proofs.read(position.key(), Line::clone)
    }

    /// Keeps a line that took `work` nodes to prove, unless a better one is known.
    pub fn add_proof(&self, position: &Position, line: Line, work: u64) {
        let bytes = line.turns.iter().map(|turn| 48 + size_of_val(&**turn)).sum();
        self.proofs.put(position.key(), line, Weight { bytes, work }, |new, old| new.rank() > old.rank());
    }

    pub fn hunted(&self, position: &Position) -> Hunted {
        self.hunts.read(position.key(), |&hunted| hunted).unwrap_or(Hunted::For(0))
    }

    /// Notes a hunt that took `work` nodes, unless an earlier one got further.
    pub fn add_hunt(&self, position: &Position, hunted: Hunted, work: u64) {
        self.hunts.put(position.key(), hunted, Weight { bytes: 0, work }, |new, old| new > old);
    }
}
