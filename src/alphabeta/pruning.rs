//! What is not searched at all.

use super::family::Family;
use super::picker::MovePicker;
use super::score::{as_estimate, is_proven};
use super::see;
use super::state::{NodeState, PickedMove};
use super::table::{Bound, TtEntry};
use super::thread::{Node, Thread};
use crate::board::{BitBoard, Move, Piece};
use crate::rules::Position;

/// The deepest nodes that are pruned by margins.
const MARGIN_DEPTH: i32 = 8;
const HISTORY_DEPTH: i32 = 4;
/// So much history lets a quiet move gain a hundredth of a pawn more.
const HISTORY_A_POINT: i32 = 100;
/// Razoring: the deepest nodes, and how far below alpha the estimate must be for each ply.
const RAZOR_DEPTH: i32 = 4;
const RAZOR_MARGIN: i32 = 250;
/// ProbCut: the plies that its search is short of, and by how much it must beat beta if the mover is not improving.
const PROBCUT_REDUCTION: i32 = 4;
const PROBCUT_MARGIN: i32 = 180;
/// Futility pruning of captures: the deepest nodes, and what a ply is expected to gain at most, beside the victim.
const CAPTURE_DEPTH: i32 = 5;
const CAPTURE_GAIN: i32 = 150;
/// In the losing games, a side with fewer men is too often glad to pass.
const MEN_TO_PASS: u32 = 6;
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

/// Whether a quiet move is seen to force no capture, without making it. The waiting side has these squares `attacked`.
#[inline(always)]
pub fn is_calm(position: &Position, attacked: BitBoard, mv: Move) -> bool {
    !attacked.has(mv.to()) && attacked.is_disjoint(position.ours())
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
        let eval = refined(state.static_eval.filter(|_| !is_proven(beta) && !is_crushing::<F>(-beta))?, state.tt_entry);
        // Razoring: so far behind, only a capture could help.
        if F::IS_ORTHODOX && depth <= RAZOR_DEPTH && eval + RAZOR_MARGIN * depth < beta && !is_crushing::<F>(beta) {
            let score = self.qsearch::<false>(node, beta - 1, beta);
            if score < beta && !is_proven(score) {
                return Some(score);
            }
        }
        // Reverse futility pruning.
        let tuning = &self.tuning;
        let loss =
            tuning.loss_a_ply * depth + node.doubt() / 2 - if state.improving { tuning.loss_if_improving } else { 0 };
        if depth <= MARGIN_DEPTH && eval - loss.max(10) >= beta {
            return Some((eval + beta) / 2);
        }
        match self.null_move(node, state, eval - beta) {
            None if F::IS_ORTHODOX && depth > PROBCUT_REDUCTION => self.probcut(node, state),
            score => score,
        }
    }

    /// ProbCut: a capture that beats beta by far in a shallow search will reach it in a deep one.
    #[inline(never)]
    fn probcut(&mut self, node: &Node<F>, state: &NodeState) -> Option<i32> {
        let &NodeState { depth, beta, cut_node, tt_pv, .. } = state;
        let margin = PROBCUT_MARGIN - if state.improving { PROBCUT_MARGIN / 4 } else { 0 };
        let high = beta + margin;
        let is_refuted = |entry: TtEntry| entry.score < high && entry.depth > depth - PROBCUT_REDUCTION;
        if is_crushing::<F>(high) || state.tt_entry.is_some_and(is_refuted) {
            return None;
        }
        let least_gain = high - state.static_eval?;
        let mut picker = MovePicker::new(None, None, false);
        while let Some(mv) = picker.next(self, node) {
            if !see::is_at_least(&node.position, mv, least_gain) {
                continue;
            }
            let child = self.child(node, Some(mv));
            let mut score = -self.qsearch::<false>(&child, -high, 1 - high);
            if score >= high {
                score = -self.search::<false>(&child, depth - PROBCUT_REDUCTION, -high, 1 - high, !cut_node);
            }
            if score >= high && self.meter.has_time() {
                let depth = depth - PROBCUT_REDUCTION + 1;
                let best_move = Some(mv);
                self.store(node, TtEntry { best_move, score, bound: Bound::Lower, depth, raw_eval: None, tt_pv });
                return Some(if is_proven(score) { score } else { score - margin });
            }
        }
        None
    }

    /// Null move pruning: if even a pass keeps the score at beta, a move will.
    #[inline(always)]
    fn null_move(&mut self, node: &Node<F>, &NodeState { depth, beta, .. }: &NodeState, lead: i32) -> Option<i32> {
        let board = node.position.board();
        let tuning = &self.tuning;
        // With only pawns, zugzwang is common.
        let has_pieces = !node.position.ours().is_subset(board.pieces(Piece::Pawn) | board.pieces(Piece::King));
        let has_spare_moves = has_pieces && (F::IS_ORTHODOX || node.position.ours().len() >= MEN_TO_PASS);
        if depth < 3 || lead < 0 || !has_spare_moves || node.context[0].is_null() {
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
        let fewest = 2 + i32::from(improving) + i32::from(F::IS_ORTHODOX);
        let growth = if improving { self.tuning.moves_if_improving } else { self.tuning.moves_if_not };
        move_count >= fewest + growth * depth * depth / 64
    }

    /// Futility pruning: whether a quiet move with this depth and history has no hope of reaching alpha.
    #[inline(always)]
    pub fn is_futile(&self, &NodeState { static_eval, alpha, .. }: &NodeState, depth: i32, history: i32) -> bool {
        let gain = self.tuning.quiet_gain + self.tuning.quiet_gain_a_ply * depth + history / HISTORY_A_POINT;
        depth <= MARGIN_DEPTH
            && static_eval.is_some_and(|static_eval| static_eval + gain <= alpha && !is_proven(alpha))
            && !is_crushing::<F>(alpha)
    }

    /// The same for a capture, which gains its victim.
    #[inline(always)]
    fn is_futile_capture(node: &Node<F>, state: &NodeState, PickedMove { mv, history, .. }: PickedMove) -> bool {
        let gain = CAPTURE_GAIN * (state.depth + 1) + see::value_on(node.position.board(), mv.victim()) + history / 32;
        state.depth <= CAPTURE_DEPTH
            && mv.promotion().is_none()
            && state.static_eval.is_some_and(|static_eval| static_eval + gain <= state.alpha)
            && !is_crushing::<F>(state.alpha)
    }

    /// Pruning by futility, by history and by static exchange evaluation.
    #[inline(always)]
    pub fn prune_move(&self, node: &Node<F>, state: &NodeState, picked: PickedMove) -> Skip {
        let PickedMove { mv, is_quiet, history } = picked;
        let tuning = &self.tuning;
        let mut depth = state.depth;
        if is_quiet {
            if depth <= HISTORY_DEPTH && history < -tuning.bad_history * depth {
                return Skip::QuietMoves;
            }
            depth = (depth - self.usual_reduction(depth, state.move_count, history) / 1024).max(0);
            if self.is_futile(state, depth, history) {
                return Skip::QuietMoves;
            }
        } else if Self::is_futile_capture(node, state, picked) {
            return Skip::Move;
        }
        let loss =
            if is_quiet { tuning.quiet_loss * depth * depth / 2 } else { tuning.noisy_loss * depth + history / 64 };
        if depth <= MARGIN_DEPTH && !see::is_at_least(&node.position, mv, -loss) { Skip::Move } else { Skip::Nothing }
    }
}
