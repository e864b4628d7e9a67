//! The search beyond the last ply, until the position is quiet.

use super::family::Family;
use super::picker::{MovePicker, is_noisy};
use super::pruning::refined;
use super::score::{INFINITE, MAX_PLY, PROVEN, as_estimate, is_window};
use super::see;
use super::table::{Bound, TtEntry};
use super::thread::{Node, Thread};
use crate::board::{Captures, Move};
use crate::vectorised::vectorised;

/// What a position is worth at least, if the one capture that was followed loses and others were not tried.
const UNTRIED: i32 = -300;
/// Compulsory captures can branch without end. After so many choices among them, only the likeliest is followed.
const CHOICES: i32 = 1;

vectorised! {
    large fn qsearch<F: Family, const PV: bool>(
        thread: &mut Thread<'_, F>,
        node: &Node<F>,
        choices: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        thread.qsearch_node::<PV>(node, choices, alpha, beta)
    }
}

impl<F: Family> Thread<'_, F> {
    /// The score of a node once its captures are played out.
    #[inline(always)]
    pub fn qsearch<const PV: bool>(&mut self, node: &Node<F>, alpha: i32, beta: i32) -> i32 {
        qsearch::<F, PV>(self, node, CHOICES, alpha, beta)
    }

    #[inline(always)]
    fn qsearch_node<const PV: bool>(&mut self, node: &Node<F>, choices: i32, alpha: i32, beta: i32) -> i32 {
        debug_assert!(is_window(alpha, beta));
        debug_assert!(PV || alpha == beta - 1);
        debug_assert!(0 < node.ply && node.ply < MAX_PLY);

        if PV {
            self.stack[node.ply].pv.clear();
        }
        if let Some(score) = self.enter(node) {
            return score;
        }
        // A compulsory capture is quicker made than looked up in the table.
        match F::compulsory(node.threats) {
            Captures::None => {}
            Captures::One(only) => {
                return self.follow::<PV>(
                    node,
                    only,
                    #[inline(always)]
                    |thread, child| qsearch::<F, PV>(thread, child, choices, -beta, -alpha),
                );
            }
            Captures::Several => return self.try_captures::<PV>(node, None, None, choices, alpha, beta).0,
        }
        let tt_entry = self.probe(node);
        if let Some(tt_entry) = tt_entry.filter(|entry| !PV && entry.settles(beta)) {
            return tt_entry.score;
        }
        let raw_eval = self.raw_eval(node, tt_entry);
        let stand_pat = raw_eval.map(|raw_eval| refined(node.static_eval(raw_eval), tt_entry));
        let tt_move = tt_entry.and_then(|entry| entry.best_move);
        let (score, best_move) = match stand_pat {
            Some(score) if score >= beta || !F::IS_ORTHODOX => (score, None),
            _ => self.try_captures::<PV>(node, stand_pat, tt_move, choices, alpha, beta),
        };
        if self.meter.has_time() && tt_entry.is_none_or(|entry| entry.depth == 0) {
            let bound = if score >= beta { Bound::Lower } else { Bound::Upper };
            let tt_pv = tt_entry.is_some_and(|entry| entry.tt_pv);
            self.store(node, TtEntry { best_move, score, bound, depth: 0, raw_eval, tt_pv });
        }
        score
    }

    /// The best score, and its move if it beats alpha.
    #[inline(always)]
    fn try_captures<const PV: bool>(
        &mut self,
        node: &Node<F>,
        stand_pat: Option<i32>,
        tt_move: Option<Move>,
        choices: i32,
        mut alpha: i32,
        beta: i32,
    ) -> (i32, Option<Move>) {
        let position = &node.position;
        let mut best_score = stand_pat.unwrap_or(-INFINITE);
        let mut best_move = None;
        alpha = alpha.max(best_score);
        let is_choice = F::compulsory(node.threats) == Captures::Several;
        let tt_move = tt_move.filter(|&mv| stand_pat.is_none() || is_noisy::<F>(position, mv));
        let mut picker = MovePicker::new(tt_move, None, stand_pat.is_none());
        while alpha < beta
            && let Some(mv) = picker.next(self, node)
        {
            // Delta pruning.
            if let Some(stand_pat) = stand_pat.filter(|_| mv.promotion().is_none()) {
                let futility_score =
                    stand_pat + see::value_on(position.board(), mv.victim()) + self.tuning.capture_margin;
                if futility_score <= alpha {
                    best_score = best_score.max(as_estimate(futility_score));
                    continue;
                }
            }
            let child = self.child(node, Some(mv));
            let score = -qsearch::<F, PV>(self, &child, choices - i32::from(is_choice), -beta, -alpha);
            best_score = best_score.max(score);
            if best_score > alpha {
                alpha = best_score;
                best_move = Some(mv);
                if PV {
                    self.update_pv(node.ply, mv);
                }
            }
            if is_choice && choices <= 0 {
                return (best_score.max(UNTRIED), best_move);
            }
            // Once one answer to a check is no mate, the quiet ones matter little.
            if best_score > -PROVEN {
                picker.skip_quiets();
            }
        }
        if best_score == -INFINITE {
            best_score = self.family.without_moves(position, node.threats, node.ply);
        }
        (best_score, best_move)
    }
}
