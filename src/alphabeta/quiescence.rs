//! The search beyond the last ply, until the position is quiet.

use super::exchange;
use super::family::Family;
use super::picker::Picker;
use super::score::{INFINITE, PROVEN};
use super::thread::{Node, Thread};
use crate::network::Evaluator;
use crate::rules::Rules;

/// A capture is tried only if its victim and this much more would reach alpha.
const CAPTURE_MARGIN: i32 = 180;
/// What a position is worth at least, if the one capture that was followed loses and others were not tried.
const UNTRIED: i32 = -300;

impl<F: Family, E: Evaluator> Thread<'_, F, E> {
    /// It does without the table: most of its nodes cost less than a look there.
    ///
    /// Compulsory captures can branch without end. After so many `choices` among them, only the likeliest is followed.
    pub fn quiesce<const PV: bool>(&mut self, node: &Node<F>, choices: i32, mut alpha: i32, beta: i32) -> i32 {
        if PV {
            self.frames[node.ply].line.clear();
        }
        if let Some(score) = self.enter(node) {
            return score;
        }
        let (position, stand_pat) = (&node.position, self.estimate(node, alpha..beta));
        let mut best = stand_pat.unwrap_or(-INFINITE);
        alpha = alpha.max(best);
        let is_choice = !F::IS_ORTHODOX && stand_pat.is_none() && self.family.rules().count_moves(position) > 1;
        let mut picker = Picker::new(node.threats, None, None, node.context, stand_pat.is_none());
        while alpha < beta
            && let Some(mv) = picker.next(self.family, position, self.history)
        {
            if let Some(stand_pat) = stand_pat.filter(|_| mv.promotion().is_none()) {
                let hope = stand_pat + exchange::value_on(position.board(), mv.victim()) + CAPTURE_MARGIN;
                if hope <= alpha {
                    best = best.max(hope);
                    continue;
                }
            }
            let child = self.child(node, Some(mv));
            best = best.max(-self.quiesce::<PV>(&child, choices - i32::from(is_choice), -beta, -alpha));
            if PV && best > alpha {
                self.extend_line(node.ply, mv);
            }
            alpha = alpha.max(best);
            if is_choice && choices <= 0 {
                return best.max(UNTRIED);
            }
            // Once one answer to a check is no mate, the quiet ones matter little.
            if best > -PROVEN {
                picker.skip_quiet();
            }
        }
        if best == -INFINITE { self.family.without_moves(&node.position, node.threats, node.ply) } else { best }
    }
}
