//! What is not searched at all.

use super::family::Family;
use super::score::{as_estimate, is_proven};
use super::see;
use super::state::{NodeState, PickedMove};
use super::table::TtEntry;
use super::thread::{Node, Thread};
use crate::board::Piece;

/// The deepest nodes that are pruned by margins.
const MARGIN_DEPTH: i32 = 8;
const HISTORY_DEPTH: i32 = 4;
/// Only a mate beats a line that leaves a bare king, and no margin foresees one. So none is used beyond this score.
const CRUSHING: i32 = 3500;

/// What is skipped because of a move.
pub enum Skip {
    Nothing,
    Move,
    /// This one and all that are still to come.
    QuietMoves,
}

#[inline(always)]
fn is_crushing<F: Family>(score: i32) -> bool {
    F::IS_ORTHODOX && score > CRUSHING
}

/// An estimate, or a stored score that is known to be closer.
#[inline(always)]
pub fn refined(static_eval: i32, tt_entry: Option<TtEntry>) -> i32 {
    tt_entry
        .filter(|entry| entry.settles(static_eval) && !is_proven(entry.score))
        .map_or(static_eval, |entry| entry.score)
}

impl<F: Family> Thread<'_, F> {
    /// A score outside a null window, if less than a search of the moves shows it.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node<F>, state: &NodeState) -> Option<i32> {
        debug_assert!(state.alpha == state.beta - 1);

        let &NodeState { depth, beta, .. } = state;
        let tuning = &self.tuning;
        let eval = refined(state.static_eval.filter(|_| !is_proven(beta) && !is_crushing::<F>(-beta))?, state.tt_entry);
        // Reverse futility pruning.
        let loss = tuning.loss_a_ply * depth - if state.improving { tuning.loss_if_improving } else { 0 };
        if depth <= MARGIN_DEPTH && eval - loss.max(10) >= beta {
            return Some((eval + beta) / 2);
        }
        if F::IS_ORTHODOX { self.null_move(node, state, eval - beta) } else { None }
    }

    /// Null move pruning: if even a pass keeps the score at beta, a move will.
    #[inline(always)]
    fn null_move(&mut self, node: &Node<F>, &NodeState { depth, beta, .. }: &NodeState, lead: i32) -> Option<i32> {
        let board = node.position.board();
        let tuning = &self.tuning;
        // With only pawns, zugzwang is common.
        let has_pieces = !node.position.ours().is_subset(board.pieces(Piece::Pawn) | board.pieces(Piece::King));
        if depth < 3 || lead < 0 || !has_pieces || node.context[0].is_null() {
            return None;
        }
        let by_lead = tuning.pass_reduction_a_pawn * lead.min(600) / 100;
        let reduction = (tuning.pass_reduction + tuning.pass_reduction_a_ply * depth + by_lead) / 64;
        let child = self.child(node, None);
        let score = -self.search::<false>(&child, depth - reduction.max(1), -beta, 1 - beta, false);
        (score >= beta).then_some(if is_proven(score) { beta.max(as_estimate(score)) } else { score })
    }

    /// Late move pruning: near the leaves, only the first few quiet moves are worth a look.
    #[inline(always)]
    pub fn is_late(&self, &NodeState { depth, move_count, improving, .. }: &NodeState) -> bool {
        let fewest = if improving { 3 } else { 2 };
        let growth = if improving { self.tuning.moves_if_improving } else { self.tuning.moves_if_not };
        move_count >= fewest + growth * depth * depth / 64
    }

    /// Futility pruning: whether a quiet move that is searched to this depth has no hope of reaching alpha.
    #[inline(always)]
    pub fn is_futile(&self, &NodeState { static_eval, alpha, .. }: &NodeState, depth: i32) -> bool {
        let gain = self.tuning.quiet_gain + self.tuning.quiet_gain_a_ply * depth;
        depth <= MARGIN_DEPTH
            && static_eval.is_some_and(|static_eval| static_eval + gain <= alpha && !is_proven(alpha))
            && !is_crushing::<F>(alpha)
    }

    /// Pruning by futility, by history and by static exchange evaluation.
    #[inline(always)]
    pub fn prune_move(
        &self,
        node: &Node<F>,
        state: &NodeState,
        PickedMove { mv, is_quiet, history }: PickedMove,
    ) -> Skip {
        let tuning = &self.tuning;
        let mut depth = state.depth;
        if is_quiet {
            if depth <= HISTORY_DEPTH && history < -tuning.bad_history * depth {
                return Skip::QuietMoves;
            }
            depth = (depth - self.usual_reduction(depth, state.move_count, history) / 1024).max(0);
            if self.is_futile(state, depth) {
                return Skip::QuietMoves;
            }
        }
        let loss = if is_quiet { tuning.quiet_loss * depth } else { tuning.noisy_loss * depth + history / 64 };
        if depth <= MARGIN_DEPTH && !see::is_at_least(&node.position, mv, -loss) { Skip::Move } else { Skip::Nothing }
    }
}
