//! Iterative deepening at the root, with aspiration windows and several lines.

use super::family::Family;
use super::score::{self, INFINITE};
use super::thread::{Node, Thread};
use super::tree::late_move_reduction;
use crate::board::Move;
use crate::network::Evaluator;
use crate::rules::Turn;
use crate::search::{Line, Verdict};

/// Half the width of the first aspiration window.
const WINDOW: i32 = 16;

/// A move of the root, and what the last search of it found.
#[derive(Clone)]
pub struct RootMove {
    /// The move, and the line that follows.
    moves: Vec<Move>,
    score: i32,
    verdict: Verdict,
    pub nodes: u64,
}

impl RootMove {
    pub fn new(mv: Move) -> RootMove {
        RootMove { moves: vec![mv], score: 0, verdict: Verdict::Unknown, nodes: 0 }
    }

    pub fn line(&self) -> Line {
        let turns = self.moves.iter().map(|&mv| Turn::from(&[mv][..])).collect();
        Line { turns, verdict: self.verdict, score: self.verdict.score().unwrap_or(score::as_estimate(self.score)) }
    }
}

impl<F: Family, E: Evaluator> Thread<'_, F, E> {
    /// Brings the best `lines` of `moves` to the front, in order. Returns false if the search ended first; then the
    /// first move is still the best that is known.
    pub fn iterate(&mut self, root: &Node<F>, moves: &mut [RootMove], lines: usize, depth: i32) -> bool {
        self.root_depth = depth as usize;
        for first in 0..lines {
            let (guess, mut margin) = (moves[first].score, WINDOW);
            let is_steady = depth >= 5 && !score::is_proven(guess);
            let (mut alpha, mut beta) =
                if is_steady { (guess - margin, guess + margin) } else { (-INFINITE, INFINITE) };
            loop {
                let Some(score) = self.search_root(root, &mut moves[first..], depth, alpha, beta) else { return false };
                margin *= 2;
                if score <= alpha {
                    alpha = (score - margin).max(-INFINITE);
                } else if score >= beta {
                    beta = (score + margin).min(INFINITE);
                } else {
                    break;
                }
            }
        }
        moves[..lines].sort_by_key(|root_move| -root_move.score);
        true
    }

    /// Searches `moves`, and brings each that beats alpha to the front.
    fn search_root(
        &mut self,
        root: &Node<F>,
        moves: &mut [RootMove],
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let mut best_score = -INFINITE;
        for index in 0..moves.len() {
            let (mv, before) = (moves[index].moves[0], self.meter.nodes());
            let child = self.child(root, Some(mv));
            let is_late = index >= 3 && child.position.quiet_series() > 0;
            let reduction = if is_late { late_move_reduction(depth, index as i32) - 1 } else { 0 };
            let score = self.search_child::<true>(&child, depth - 1, reduction, index == 0, alpha, beta);
            if !self.meter.has_time() {
                return None;
            }
            moves[index].nodes += self.meter.nodes() - before;
            best_score = best_score.max(score);
            if score > alpha {
                self.extend_line(0, mv);
                // At beta or above, a score only says "at least", and its line is cut short.
                let verdict = if score < beta { score::verdict(score) } else { Verdict::Unknown };
                moves[index] = RootMove { moves: self.frames[0].line.to_vec(), score, verdict, ..moves[index] };
                moves[..=index].rotate_right(1);
                alpha = score;
                if score >= beta {
                    break;
                }
            }
        }
        Some(best_score)
    }
}
