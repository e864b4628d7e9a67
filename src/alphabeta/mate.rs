//! The exact search for a win or a loss in so many moves. It prunes nothing, so it misses no zugzwang and no quiet key.

use super::family::Family;
use super::picker::is_noisy;
use super::score::MAX_DEPTH;
use super::table::{Bound, TtEntry};
use super::thread::{Node, Thread};
use crate::board::{Color, Move, MoveList, mix};
use crate::rules::{QUIET_PLIES_TO_DRAW, Rules, Turn};
use crate::search::{Line, Report, Verdict};

/// Tries each move of the root for a win (or a loss) in one ply, then in more. It can stop and go on.
pub struct MateSearch {
    is_for_loss: bool,
    /// The lines that have been found, the quickest first.
    lines: Vec<Line>,
    wanted: usize,
    /// The moves that have no such line yet, and the next of them to try in so many `plies`.
    moves: Vec<Move>,
    next: usize,
    plies: u32,
    most_plies: u32,
}

impl MateSearch {
    /// A search for `wanted` of these moves that win within so many `turns` of the mover. With negative `turns` it is
    /// to show that all of them lose.
    pub fn new(moves: Vec<Move>, turns: i32, wanted: usize) -> MateSearch {
        let most_plies = (2 * turns.unsigned_abs()).min(MAX_DEPTH);
        MateSearch { is_for_loss: turns < 0, lines: Vec::new(), wanted, moves, next: 0, plies: 1, most_plies }
    }

    /// Whether a search that has reached this depth can add nothing to the answer.
    pub fn is_answered(&self, depth: u32) -> bool {
        self.has_found() || self.plies > self.most_plies && depth >= self.most_plies
    }

    /// Whether it has all the lines that are wanted.
    pub fn has_found(&self) -> bool {
        if self.is_for_loss { self.moves.is_empty() } else { self.lines.len() == self.wanted }
    }

    /// Whether a verdict is the one that is sought, and quick enough. Nothing if it is of another kind.
    pub fn accepts(&self, verdict: Verdict) -> Option<bool> {
        match (verdict, self.is_for_loss) {
            (Verdict::Win(plies), false) | (Verdict::Loss(plies), true) => Some(plies <= self.most_plies),
            _ => None,
        }
    }

    /// Searches for about so many nodes, or until it is done.
    pub fn work<F: Family>(&mut self, thread: &mut Thread<F>, root: &Node<F>, nodes: u64) -> Option<()> {
        let until = thread.meter.nodes().saturating_add(nodes);
        let winner = if self.is_for_loss { !root.position.side() } else { root.position.side() };
        while !self.has_found() && self.plies <= self.most_plies {
            let Some(&mv) = self.moves.get(self.next) else {
                // Only the winner's own move can mate.
                let ends_with_winner = self.plies.is_multiple_of(2) == self.is_for_loss;
                self.plies += if F::IS_ORTHODOX && ends_with_winner { 2 } else { 1 };
                self.next = 0;
                continue;
            };
            let child = thread.child(root, Some(mv));
            if thread.is_won(&child, winner, self.plies - 1, until)? {
                let moves = [vec![mv], thread.way_to_win(child, winner, self.plies - 1)?].concat();
                let turns = moves.chunks(1).map(Turn::from).collect();
                let verdict = if self.is_for_loss { Verdict::Loss(self.plies) } else { Verdict::Win(self.plies) };
                self.lines.push(Line::new(turns, verdict, verdict.score()?));
                self.moves.remove(self.next);
            } else {
                self.next += 1;
            }
        }
        Some(())
    }

    /// The report of another search, with these lines before its others.
    pub fn complete(mut self, report: Report) -> Report {
        if self.is_for_loss {
            if !self.has_found() {
                return report;
            }
            self.lines.reverse();
        }
        let Some(verdict) = self.lines.first().map(|line| line.verdict) else { return report };
        let others = report.lines.into_iter().filter(|line| self.moves.contains(&line.turns[0][0]));
        let lines = self.lines.iter().cloned().chain(others).take(self.wanted).collect();
        Report { verdict, lines, depth: report.depth.max(self.lines[0].turns.len() as u32), ..report }
    }
}

impl<F: Family> Thread<'_, F> {
    /// Whether the `attacker` wins within so many plies. Nothing if the meter passes `until`, or runs out.
    ///
    /// A quickest win never repeats a position, so only the game's own repetitions count, and no result depends on
    /// the way to its node.
    fn is_won(&mut self, node: &Node<F>, attacker: Color, plies: u32, until: u64) -> Option<bool> {
        debug_assert!(0 < node.ply && node.ply + plies as usize <= MAX_DEPTH as usize);

        self.meter.count(1);
        if F::IS_ORTHODOX && plies == 0 && !node.in_check() {
            return Some(false);
        }
        let is_attacker = node.position.side() == attacker;
        let quiet = node.position.quiet_series();
        let mut moves = MoveList::new();
        self.family.rules().add_moves(&node.position, &mut moves);
        let without_moves =
            || moves.is_empty().then(|| self.family.without_moves(&node.position, node.threats, node.ply));
        if let Some(score) = self.family.terminal_score(&node.position, node.threats, node.ply).or_else(without_moves) {
            return Some(if is_attacker { score > 0 } else { score < 0 });
        } else if plies == 0 || quiet >= QUIET_PLIES_TO_DRAW || self.has_come_twice(node) {
            return Some(false);
        }
        (self.meter.nodes() < until && self.meter.has_time()).then_some(())?;

        let count = if u32::from(quiet) + plies < QUIET_PLIES_TO_DRAW.into() { 0 } else { u64::from(quiet) + 1 };
        let key = node.key ^ self.salt ^ mix(2 * count + u64::from(is_attacker) + 1, 0x6a09_e667_f3bc_c909);
        let entry = (plies > 1).then(|| self.tt.probe(key)).flatten();
        let depth = plies as i32;
        match entry {
            Some(entry) if entry.bound == Bound::Lower && entry.depth <= depth => return Some(true),
            Some(entry) if entry.bound == Bound::Upper && entry.depth >= depth => return Some(false),
            _ => {}
        }
        let tt_move = entry.and_then(|entry| entry.best_move);
        let killer = self.stack[node.ply].killer;
        moves.sort_by_key(|&mv| (Some(mv) != tt_move, Some(mv) != killer, !is_noisy::<F>(&node.position, mv)));
        let mut best_move = None;
        for mv in moves {
            let child = self.child(node, Some(mv));
            if self.is_won(&child, attacker, plies - 1, until)? == is_attacker {
                best_move = Some(mv);
                self.stack[node.ply].killer = Some(mv);
                break;
            }
        }
        let is_won = best_move.is_some() == is_attacker;
        if plies > 1 {
            let bound = if is_won { Bound::Lower } else { Bound::Upper };
            self.tt.store(key, TtEntry { best_move, score: 0, bound, depth, raw_eval: None, tt_pv: false });
        }
        Some(is_won)
    }

    /// The best play of both sides from a node that is won in just so many plies.
    fn way_to_win(&mut self, mut node: Node<F>, attacker: Color, plies: u32) -> Option<Vec<Move>> {
        let mut line = Vec::new();
        for left in (0..plies).rev() {
            for mv in self.family.rules().legal_moves(&node.position) {
                let child = self.child(&node, Some(mv));
                let is_best = match node.position.side() == attacker {
                    true => self.is_won(&child, attacker, left, u64::MAX)?,
                    false => left == 0 || !self.is_won(&child, attacker, left - 1, u64::MAX)?,
                };
                if is_best {
                    line.push(mv);
                    node = child;
                    break;
                }
            }
        }
        Some(line)
    }
}
