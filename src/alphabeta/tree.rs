//! Principal variation search, with its pruning, reductions and extensions.
//!
//! A move is skipped only where another has already avoided a proven loss, and no margin or pass ever returns a
//! proven score. So a win or a loss that reaches the root rests on the rules alone.

use arrayvec::ArrayVec;

use super::exchange;
use super::family::Family;
use super::picker::{Picker, is_noisy};
use super::score::{INFINITE, PROVEN, as_estimate, is_proven, won_at};
use super::table::{Bound, TableEntry};
use super::thread::{Node, Thread};
use crate::board::{Move, Piece};
use crate::network::Evaluator;
use crate::rules::Rules;

/// What a ply of search is expected to lose at most, and what a quiet move is expected to gain at most.
const LOSS_A_PLY: i32 = 70;
const GAIN_A_PLY: i32 = 90;
/// The deepest nodes that are pruned by such margins.
const MARGIN_DEPTH: i32 = 7;
/// The history that is worth a ply of reduction.
const HISTORY_A_PLY: i32 = 6000;

/// The state of a node while its moves are tried.
struct Trial {
    depth: i32,
    alpha: i32,
    beta: i32,
    /// The evaluation, or a stored score that is closer; nothing if the position is forced.
    static_score: Option<i32>,
    /// Whether the mover stands better than on its last turn.
    is_improving: bool,
    /// The moves met so far, skipped ones too.
    count: i32,
}

impl Trial {
    /// Late move pruning and futility pruning: near the leaves, late quiet moves are not worth a look, and none is if
    /// alpha is far away.
    #[inline(always)]
    fn is_futile_or_late(&self) -> bool {
        let is_futile =
            |static_score| self.depth <= MARGIN_DEPTH && static_score + GAIN_A_PLY * (self.depth + 1) <= self.alpha;
        self.count >= (3 + self.depth * self.depth) >> u32::from(!self.is_improving)
            || self.static_score.is_some_and(is_futile)
    }

    #[inline(always)]
    fn is_pruned_by_exchange<F: Family>(&self, node: &Node<F>, mv: Move, is_quiet: bool) -> bool {
        self.depth <= MARGIN_DEPTH
            && !exchange::gains(&node.position, mv, self.depth * if is_quiet { -50 } else { -100 })
    }
}

impl<F: Family, E: Evaluator> Thread<'_, F, E> {
    /// The score of a node below the root. `PV` says that the window is open, and that the best line is wanted.
    pub fn search<const PV: bool>(&mut self, node: &Node<F>, mut depth: i32, alpha: i32, beta: i32) -> i32 {
        if PV {
            self.frames[node.ply].line.clear();
        }
        if depth <= 0 {
            return self.quiesce::<PV>(node, 1, alpha, beta);
        }
        self.prefetch(node);
        if let Some(score) = self.enter(node) {
            return score;
        }
        // Mate distance pruning: no line from here can be shorter than a win that is already in hand.
        let (alpha, beta) = (alpha.max(-won_at(node.ply)), beta.min(won_at(node.ply)));
        if alpha >= beta {
            return alpha;
        }
        // The table's answer arrives while this is worked out.
        let estimate = self.estimate(node, alpha - GAIN_A_PLY * (depth - 1)..beta + LOSS_A_PLY * (depth - 1));
        let entry = self.probe(node);
        if let Some(entry) = entry.filter(|entry| !PV && entry.depth >= depth && entry.settles(beta)) {
            return entry.score;
        }

        let is_improving = estimate > node.ply.checked_sub(2).and_then(|ply| self.frames[ply].estimate);
        self.frames[node.ply].estimate = estimate;
        self.frames[node.ply + 1].killer = None;
        let stored = entry.and_then(|entry| entry.best);
        // Internal iterative reduction: a node that no earlier iteration found a move in is probably unimportant.
        depth -= i32::from(stored.is_none() && depth >= 4);

        let is_closer = |entry: &TableEntry, estimate| entry.settles(estimate) && !is_proven(entry.score);
        let static_score =
            estimate.map(|estimate| entry.filter(|it| is_closer(it, estimate)).map_or(estimate, |it| it.score));
        let mut trial = Trial { depth, alpha, beta, static_score, is_improving, count: 0 };
        if F::IS_ORTHODOX
            && !PV
            && let Some(score) = self.prune_before_moves(node, &trial)
        {
            return score;
        }
        let Some((score, best)) = self.try_moves::<PV>(node, &mut trial, stored) else {
            return self.family.without_moves(&node.position, node.threats, node.ply);
        };
        let bound = match best {
            None => Bound::AtMost,
            Some(_) if score >= beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
        };
        if self.meter.has_time() {
            self.store(node, TableEntry { best, score, bound, depth });
        }
        score
    }

    /// Reverse futility pruning and null move pruning: a score of at least beta, if a margin or a pass shows it.
    #[inline(always)]
    fn prune_before_moves(
        &mut self,
        node: &Node<F>,
        &Trial { depth, beta, static_score, is_improving, .. }: &Trial,
    ) -> Option<i32> {
        let static_score = static_score.filter(|&static_score| static_score >= beta && !is_proven(beta))?;
        if depth <= MARGIN_DEPTH && static_score - LOSS_A_PLY * (depth - i32::from(is_improving)) - 10 >= beta {
            return Some((static_score + beta) / 2);
        }
        // With only pawns, to pass is often the best move.
        let board = node.position.board();
        let has_pieces = !node.position.ours().is_subset(board.pieces(Piece::Pawn) | board.pieces(Piece::King));
        if depth < 3 || !has_pieces || node.context[0].is_pass() {
            return None;
        }
        let child = self.child(node, None);
        let reduction = 4 + depth / 4 + ((static_score - beta) / 200).min(3);
        let score = -self.search::<false>(&child, depth - reduction, -beta, 1 - beta);
        (score >= beta).then_some(if is_proven(score) { beta.max(as_estimate(score)) } else { score })
    }

    /// The best score, and its move if it beats alpha. Nothing if there is no move.
    #[inline(always)]
    fn try_moves<const PV: bool>(
        &mut self,
        node: &Node<F>,
        trial: &mut Trial,
        stored: Option<Move>,
    ) -> Option<(i32, Option<Move>)> {
        let (mut best_score, mut best) = (-INFINITE, None);
        let mut failed = ArrayVec::<Move, 32>::new();
        let mut picker = Picker::new(node.threats, stored, self.frames[node.ply].killer, node.context, true);
        while let Some(mv) = picker.next(self.family, &node.position, self.history) {
            trial.count += 1;
            let is_quiet = !is_noisy::<F>(&node.position, mv);
            if F::IS_ORTHODOX && best_score > -PROVEN && trial.is_pruned_by_exchange(node, mv, is_quiet) {
                continue;
            }
            let child = self.child(node, Some(mv));
            let reduction = if is_quiet { self.reduction::<PV>(node, &child, mv, trial) } else { 0 };
            let depth = trial.depth - 1 + self.extension(node, &child);
            let score = self.search_child::<PV>(&child, depth, reduction, trial.count == 1, trial.alpha, trial.beta);
            best_score = best_score.max(score);
            if score > trial.alpha {
                (trial.alpha, best) = (score, Some(mv));
                if PV {
                    self.extend_line(node.ply, mv);
                }
                if score >= trial.beta {
                    self.learn(node, mv, &failed, trial.depth);
                    break;
                }
            } else {
                let _ = failed.try_push(mv);
            }
            if F::IS_ORTHODOX && best_score > -PROVEN && trial.is_futile_or_late() {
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
        depth: i32,
        reduction: i32,
        is_first: bool,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        if !PV || !is_first {
            let reduced = (depth - reduction).max(1).min(depth);
            let mut score = -self.search::<false>(child, reduced, -alpha - 1, -alpha);
            if score > alpha && reduced < depth {
                score = -self.search::<false>(child, depth, -alpha - 1, -alpha);
            }
            if !PV || score <= alpha {
                return score;
            }
        }
        -self.search::<true>(child, depth, -beta, -alpha)
    }

    /// A check, and a capture that was the only move, cost no depth. Far beyond the iteration's depth they do.
    #[inline(always)]
    fn extension(&self, node: &Node<F>, child: &Node<F>) -> i32 {
        let is_forcing = if F::IS_ORTHODOX {
            F::is_forced(child.threats)
        } else {
            F::is_forced(node.threats) && self.family.rules().count_moves(&node.position) == 1
        };
        i32::from(is_forcing && node.ply < self.root_depth * if F::IS_ORTHODOX { 2 } else { 4 })
    }

    /// Late move reductions: the plies by which a quiet move is searched less deep: more the later it comes, and the
    /// worse its history.
    #[inline(always)]
    fn reduction<const PV: bool>(&self, node: &Node<F>, child: &Node<F>, mv: Move, trial: &Trial) -> i32 {
        if trial.depth < 3 || trial.count <= 1 + i32::from(PV) {
            return 0;
        }
        let history = self.history.of_quiet(&node.position, node.context, mv);
        let spared = i32::from(PV) + i32::from(trial.is_improving) + i32::from(F::is_forced(child.threats));
        // Where capture is compulsory, nearly all tactics are moves that force one.
        let idle = if F::IS_ORTHODOX || F::is_forced(child.threats) { 0 } else { 2 };
        1 + idle + late_move_reduction(trial.depth, trial.count) - spared - history / HISTORY_A_PLY
    }

    /// Rewards the move that caused a cut-off, at the cost of those that were tried before it.
    fn learn(&mut self, node: &Node<F>, best: Move, failed: &[Move], depth: i32) {
        let (position, bonus) = (&node.position, (160 * depth - 80).min(1400));
        let is_quiet = !is_noisy::<F>(position, best);
        if is_quiet {
            self.frames[node.ply].killer = Some(best);
        }
        for (mv, bonus) in failed.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            if is_noisy::<F>(position, mv) {
                self.history.reward_noisy(position, mv, bonus);
            } else if is_quiet {
                self.history.reward_quiet(position, node.context, mv, bonus);
            }
        }
    }
}

/// About 0.75 + ln(depth) × ln(count) / 2.3.
#[inline(always)]
pub fn late_move_reduction(depth: i32, count: i32) -> i32 {
    // The bits of a float are nearly its logarithm, here to base 2 in 16ths.
    let log = |number: i32| ((number as f32).to_bits() >> 19) as i32 - (127 << 4);
    (920 + log(depth) * log(count)) / 1225
}
