//! Principal variation search: the steps of a node.
//!
//! A move is skipped only where another has already avoided a proven loss, and no margin or null move ever returns a
//! proven score. So a win or a loss that reaches the root rests on the rules and the endgame tables alone.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::family::Family;
use super::picker::{MovePicker, is_noisy};
use super::pruning::{Skip, is_calm};
use super::score::{INFINITE, MAX_PLY, PROVEN, is_window, mate_in};
use super::state::{NodeState, PickedMove};
use super::table::{Bound, TtEntry};
use super::thread::{Node, Thread};
use crate::board::{Captures, Move};
use crate::vectorised::vectorised;

/// The leads over the best score so far with which a reduced move is searched again a ply deeper, or a ply less deep.
const FAR_AHEAD: i32 = 45;
const BARELY_AHEAD: i32 = 8;

vectorised! {
    large fn search<F: Family, const PV: bool>(
        thread: &mut Thread<'_, F>,
        node: &Node<F>,
        depth: i32,
        alpha: i32,
        beta: i32,
        cut_node: bool,
    ) -> i32 {
        thread.search_node::<PV>(node, depth, alpha, beta, cut_node)
    }
}

impl<F: Family> Thread<'_, F> {
    /// The score of a node below the root. `PV` says that the window is open, and that the best line is wanted.
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, node: &Node<F>, depth: i32, alpha: i32, beta: i32, cut_node: bool) -> i32 {
        match depth {
            ..=0 => self.qsearch::<PV>(node, alpha, beta),
            _ => search::<F, PV>(self, node, depth, alpha, beta, cut_node),
        }
    }

    #[inline(always)]
    fn search_node<const PV: bool>(
        &mut self,
        node: &Node<F>,
        depth: i32,
        alpha: i32,
        beta: i32,
        cut_node: bool,
    ) -> i32 {
        debug_assert!(is_window(alpha, beta));
        debug_assert!(PV || alpha == beta - 1);
        debug_assert!(!(PV && cut_node));
        debug_assert!(0 < node.ply && node.ply < MAX_PLY);

        if PV {
            self.stack[node.ply].pv.clear();
        }
        if let Some(score) = self.enter(node).or_else(|| self.table_score(node)) {
            return score;
        }
        // Mate distance pruning: no line from here can be shorter than a win that is already in hand.
        let alpha = alpha.max(-mate_in(node.ply));
        let beta = beta.min(mate_in(node.ply));
        if alpha >= beta {
            return alpha;
        }
        // An only capture costs no depth, and is quicker made than looked up in the table.
        if let Captures::One(only) = F::compulsory(node.threats) {
            self.begin_ply(node.ply, None);
            return self.follow::<PV>(
                node,
                only,
                #[inline(always)]
                |thread, child| thread.search::<PV>(child, depth, -beta, -alpha, !PV && !cut_node),
            );
        }
        let tt_entry = self.probe(node);
        if let Some(tt_entry) = tt_entry.filter(|entry| !PV && entry.depth >= depth && entry.settles(beta)) {
            return tt_entry.score;
        }

        let raw_eval = self.raw_eval(node, tt_entry);
        let static_eval = raw_eval.map(|raw_eval| node.static_eval(raw_eval));
        let improving = static_eval > node.ply.checked_sub(2).and_then(|ply| self.stack[ply].static_eval);
        self.begin_ply(node.ply, static_eval);
        let eval_change = static_eval.zip(self.stack[node.ply - 1].static_eval).map(|(ours, theirs)| ours + theirs);
        if let Some(eval_change) = eval_change.filter(|_| node.follows_quiet && tt_entry.is_none()) {
            self.learn_from_change(node, eval_change);
        }
        let depth = eval_change.map_or(depth, |eval_change| self.in_hindsight(node, depth, eval_change));
        let tt_pv = PV || tt_entry.is_some_and(|entry| entry.tt_pv);
        let mut state = NodeState {
            depth,
            alpha,
            beta,
            cut_node,
            tt_pv,
            tt_entry,
            static_eval,
            improving,
            excluded: None,
            move_count: 0,
        };
        if !PV && let Some(score) = self.prune_node(node, &state) {
            return score;
        }
        // Internal iterative reduction: a node that no earlier iteration found a move in is probably unimportant.
        state.depth -= i32::from(state.tt_move().is_none() && depth >= 4 && (PV || cut_node));

        let Some((score, best_move)) = self.try_moves::<PV>(node, state) else {
            return self.family.without_moves(&node.position, node.threats, node.ply);
        };
        let bound = match best_move {
            None => Bound::Upper,
            Some(_) if score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        if self.meter.has_time() {
            let result = TtEntry { best_move, score, bound, depth: state.depth, raw_eval, tt_pv };
            self.store(node, result);
            self.learn_from_score(node, &state, &result);
        }
        score
    }

    /// The best score, and its move if it beats alpha. Nothing if there is no move.
    #[inline(always)]
    pub fn try_moves<const PV: bool>(&mut self, node: &Node<F>, mut state: NodeState) -> Option<(i32, Option<Move>)> {
        debug_assert!(is_window(state.alpha, state.beta));
        debug_assert!(state.depth > 0 && state.move_count == 0);

        let position = &node.position;
        let mut best_score = -INFINITE;
        let mut best_move = None;
        let mut tried = ArrayVec::<Move, 32>::new();
        let killer = self.stack[node.ply].killer;
        let mut picker = MovePicker::new(state.tt_move(), killer, true);
        while let Some(mv) = picker.next(self, node) {
            if Some(mv) == state.excluded {
                continue;
            }
            state.move_count += 1;
            let is_quiet = !is_noisy::<F>(position, mv);
            let history = match is_quiet {
                true if state.move_count == 1 => 0,
                true => self.history.of_quiet(position, picker.situation(node))(mv) + picker.prior(),
                false => self.history.of_noisy(position, mv),
            };
            let picked = PickedMove { mv, is_quiet, history };
            if F::IS_ORTHODOX && best_score > -PROVEN {
                match self.prune_move(node, &state, picked) {
                    Skip::Nothing => {}
                    Skip::Move => continue,
                    Skip::QuietMoves => {
                        picker.skip_quiets();
                        continue;
                    }
                }
            }
            let extension = match self.extension::<PV>(node, &state, mv) {
                ControlFlow::Continue(plies) => plies,
                ControlFlow::Break(score) => return Some((score, Some(mv))),
            };
            // Where capture is compulsory, a late move is kept only if it forces one.
            let must_force = !F::IS_ORTHODOX && is_quiet && best_score > -PROVEN && self.is_late(&state);
            if must_force && is_calm(position, picker.situation(node).attacked, mv) {
                continue;
            }
            let child = self.child(node, Some(mv));
            if must_force && !child.in_check() {
                continue;
            }
            let reduction = self.reduction::<PV>(node, &child, &state, picked);
            let score = self.search_child::<PV>(&child, &state, state.depth - 1 + extension, reduction, best_score);
            best_score = best_score.max(score);
            if score > state.alpha {
                state.alpha = score;
                best_move = Some(mv);
                if PV {
                    self.update_pv(node.ply, mv);
                }
                if score >= state.beta {
                    self.stack[node.ply].cutoff_count += 1;
                    self.update_histories(node, mv, &tried, state.depth, || picker.situation(node));
                    break;
                }
            } else {
                let _ = tried.try_push(mv);
            }
            // This spares even the list of the quiet moves.
            if F::IS_ORTHODOX
                && best_score > -PROVEN
                && (self.is_late(&state) || self.is_futile(&state, state.depth - 1, 0))
            {
                picker.skip_quiets();
            }
        }
        (state.move_count > 0).then_some((best_score, best_move))
    }

    /// The score of a move for its maker. Any but the first is expected to fail, and is searched as cheaply as shows
    /// it.
    #[inline(always)]
    pub fn search_child<const PV: bool>(
        &mut self,
        child: &Node<F>,
        &NodeState { alpha, beta, cut_node, move_count, .. }: &NodeState,
        mut depth: i32,
        reduction: i32,
        best_score: i32,
    ) -> i32 {
        debug_assert!(move_count > 0);

        if !PV || move_count > 1 {
            let reduced = (depth - reduction).max(F::IS_ORTHODOX.into()).min(depth);
            self.stack[child.ply - 1].reduction = depth - reduced;
            let mut score = -self.search::<false>(child, reduced, -alpha - 1, -alpha, reduced < depth || !cut_node);
            self.stack[child.ply - 1].reduction = 0;
            if score > alpha && reduced < depth {
                depth += i32::from(score > best_score + FAR_AHEAD + 3 * depth)
                    - i32::from(score < best_score + BARELY_AHEAD);
                if reduced < depth {
                    score = -self.search::<false>(child, depth, -alpha - 1, -alpha, !cut_node);
                }
            }
            if !PV || score <= alpha {
                return score;
            }
        }
        -self.search::<true>(child, depth, -beta, -alpha, false)
    }
}
