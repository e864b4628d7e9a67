//! What is not searched at all.

use super::exchange;
use super::family::Family;
use super::score::{as_estimate, is_proven};
use super::table::TableEntry;
use super::thread::{Node, Thread};
use super::trial::{PickedMove, Trial};
use crate::board::Piece;

/// The deepest nodes that are pruned by margins.
const MARGIN_DEPTH: i32 = 8;
const HISTORY_DEPTH: i32 = 4;

/// What is skipped because of a move.
pub enum Skip {
    Nothing,
    Move,
    /// This one and all that are still to come.
    QuietMoves,
}

/// An estimate, or a stored score that is known to be closer.
#[inline(always)]
pub fn refined(estimate: i32, entry: Option<TableEntry>) -> i32 {
    entry.filter(|entry| entry.settles(estimate) && !is_proven(entry.score)).map_or(estimate, |entry| entry.score)
}

impl<F: Family> Thread<'_, F> {
    /// A score outside a null window, if less than a search of the moves shows it.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node<F>, trial: &Trial) -> Option<i32> {
        let (&Trial { depth, beta, .. }, tuning) = (trial, &self.tuning);
        let guess = refined(trial.estimate.filter(|_| !is_proven(beta))?, trial.entry);
        // Reverse futility pruning.
        let loss = tuning.loss_a_ply * depth - if trial.is_improving { tuning.loss_if_improving } else { 0 };
        if depth <= MARGIN_DEPTH && guess - loss.max(10) >= beta {
            return Some((guess + beta) / 2);
        }
        if F::IS_ORTHODOX { self.null_move(node, trial, guess - beta) } else { None }
    }

    /// Null move pruning: if even a pass keeps the score at beta, a move will.
    #[inline(always)]
    fn null_move(&mut self, node: &Node<F>, &Trial { depth, beta, .. }: &Trial, lead: i32) -> Option<i32> {
        // With only pawns, to pass is often the best move.
        let (board, tuning) = (node.position.board(), &self.tuning);
        let has_pieces = !node.position.ours().is_subset(board.pieces(Piece::Pawn) | board.pieces(Piece::King));
        if depth < 3 || lead < 0 || !has_pieces || node.context[0].is_pass() {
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
    pub fn is_late(&self, &Trial { depth, count, is_improving, .. }: &Trial) -> bool {
        let (first, growth) =
            if is_improving { (3, self.tuning.moves_if_improving) } else { (2, self.tuning.moves_if_not) };
        count >= first + growth * depth * depth / 64
    }

    /// Futility pruning: whether a quiet move that is searched to this depth has no hope of reaching alpha.
    #[inline(always)]
    pub fn is_futile(&self, &Trial { estimate, alpha, .. }: &Trial, depth: i32) -> bool {
        let gain = self.tuning.quiet_gain + self.tuning.quiet_gain_a_ply * depth;
        depth <= MARGIN_DEPTH && estimate.is_some_and(|estimate| estimate + gain <= alpha && !is_proven(alpha))
    }

    /// Pruning by futility, by history and by static exchange evaluation.
    #[inline(always)]
    pub fn prune_move(&self, node: &Node<F>, trial: &Trial, PickedMove { mv, is_quiet, history }: PickedMove) -> Skip {
        let (tuning, mut depth) = (&self.tuning, trial.depth);
        if is_quiet {
            if depth <= HISTORY_DEPTH && history < -tuning.bad_history * depth {
                return Skip::QuietMoves;
            }
            depth = (depth - self.usual_reduction(depth, trial.count, history) / 1024).max(0);
            if self.is_futile(trial, depth) {
                return Skip::QuietMoves;
            }
        }
        let loss = if is_quiet { tuning.quiet_loss * depth } else { tuning.noisy_loss * depth + history / 64 };
        if depth <= MARGIN_DEPTH && !exchange::gains(&node.position, mv, -loss) { Skip::Move } else { Skip::Nothing }
    }
}
