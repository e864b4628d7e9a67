//! What the histories learn from a node.

use super::family::Family;
use super::history::Situation;
use super::picker::is_noisy;
use super::score::is_proven;
use super::state::NodeState;
use super::table::TtEntry;
use super::thread::{Node, Thread};
use crate::board::Move;

/// No cut-off changes a move's history by more.
const GREATEST_BONUS: i32 = 1500;
/// About what the move is worth, and so what an estimate and the one before it add up to if nothing has changed.
const TEMPO: i32 = 20;

impl<F: Family> Thread<'_, F> {
    /// Rewards the last move by its change to the evaluation. That is in favour of the side that is now to move.
    #[inline(always)]
    pub fn learn_from_change(&mut self, node: &Node<F>, eval_change: i32) {
        let bonus = (6 * (TEMPO - eval_change)).clamp(-600, 600);
        self.history.update_continuation(node.context[0], &node.context[1..2], bonus);
    }

    /// Rewards the best move, at the cost of those that were tried before it.
    #[inline(always)]
    pub fn update_histories(
        &mut self,
        node: &Node<F>,
        best_move: Move,
        tried: &[Move],
        depth: i32,
        situation: impl FnOnce() -> Situation,
    ) {
        let position = &node.position;
        let bonus = history_bonus(self.tuning.bonus, depth);
        let malus = history_bonus(self.tuning.malus, depth);
        let situation = (!is_noisy::<F>(position, best_move)).then(situation);
        if situation.is_some() {
            self.stack[node.ply].killer = Some(best_move);
        }
        for (mv, bonus) in tried.iter().map(|&mv| (mv, -malus)).chain([(best_move, bonus)]) {
            if is_noisy::<F>(position, mv) {
                self.history.update_noisy(position, mv, bonus);
            } else if let Some(situation) = situation {
                self.history.update_quiet(position, situation, mv, bonus);
            }
        }
    }

    /// Corrects the evaluation by what a search has found. If nothing was good enough, the last move gets the credit.
    #[inline(always)]
    pub fn learn_from_score(&mut self, node: &Node<F>, state: &NodeState, result: &TtEntry) {
        if result.best_move.is_none() && node.follows_quiet && state.cut_node {
            let bonus = history_bonus(self.tuning.bonus, result.depth);
            self.history.update_continuation(node.context[0], &node.context[1..], bonus);
        }
        // What a capture gains says nothing against the evaluation.
        let is_quiet = result.best_move.is_none_or(|mv| !is_noisy::<F>(&node.position, mv));
        if let Some(static_eval) = state.static_eval
            && is_quiet
            && result.settles(static_eval)
            && !is_proven(result.score)
        {
            self.corrections.learn(&node.position, node.context, result.score - static_eval, result.depth);
        }
    }
}

#[inline(always)]
fn history_bonus(a_ply: i32, depth: i32) -> i32 {
    (a_ply * depth - a_ply / 2).min(GREATEST_BONUS)
}
