//! The search beyond the last ply, until the position is quiet.

use super::exchange;
use super::family::Family;
use super::picker::{Picker, is_noisy};
use super::score::{INFINITE, PROVEN};
use super::table::{Bound, Entry};
use super::thread::{Node, Thread, outlook};
use crate::eval::Evaluator;

/// A capture is tried only if its victim and this much more would reach alpha.
const CAPTURE_MARGIN: i32 = 180;

impl<F: Family, E: Evaluator> Thread<'_, F, E> {
    pub fn quiesce(&mut self, node: &Node<F>, mut alpha: i32, beta: i32) -> i32 {
        if let Some(score) = self.enter(node) {
            return score;
        }
        let (position, is_forced) = (&node.position, F::is_forced(node.threats));
        let entry = self.recall(node);
        if let Some(entry) = entry.filter(|entry| alpha + 1 == beta && entry.settles(beta)) {
            return entry.score;
        }
        let estimate = if is_forced { 0 } else { self.estimate(node, entry) };
        let standing = if is_forced { -INFINITE } else { outlook(position, estimate, entry) };
        let mut found = Entry { best: None, score: standing, bound: Bound::AtMost, depth: 0, estimate };
        alpha = alpha.max(standing);

        let stored = entry.and_then(|entry| entry.best).filter(|&mv| is_forced || is_noisy::<F>(position, mv));
        let mut picker = Picker::new(node.threats, stored, None, node.context, is_forced);
        while alpha < beta
            && let Some(mv) = picker.next(self.family, position, self.history)
        {
            if F::IS_ORTHODOX && !is_forced && mv.promotion().is_none() {
                let hope = standing + exchange::value(position.board().piece_on(mv.victim())) + CAPTURE_MARGIN;
                if hope <= alpha {
                    found.score = found.score.max(hope);
                    continue;
                }
            }
            let child = self.child(node, Some(mv));
            let score = -self.quiesce(&child, -beta, -alpha);
            found.score = found.score.max(score);
            if score > alpha {
                (alpha, found.best) = (score, Some(mv));
            }
            // Once one answer to a check is no mate, the quiet ones matter little.
            if found.score > -PROVEN {
                picker.skip_quiet();
            }
        }
        if found.score == -INFINITE {
            return F::without_moves(node.threats, node.ply);
        }
        if found.score >= beta {
            found.bound = Bound::AtLeast;
        }
        if self.meter.has_time() {
            self.remember(node, found);
        }
        found.score
    }
}
