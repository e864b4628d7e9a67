//! Iterative deepening at the root, with aspiration windows and several lines.

use super::exchange;
use super::family::Family;
use super::history::Situation;
use super::picker::is_noisy;
use super::score::{self, INFINITE};
use super::thread::{Node, Thread};
use super::trial::{PickedMove, Trial};
use crate::board::Move;
use crate::rules::Turn;
use crate::search::{Line, Verdict};

/// Half the width of the first aspiration window.
const WINDOW: i32 = 14;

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

    pub fn mv(&self) -> Move {
        self.moves[0]
    }

    pub fn line(&self) -> Line {
        let turns = self.moves.iter().map(|&mv| Turn::from(&[mv][..])).collect();
        Line::new(turns, self.verdict, self.verdict.score().unwrap_or(score::as_estimate(self.score)))
    }
}

impl<F: Family> Thread<'_, F> {
    /// Brings the best `lines` of `moves` to the front, in order. Returns false if the search ended first; then the
    /// first move is still the best that is known.
    pub fn iterate(&mut self, root: &Node<F>, moves: &mut [RootMove], lines: usize, depth: i32) -> bool {
        self.root_depth = depth as usize;
        self.frames[0].estimate =
            self.features(root).map(|features| root.estimate(self.evaluation(root, &features, None)));
        let situation =
            Situation { context: root.context, attacked: root.position.board().attacked_by(!root.position.side()) };
        moves[if depth == 1 { 0 } else { lines }..].sort_by_cached_key(|it| -self.merit(root, situation, it.mv()));
        for first in 0..lines {
            let (guess, mut margin) = (moves[first].score, WINDOW);
            // A move that has reached beta needs less depth to show it again.
            let mut shortfall = 0;
            let is_steady = depth >= 4 && !score::is_proven(guess);
            let (mut alpha, mut beta) =
                if is_steady { (guess - margin, guess + margin) } else { (-INFINITE, INFINITE) };
            loop {
                let Some(score) =
                    self.search_root(root, situation, &mut moves[first..], depth - shortfall, alpha, beta)
                else {
                    return false;
                };
                margin += margin / 2;
                if score <= alpha {
                    (alpha, shortfall) = ((score - margin).max(-INFINITE), 0);
                } else if score >= beta {
                    beta = (score + margin).min(INFINITE);
                    shortfall = if score::is_proven(score) { 0 } else { (shortfall + 1).min(2) };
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
            true if F::IS_ORTHODOX && !exchange::gains(&root.position, mv, 0) => i16::MIN.into(),
            true => i32::from(i16::MAX) + exchange::value_on(root.position.board(), mv.victim()),
        }
    }

    /// Searches `moves`, and brings each that beats alpha to the front.
    fn search_root(
        &mut self,
        root: &Node<F>,
        situation: Situation,
        moves: &mut [RootMove],
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let (entry, estimate, excluded) = (None, None, None);
        let mut trial = Trial {
            depth,
            alpha,
            beta,
            is_cut: false,
            was_pv: true,
            entry,
            estimate,
            is_improving: true,
            excluded,
            count: 0,
        };
        let mut best_score = -INFINITE;
        for index in 0..moves.len() {
            let (mv, before) = (moves[index].mv(), self.meter.nodes());
            trial.count += 1;
            let (child, is_quiet) = (self.child(root, Some(mv)), !is_noisy::<F>(&root.position, mv));
            let history = if is_quiet { self.history.of_quiet(&root.position, situation)(mv) } else { 0 };
            let reduction = self.reduction::<true>(root, &child, &trial, PickedMove { mv, is_quiet, history });
            let score = self.search_child::<true>(&child, &trial, depth - 1, reduction, best_score);
            if !self.meter.has_time() {
                return None;
            }
            moves[index].nodes += self.meter.nodes() - before;
            best_score = best_score.max(score);
            if score > trial.alpha {
                self.extend_line(0, mv);
                // At beta or above, a score only says "at least", and its line is cut short.
                let verdict = if score < beta { score::verdict(score) } else { Verdict::Unknown };
                moves[index] = RootMove { moves: self.frames[0].line.to_vec(), score, verdict, ..moves[index] };
                moves[..=index].rotate_right(1);
                trial.alpha = score;
                self.learn_from_best(root, mv, &[], depth, || situation);
                if score >= beta {
                    break;
                }
            }
        }
        Some(best_score)
    }
}
