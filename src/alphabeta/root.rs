//! Iterative deepening at the root, with aspiration windows and several lines.

use super::family::Family;
use super::history::Situation;
use super::picker::is_noisy;
use super::score::{self, INFINITE, MAX_DEPTH};
use super::see;
use super::state::{NodeState, PickedMove};
use super::thread::{Node, Thread};
use crate::board::Move;
use crate::rules::Turn;
use crate::search::{Line, Verdict};

/// Half the width of the first aspiration window.
const FIRST_DELTA: i32 = 7;

/// Hears of each move of the root that the search turns to, and of its place from 1 on.
pub type OnRootMove<'a> = &'a mut dyn FnMut(Move, usize);

/// A move of the root, and what the last search of it found.
#[derive(Clone)]
pub struct RootMove {
    mv: Move,
    /// The line that follows.
    replies: Vec<Move>,
    score: i32,
    verdict: Verdict,
    pub nodes: u64,
}

impl RootMove {
    pub fn new(mv: Move) -> RootMove {
        RootMove { mv, replies: Vec::new(), score: 0, verdict: Verdict::Unknown, nodes: 0 }
    }

    pub fn mv(&self) -> Move {
        self.mv
    }

    pub fn line(&self) -> Line {
        let turns = [self.mv].iter().chain(&self.replies).map(|&mv| Turn::from(&[mv][..])).collect();
        Line::new(turns, self.verdict, self.verdict.score().unwrap_or(score::as_estimate(self.score)))
    }
}

impl<F: Family> Thread<'_, F> {
    /// Brings the best `lines` of `moves` to the front, in order. Returns false if the search ended first; then the
    /// first move is still the best that is known.
    pub fn iterate(
        &mut self,
        root: &Node<F>,
        moves: &mut [RootMove],
        lines: usize,
        depth: i32,
        on_move: OnRootMove,
    ) -> bool {
        debug_assert!(0 < depth && depth <= MAX_DEPTH as i32);
        debug_assert!(0 < lines && lines <= moves.len());

        self.root_depth = depth as usize;
        self.stack[0].static_eval = self.raw_eval(root, None).map(|raw_eval| root.static_eval(raw_eval));
        let situation =
            Situation { context: root.context, attacked: root.position.board().attacked_by(!root.position.side()) };
        let already_ranked = if depth == 1 { 0 } else { lines };
        moves[already_ranked..].sort_by_cached_key(|it| -self.merit(root, situation, it.mv()));
        for pv_index in 0..lines {
            let previous_score = moves[pv_index].score;
            let mut delta = FIRST_DELTA;
            // A move that has reached beta needs less depth to show it again.
            let mut fail_highs = 0;
            let is_steady = depth >= 4 && !score::is_proven(previous_score);
            let mut alpha = if is_steady { previous_score - delta } else { -INFINITE };
            let mut beta = if is_steady { previous_score + delta } else { INFINITE };
            loop {
                let on_move = &mut |mv, place| on_move(mv, pv_index + place);
                let window = (alpha, beta);
                let Some(score) =
                    self.search_root(root, situation, &mut moves[pv_index..], depth - fail_highs, window, on_move)
                else {
                    return false;
                };
                delta += delta / 2;
                if score <= alpha {
                    alpha = (score - delta).max(-INFINITE);
                    fail_highs = 0;
                } else if score >= beta {
                    beta = (score + delta).min(INFINITE);
                    fail_highs = if score::is_proven(score) { 0 } else { (fail_highs + 1).min(2) };
                } else {
                    break;
                }
            }
        }
        moves[..lines].sort_by_key(|root_move| -root_move.score);
        true
    }

    /// The order of the moves that have not been best: sound captures, quiet moves by their history, and the rest.
    fn merit(&self, root: &Node<F>, situation: Situation, mv: Move) -> i32 {
        match is_noisy::<F>(&root.position, mv) {
            false => self.history.of_quiet(&root.position, situation)(mv),
            true if F::IS_ORTHODOX && !see::is_at_least(&root.position, mv, 0) => i16::MIN.into(),
            true => i32::from(i16::MAX) + see::value_on(root.position.board(), mv.victim()),
        }
    }

    /// Searches `moves`, and brings each that beats alpha to the front.
    fn search_root(
        &mut self,
        root: &Node<F>,
        situation: Situation,
        moves: &mut [RootMove],
        depth: i32,
        (alpha, beta): (i32, i32),
        on_move: OnRootMove,
    ) -> Option<i32> {
        debug_assert!(score::is_window(alpha, beta));
        debug_assert!(depth > 0 && root.ply == 0);

        let mut state = NodeState {
            depth,
            alpha,
            beta,
            cut_node: false,
            tt_pv: true,
            tt_entry: None,
            static_eval: None,
            improving: true,
            excluded: None,
            move_count: 0,
        };
        let mut best_score = -INFINITE;
        for index in 0..moves.len() {
            let mv = moves[index].mv();
            on_move(mv, index + 1);
            let nodes_before = self.meter.nodes();
            state.move_count += 1;
            let child = self.child(root, Some(mv));
            let is_quiet = !is_noisy::<F>(&root.position, mv);
            let history = if is_quiet { self.history.of_quiet(&root.position, situation)(mv) } else { 0 };
            let reduction = self.reduction::<true>(root, &child, &state, PickedMove { mv, is_quiet, history });
            let score = self.search_child::<true>(&child, &state, depth - 1, reduction, best_score);
            if !self.meter.has_time() {
                return None;
            }
            moves[index].nodes += self.meter.nodes() - nodes_before;
            best_score = best_score.max(score);
            if score > state.alpha {
                // At beta or above, a score only says "at least", and its line is cut short.
                let verdict = if score < beta { score::verdict(score) } else { Verdict::Unknown };
                moves[index] = RootMove { replies: self.stack[1].pv.to_vec(), score, verdict, ..moves[index] };
                moves[..=index].rotate_right(1);
                state.alpha = score;
                self.update_histories(root, mv, &[], depth, || situation);
                if score >= beta {
                    break;
                }
            }
        }
        Some(best_score)
    }
}
