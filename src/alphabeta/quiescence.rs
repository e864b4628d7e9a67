//! The search beyond the last ply, until the position is quiet.

use super::exchange;
use super::family::Family;
use super::picker::{Picker, is_noisy};
use super::pruning::refined;
use super::score::{INFINITE, PROVEN, as_estimate};
use super::table::{Bound, TableEntry};
use super::thread::{Node, Thread};
use crate::board::Move;
use crate::rules::Rules;

/// What a position is worth at least, if the one capture that was followed loses and others were not tried.
const UNTRIED: i32 = -300;

impl<F: Family> Thread<'_, F> {
    /// Compulsory captures can branch without end. After so many `choices` among them, only the likeliest is followed.
    pub fn quiesce<const PV: bool>(&mut self, node: &Node<F>, choices: i32, alpha: i32, beta: i32) -> i32 {
        if PV {
            self.frames[node.ply].line.clear();
        }
        if let Some(score) = self.enter(node) {
            return score;
        }
        let features = self.features(node);
        let entry = self.probe(node);
        if let Some(entry) = entry.filter(|entry| !PV && entry.settles(beta)) {
            return entry.score;
        }
        let evaluation = features.as_ref().map(|features| self.evaluation(node, features, entry));
        let stand_pat = evaluation.map(|evaluation| refined(node.estimate(evaluation), entry));
        let (score, best) = match stand_pat {
            Some(score) if score >= beta || !F::IS_ORTHODOX => (score, None),
            _ => self.try_captures::<PV>(node, stand_pat, entry.and_then(|entry| entry.best), choices, alpha, beta),
        };
        if self.meter.has_time() && entry.is_none_or(|entry| entry.depth == 0) {
            let bound = if score >= beta { Bound::AtLeast } else { Bound::AtMost };
            let was_pv = entry.is_some_and(|entry| entry.was_pv);
            self.store(node, TableEntry { best, score, bound, depth: 0, evaluation, was_pv });
        }
        score
    }

    /// The best score, and its move if it beats alpha.
    #[inline(always)]
    fn try_captures<const PV: bool>(
        &mut self,
        node: &Node<F>,
        stand_pat: Option<i32>,
        stored: Option<Move>,
        choices: i32,
        mut alpha: i32,
        beta: i32,
    ) -> (i32, Option<Move>) {
        let (position, mut best_score, mut best) = (&node.position, stand_pat.unwrap_or(-INFINITE), None);
        alpha = alpha.max(best_score);
        let is_choice = !F::IS_ORTHODOX && self.family.rules().count_moves(position) > 1;
        let stored = stored.filter(|&mv| stand_pat.is_none() || is_noisy::<F>(position, mv));
        let mut picker = Picker::new(node.threats, stored, None, node.context, stand_pat.is_none());
        while alpha < beta
            && let Some(mv) = picker.next(self.family, position, self.history)
        {
            // Delta pruning.
            if let Some(stand_pat) = stand_pat.filter(|_| mv.promotion().is_none()) {
                let hope = stand_pat + exchange::value_on(position.board(), mv.victim()) + self.tuning.capture_margin;
                if hope <= alpha {
                    best_score = best_score.max(as_estimate(hope));
                    continue;
                }
            }
            let child = self.child(node, Some(mv));
            best_score = best_score.max(-self.quiesce::<PV>(&child, choices - i32::from(is_choice), -beta, -alpha));
            if best_score > alpha {
                (alpha, best) = (best_score, Some(mv));
                if PV {
                    self.extend_line(node.ply, mv);
                }
            }
            if is_choice && choices <= 0 {
                return (best_score.max(UNTRIED), best);
            }
            // Once one answer to a check is no mate, the quiet ones matter little.
            if best_score > -PROVEN {
                picker.skip_quiet();
            }
        }
        if best_score == -INFINITE {
            best_score = self.family.without_moves(position, node.threats, node.ply);
        }
        (best_score, best)
    }
}
