//! Which moves are searched deeper than the rest, and which less deep.

use std::ops::ControlFlow;

use super::family::Family;
use super::picker::is_noisy;
use super::score::is_proven;
use super::table::Bound;
use super::thread::{Node, Thread};
use super::trial::{PickedMove, Trial};
use crate::board::Move;
use crate::rules::Rules;

/// The shallowest nodes that ask whether their best move is singular.
const SINGULAR_DEPTH: i32 = 6;
/// What a move must lose by the estimates to be reduced once more.
const POOR_MOVE: i32 = 80;
/// Reductions are summed in such parts of a ply.
const PLY: i32 = 1024;

impl<F: Family> Thread<'_, F> {
    /// The plies to add to a move's depth, or the score of the whole node. Far beyond the iteration's depth, nothing is
    /// extended.
    #[inline(always)]
    pub fn extension<const PV: bool>(&mut self, node: &Node<F>, trial: &Trial, mv: Move) -> ControlFlow<i32, i32> {
        if !F::IS_ORTHODOX && F::is_forced(node.threats) && self.family.rules().count_moves(&node.position) == 1 {
            return ControlFlow::Continue((node.ply < 4 * self.root_depth).into());
        }
        match trial.entry {
            Some(entry)
                if trial.depth >= SINGULAR_DEPTH
                    && entry.best == Some(mv)
                    && entry.depth + 3 >= trial.depth
                    && entry.bound != Bound::AtMost
                    && !is_proven(entry.score)
                    && node.ply < 2 * self.root_depth =>
            {
                self.singular_extension(node, trial, entry.score, PV)
            }
            _ => ControlFlow::Continue(0),
        }
    }

    /// The table's move is extended if a shallow search shows all others to be worse than its `score`. If one of them
    /// reaches beta too, the node is done (multi-cut).
    #[inline(never)]
    fn singular_extension(&mut self, node: &Node<F>, trial: &Trial, score: i32, is_pv: bool) -> ControlFlow<i32, i32> {
        let beta = score - self.tuning.singular_margin * trial.depth / 16;
        let others =
            Trial { depth: (trial.depth - 1) / 2, alpha: beta - 1, beta, excluded: trial.stored(), count: 0, ..*trial };
        let rival = self.try_moves::<false>(node, others).map_or(beta - 1, |(score, _)| score);
        ControlFlow::Continue(if rival < beta {
            1 + i32::from(!is_pv && rival < beta - self.tuning.double_margin)
        } else if !is_pv && rival >= trial.beta && !is_proven(rival) {
            return ControlFlow::Break(rival);
        } else if score >= trial.beta || trial.is_cut {
            -2
        } else {
            0
        })
    }

    /// Late move reductions: the plies by which a move is searched less deep at first.
    #[inline(always)]
    pub fn reduction<const PV: bool>(&self, node: &Node<F>, child: &Node<F>, trial: &Trial, picked: PickedMove) -> i32 {
        if trial.depth < 2 || trial.count <= 1 + i32::from(PV) || !F::IS_ORTHODOX && !picked.is_quiet {
            return 0;
        }
        let (tuning, is_forcing) = (&self.tuning, F::is_forced(child.threats));
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        let is_noisy_best = trial.stored().is_some_and(|mv| is_noisy::<F>(&node.position, mv));
        let reduction = self.usual_reduction(trial.depth, trial.count, picked.history)
            + when(trial.is_cut, tuning.reduction_if_cut)
            + when(!trial.is_improving, tuning.reduction_if_worsening)
            + when(is_noisy_best && picked.is_quiet, tuning.reduction_if_noisy_is_best)
            + when(self.frames[child.ply].cut_offs > 3, PLY * 3 / 4)
            // Where capture is compulsory, nearly all tactics are moves that force one.
            + when(!F::IS_ORTHODOX && !is_forcing, 2 * PLY)
            - when(trial.was_pv, tuning.relief_if_pv)
            - when(is_forcing, tuning.relief_if_check)
            - when(!picked.is_quiet, tuning.relief_if_noisy);
        reduction / PLY
    }

    /// The depth of a node after a reduced move, now that its `change` to the estimate is known. That is in favour of
    /// the side that is now to move.
    #[inline(always)]
    pub fn in_hindsight(&self, node: &Node<F>, depth: i32, change: i32) -> i32 {
        match self.frames[node.ply - 1].reduction {
            3.. if change < 0 => depth + 1,
            1.. if change > POOR_MOVE && depth >= 2 => depth - 1,
            _ => depth,
        }
    }

    /// In 1024ths of a ply: more the later a move comes, and the worse its history.
    #[inline(always)]
    pub fn usual_reduction(&self, depth: i32, count: i32, history: i32) -> i32 {
        // The bits of a float are nearly its logarithm, here to base 2 in 16ths. 533 is (16 / ln 2)².
        let log = |number: i32| ((number as f32).to_bits() >> 19) as i32 - (127 << 4);
        let tuning = &self.tuning;
        tuning.reduction + tuning.reduction_growth * log(depth) * log(count) / 533
            - history * tuning.relief_by_history / PLY
    }
}
