//! What the decisions about a node and its moves go by.

use super::table::TableEntry;
use crate::board::Move;

/// The state of a node while its moves are tried.
#[derive(Clone, Copy)]
pub struct Trial {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether a cut-off is expected.
    pub is_cut: bool,
    /// Whether the node is or has been in a principal variation.
    pub was_pv: bool,
    pub entry: Option<TableEntry>,
    /// The corrected evaluation; nothing if the position is forced.
    pub estimate: Option<i32>,
    /// Whether the mover stands better than on its last turn.
    pub is_improving: bool,
    /// The move that is left out, to see how good the others are.
    pub excluded: Option<Move>,
    /// The moves met so far, skipped ones too.
    pub count: i32,
}

impl Trial {
    #[inline(always)]
    pub fn stored(&self) -> Option<Move> {
        self.entry.and_then(|entry| entry.best)
    }
}

/// A move whose turn has come.
#[derive(Clone, Copy)]
pub struct PickedMove {
    pub mv: Move,
    pub is_quiet: bool,
    pub history: i32,
}
