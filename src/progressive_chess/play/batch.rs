//! What a listing of turns finds, and what it costs.

use super::branch::{ClosedBranch, OpenBranch};
use crate::board::MoveList;
use crate::rules::{Position, Rules};

/// The nodes that it takes to refute a turn in a walk, and the part of a whole walk that is worth beginning with.
const NODES_A_TURN: f32 = 16.0;
const FIRST_PART: f32 = 1.0 / 16.0;

/// What a listing has found.
#[derive(Default)]
pub struct TurnBatch {
    pub open: Vec<OpenBranch>,
    /// The best of the turns that it has proven.
    pub closed: Vec<ClosedBranch>,
    /// Whether all turns have now been met.
    pub is_all: bool,
    pub cursor: Option<WalkCursor>,
}

/// Where a walk goes on. The order of its turns depends on its memory.
#[derive(Clone, Copy, Default)]
pub struct WalkCursor {
    pub turns: usize,
    pub memory: usize,
}

/// About the nodes from which a walk over a series is worth beginning.
pub fn nodes_to_walk(rules: &impl Rules, position: &Position) -> u64 {
    (by_mobility(rules, position) * NODES_A_TURN * FIRST_PART).clamp(1000.0, 1e15) as u64
}

/// About the number of different turns. A check leaves as many as follow the ways out of it.
pub fn about_turns(rules: &impl Rules, position: &Position) -> f32 {
    if !rules.is_check(position) {
        return by_mobility(rules, position);
    }
    let mut moves = MoveList::new();
    rules.add_moves(position, &mut moves);
    let escapes = moves.iter().map(|&mv| rules.play(position, mv));
    escapes.map(|next| if next.side() == position.side() { by_mobility(rules, &next) } else { 1.0 }).sum()
}

fn by_mobility(rules: &impl Rules, position: &Position) -> f32 {
    let men = position.ours().len();
    let moves = rules.count_moves(position).max(3 * men / 2) as f32;
    (moves / 2.0).max(1.5).powi(position.moves_left().into()).min(24_f32.powi(men as i32))
}
