//! What the histories learn from a node.

use super::family::Family;
use super::history::Situation;
use super::picker::is_noisy;
use super::score::is_proven;
use super::table::TableEntry;
use super::thread::{Node, Thread};
use super::trial::Trial;
use crate::board::Move;

/// No cut-off changes a move's history by more.
const GREATEST_BONUS: i32 = 1500;
/// About what the move is worth, and so what an estimate and the one before it add up to if nothing has changed.
const TEMPO: i32 = 20;

impl<F: Family> Thread<'_, F> {
    /// Rewards the last move by what it did to the estimate. `change` is in favour of the side that is now to move.
    #[inline(always)]
    pub fn learn_from_change(&mut self, node: &Node<F>, change: i32) {
        self.history.reward_follow_up(node.context[0], &node.context[1..2], (6 * (TEMPO - change)).clamp(-600, 600));
    }

    /// Rewards the best move, at the cost of those that were tried before it.
    #[inline(always)]
    pub fn learn_from_best(
        &mut self,
        node: &Node<F>,
        best: Move,
        failed: &[Move],
        depth: i32,
        situation: impl FnOnce() -> Situation,
    ) {
        let position = &node.position;
        let [bonus, malus] = [self.tuning.bonus, self.tuning.malus].map(|a_ply| history_bonus(a_ply, depth));
        let situation = (!is_noisy::<F>(position, best)).then(situation);
        if situation.is_some() {
            self.frames[node.ply].killer = Some(best);
        }
        for (mv, bonus) in failed.iter().map(|&mv| (mv, -malus)).chain([(best, bonus)]) {
            if is_noisy::<F>(position, mv) {
                self.history.reward_noisy(position, mv, bonus);
            } else if let Some(situation) = situation {
                self.history.reward_quiet(position, situation, mv, bonus);
            }
        }
    }

    /// Corrects the evaluation by what a search has found. If nothing was good enough, the last move gets the credit.
    #[inline(always)]
    pub fn learn_from_score(&mut self, node: &Node<F>, trial: &Trial, found: &TableEntry) {
        if found.best.is_none() && node.follows_quiet && trial.is_cut {
            let bonus = history_bonus(self.tuning.bonus, found.depth);
            self.history.reward_follow_up(node.context[0], &node.context[1..], bonus);
        }
        // What a capture gains says nothing against the evaluation.
        let is_quiet = found.best.is_none_or(|mv| !is_noisy::<F>(&node.position, mv));
        if let Some(estimate) = trial.estimate.filter(|&it| is_quiet && found.settles(it) && !is_proven(found.score)) {
            self.corrections.learn(&node.position, node.context, found.score - estimate, found.depth);
        }
    }
}

#[inline(always)]
fn history_bonus(a_ply: i32, depth: i32) -> i32 {
    (a_ply * depth - a_ply / 2).min(GREATEST_BONUS)
}
