//! Principal variation search: the steps of a node.
//!
//! A move is skipped only where another has already avoided a proven loss, and no margin or pass ever returns a
//! proven score. So a win or a loss that reaches the root rests on the rules alone.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::family::Family;
use super::picker::{Picker, is_noisy};
use super::pruning::Skip;
use super::score::{INFINITE, PROVEN, won_at};
use super::table::{Bound, TableEntry};
use super::thread::{Node, Thread};
use super::trial::{PickedMove, Trial};
use crate::board::Move;

/// The leads over the best score so far with which a reduced move is searched again a ply deeper, or a ply less deep.
const FAR_AHEAD: i32 = 45;
const BARELY_AHEAD: i32 = 8;

impl<F: Family> Thread<'_, F> {
    /// The score of a node below the root. `PV` says that the window is open, and that the best line is wanted.
    pub fn search<const PV: bool>(&mut self, node: &Node<F>, depth: i32, alpha: i32, beta: i32, is_cut: bool) -> i32 {
        if depth <= 0 {
            return self.quiesce::<PV>(node, 1, alpha, beta);
        }
        if PV {
            self.frames[node.ply].line.clear();
        }
        if let Some(score) = self.enter(node) {
            return score;
        }
        // Mate distance pruning: no line from here can be shorter than a win that is already in hand.
        let (alpha, beta) = (alpha.max(-won_at(node.ply)), beta.min(won_at(node.ply)));
        if alpha >= beta {
            return alpha;
        }
        let features = self.features(node);
        let entry = self.probe(node);
        if let Some(entry) = entry.filter(|entry| !PV && entry.depth >= depth && entry.settles(beta)) {
            return entry.score;
        }

        let evaluation = features.as_ref().map(|features| self.evaluation(node, features, entry));
        let estimate = evaluation.map(|evaluation| node.estimate(evaluation));
        let is_improving = estimate > node.ply.checked_sub(2).and_then(|ply| self.frames[ply].estimate);
        self.frames[node.ply].estimate = estimate;
        (self.frames[node.ply + 1].killer, self.frames[node.ply + 2].cut_offs) = (None, 0);
        let change = estimate.zip(self.frames[node.ply - 1].estimate).map(|(ours, theirs)| ours + theirs);
        if let Some(change) = change.filter(|_| node.follows_quiet && entry.is_none()) {
            self.learn_from_change(node, change);
        }
        let depth = change.map_or(depth, |change| self.in_hindsight(node, depth, change));
        let was_pv = PV || entry.is_some_and(|entry| entry.was_pv);
        let mut trial =
            Trial { depth, alpha, beta, is_cut, was_pv, entry, estimate, is_improving, excluded: None, count: 0 };
        if !PV && let Some(score) = self.prune_node(node, &trial) {
            return score;
        }
        // Internal iterative reduction: a node that no earlier iteration found a move in is probably unimportant.
        trial.depth -= i32::from(trial.stored().is_none() && depth >= 4 && (PV || is_cut));

        let Some((score, best)) = self.try_moves::<PV>(node, trial) else {
            return self.family.without_moves(&node.position, node.threats, node.ply);
        };
        let bound = match best {
            None => Bound::AtMost,
            Some(_) if score >= beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
        };
        if self.meter.has_time() {
            let found = TableEntry { best, score, bound, depth: trial.depth, evaluation, was_pv };
            self.store(node, found);
            self.learn_from_score(node, &trial, &found);
        }
        score
    }

    /// The best score, and its move if it beats alpha. Nothing if there is no move.
    #[inline(always)]
    pub fn try_moves<const PV: bool>(&mut self, node: &Node<F>, mut trial: Trial) -> Option<(i32, Option<Move>)> {
        let (position, mut best_score, mut best) = (&node.position, -INFINITE, None);
        let mut failed = ArrayVec::<Move, 32>::new();
        let mut picker = Picker::new(node.threats, trial.stored(), self.frames[node.ply].killer, node.context, true);
        while let Some(mv) = picker.next(self.family, position, self.history) {
            if Some(mv) == trial.excluded {
                continue;
            }
            trial.count += 1;
            let is_quiet = !is_noisy::<F>(position, mv);
            let history = match is_quiet {
                true if trial.count == 1 => 0,
                true => self.history.of_quiet(position, picker.situation(position))(mv),
                false => self.history.of_noisy(position, mv),
            };
            let picked = PickedMove { mv, is_quiet, history };
            if F::IS_ORTHODOX && best_score > -PROVEN {
                match self.prune_move(node, &trial, picked) {
                    Skip::Nothing => {}
                    Skip::Move => continue,
                    Skip::QuietMoves => {
                        picker.skip_quiet();
                        continue;
                    }
                }
            }
            let extension = match self.extension::<PV>(node, &trial, mv) {
                ControlFlow::Continue(plies) => plies,
                ControlFlow::Break(score) => return Some((score, Some(mv))),
            };
            let child = self.child(node, Some(mv));
            // Where capture is compulsory, a late move is kept if it forces one, and only making it shows that.
            if !F::IS_ORTHODOX
                && is_quiet
                && !F::is_forced(child.threats)
                && best_score > -PROVEN
                && self.is_late(&trial)
            {
                continue;
            }
            let reduction = self.reduction::<PV>(node, &child, &trial, picked);
            let score = self.search_child::<PV>(&child, &trial, trial.depth - 1 + extension, reduction, best_score);
            best_score = best_score.max(score);
            if score > trial.alpha {
                (trial.alpha, best) = (score, Some(mv));
                if PV {
                    self.extend_line(node.ply, mv);
                }
                if score >= trial.beta {
                    self.frames[node.ply].cut_offs += 1;
                    self.learn_from_best(node, mv, &failed, trial.depth, || picker.situation(position));
                    break;
                }
            } else {
                let _ = failed.try_push(mv);
            }
            // This spares even the list of the quiet moves.
            if F::IS_ORTHODOX
                && best_score > -PROVEN
                && (self.is_late(&trial) || self.is_futile(&trial, trial.depth - 1))
            {
                picker.skip_quiet();
            }
        }
        (trial.count > 0).then_some((best_score, best))
    }

    /// The score of a move for its maker. Any but the first is expected to fail, and is searched as cheaply as shows
    /// it.
    #[inline(always)]
    pub fn search_child<const PV: bool>(
        &mut self,
        child: &Node<F>,
        &Trial { alpha, beta, is_cut, count, .. }: &Trial,
        mut depth: i32,
        reduction: i32,
        best_score: i32,
    ) -> i32 {
        if !PV || count > 1 {
            let reduced = (depth - reduction).max(1).min(depth);
            self.frames[child.ply - 1].reduction = depth - reduced;
            let mut score = -self.search::<false>(child, reduced, -alpha - 1, -alpha, reduced < depth || !is_cut);
            self.frames[child.ply - 1].reduction = 0;
            if score > alpha && reduced < depth {
                depth += i32::from(score > best_score + FAR_AHEAD + 3 * depth)
                    - i32::from(score < best_score + BARELY_AHEAD);
                if reduced < depth {
                    score = -self.search::<false>(child, depth, -alpha - 1, -alpha, !is_cut);
                }
            }
            if !PV || score <= alpha {
                return score;
            }
        }
        -self.search::<true>(child, depth, -beta, -alpha, false)
    }
}
