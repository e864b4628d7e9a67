//! Which moves are searched deeper than the rest, and which less deep.

use std::ops::ControlFlow;

use super::family::Family;
use super::picker::is_noisy;
use super::score::is_proven;
use super::state::{NodeState, PickedMove};
use super::table::Bound;
use super::thread::{Node, Thread};
use crate::board::{Captures, Move};

/// The shallowest nodes that ask whether their best move is singular.
const SINGULAR_DEPTH: i32 = 6;
/// What a move must lose by the estimates to be reduced once more.
const POOR_MOVE: i32 = 65;
/// Reductions are summed in such parts of a ply.
const PLY: i32 = 1024;
/// So many of them are spared for each point of [`Node::doubt`].
const RELIEF_BY_DOUBT: i32 = 12;
/// In the losing games, so many are added for a move that forces no capture, and for one that leaves a choice of them.
const REDUCTION_IF_CALM: i32 = 2700;
const REDUCTION_IF_CHOICE: i32 = 1400;

impl<F: Family> Thread<'_, F> {
    /// The plies to add to a move's depth, or the score of the whole node. Far beyond the iteration's depth, nothing is
    /// extended.
    #[inline(always)]
    pub fn extension<const PV: bool>(&mut self, node: &Node<F>, state: &NodeState, mv: Move) -> ControlFlow<i32, i32> {
        match state.tt_entry {
            Some(tt_entry)
                if state.depth >= SINGULAR_DEPTH
                    && tt_entry.best_move == Some(mv)
                    && tt_entry.depth + 3 >= state.depth
                    && tt_entry.bound != Bound::Upper
                    && !is_proven(tt_entry.score)
                    && node.ply < 2 * self.root_depth =>
            {
                self.singular_extension(node, state, tt_entry.score, PV)
            }
            _ => ControlFlow::Continue(0),
        }
    }

    /// The table's move is extended if a shallow search shows all others to be worse than `tt_score`. If one of them
    /// reaches beta too, the node is done (multi-cut).
    #[inline(never)]
    fn singular_extension(
        &mut self,
        node: &Node<F>,
        state: &NodeState,
        tt_score: i32,
        pv_node: bool,
    ) -> ControlFlow<i32, i32> {
        debug_assert!(state.excluded.is_none() && !is_proven(tt_score));

        let beta = tt_score - self.tuning.singular_margin * state.depth / 16;
        let others = NodeState {
            depth: (state.depth - 1) / 2,
            alpha: beta - 1,
            beta,
            excluded: state.tt_move(),
            move_count: 0,
            ..*state
        };
        let singular_score = self.try_moves::<false>(node, others).map_or(beta - 1, |(score, _)| score);
        ControlFlow::Continue(if singular_score < beta {
            1 + i32::from(!pv_node && singular_score < beta - self.tuning.double_margin)
        } else if !pv_node && singular_score >= state.beta && !is_proven(singular_score) {
            return ControlFlow::Break(singular_score);
        } else if tt_score >= state.beta || state.cut_node {
            -2
        } else {
            0
        })
    }

    /// Late move reductions: the plies by which a move is searched less deep at first.
    #[inline(always)]
    pub fn reduction<const PV: bool>(
        &self,
        node: &Node<F>,
        child: &Node<F>,
        state: &NodeState,
        picked: PickedMove,
    ) -> i32 {
        if state.depth < 2 || state.move_count <= 1 + i32::from(PV) || !F::IS_ORTHODOX && !picked.is_quiet {
            return 0;
        }
        let tuning = &self.tuning;
        let gives_check = child.in_check();
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        let tt_noisy = state.tt_move().is_some_and(|mv| is_noisy::<F>(&node.position, mv));
        let has_failed_low = state.tt_entry.is_some_and(|entry| entry.score <= state.alpha);
        let reduction = self.usual_reduction(state.depth, state.move_count, picked.history)
            + when(state.cut_node, tuning.reduction_if_cut)
            + when(!state.improving, tuning.reduction_if_worsening)
            + when(tt_noisy && picked.is_quiet, tuning.reduction_if_noisy_is_best)
            + when(self.stack[child.ply].cutoff_count > 3, PLY * 3 / 4)
            + when(state.tt_pv && has_failed_low, PLY * 2 / 3)
            // Where capture is compulsory, nearly all tactics are moves that force one, and most leave no choice.
            + match F::compulsory(child.threats) {
                Captures::None => when(!F::IS_ORTHODOX, REDUCTION_IF_CALM),
                Captures::One(_) => 0,
                Captures::Several => REDUCTION_IF_CHOICE,
            }
            - RELIEF_BY_DOUBT * node.doubt()
            - when(state.tt_pv, tuning.relief_if_pv)
            - when(gives_check, tuning.relief_if_check)
            - when(!picked.is_quiet, tuning.relief_if_noisy);
        reduction / PLY
    }

    /// The depth of a node after a reduced move, now that its change to the evaluation is known. That is in favour
    /// of the side that is now to move.
    #[inline(always)]
    pub fn in_hindsight(&self, node: &Node<F>, depth: i32, eval_change: i32) -> i32 {
        match self.stack[node.ply - 1].reduction {
            3.. if eval_change < 0 => depth + 1,
            1.. if eval_change > POOR_MOVE && depth >= 2 => depth - 1,
            _ => depth,
        }
    }

    /// In 1024ths of a ply: more the later a move comes, and the worse its history.
    #[inline(always)]
    pub fn usual_reduction(&self, depth: i32, move_count: i32, history: i32) -> i32 {
        // The bits of a float are nearly its logarithm, here to base 2 in 16ths. 533 is (16 / ln 2)².
        let log2 = |number: i32| ((number as f32).to_bits() >> 19) as i32 - (127 << 4);
        let tuning = &self.tuning;
        tuning.reduction + tuning.reduction_growth * log2(depth) * log2(move_count) / 533
            - history * tuning.relief_by_history / PLY
    }
}
