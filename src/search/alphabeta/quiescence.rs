//! The search beyond the last ply, until the position is quiet.

use super::exchange;
use super::family::Family;
use super::picker::Picker;
use super::score::{INFINITE, PROVEN};
use super::thread::{Node, Thread};
use crate::eval::Evaluator;

/// A capture is tried only if its victim and this much more would reach alpha.
const CAPTURE_MARGIN: i32 = 180;

impl<F: Family, E: Evaluator> Thread<'_, F, E> {
    /// It does without the table: most of its nodes cost less than a look there.
    pub fn quiesce(&mut self, node: &Node<F>, mut alpha: i32, beta: i32) -> i32 {
        if let Some(score) = self.enter(node) {
            return score;
        }
        let (position, standing) = (&node.position, self.estimate(node, alpha..beta));
        let mut best = standing.unwrap_or(-INFINITE);
        alpha = alpha.max(best);
        let mut picker = Picker::new(node.threats, None, None, node.context, standing.is_none());
        while alpha < beta
            && let Some(mv) = picker.next(self.family, position, self.history)
        {
            if let Some(standing) = standing.filter(|_| mv.promotion().is_none()) {
                let hope = standing + exchange::value(position.board().piece_on(mv.victim())) + CAPTURE_MARGIN;
                if hope <= alpha {
                    best = best.max(hope);
                    continue;
                }
            }
            let child = self.child(node, Some(mv));
            best = best.max(-self.quiesce(&child, -beta, -alpha));
            alpha = alpha.max(best);
            // Once one answer to a check is no mate, the quiet ones matter little.
            if best > -PROVEN {
                picker.skip_quiet();
            }
        }
        if best == -INFINITE { F::without_moves(node.threats, node.ply) } else { best }
    }
}
