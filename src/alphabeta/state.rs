//! What the decisions about a node and its moves go by.

use super::table::TtEntry;
use crate::board::Move;

/// The state of a node while its moves are tried.
#[derive(Clone, Copy)]
pub struct NodeState {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether a cut-off is expected.
    pub cut_node: bool,
    /// Whether the node is or has been in a principal variation.
    pub tt_pv: bool,
    pub tt_entry: Option<TtEntry>,
    /// The corrected evaluation; nothing if the mover is in check.
    pub static_eval: Option<i32>,
    /// Whether the mover stands better than on its last turn.
    pub improving: bool,
    /// The move that is left out, to see how good the others are.
    pub excluded: Option<Move>,
    /// The moves met so far, skipped ones too.
    pub move_count: i32,
}

impl NodeState {
    #[inline(always)]
    pub fn tt_move(&self) -> Option<Move> {
        self.tt_entry.and_then(|entry| entry.best_move)
    }
}

/// A move whose turn has come.
#[derive(Clone, Copy)]
pub struct PickedMove {
    pub mv: Move,
    pub is_quiet: bool,
    pub history: i32,
}
