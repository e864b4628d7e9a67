//! One thread's state, and what its nodes have in common.

use arrayvec::ArrayVec;

use super::correction::Corrections;
use super::family::Family;
use super::history::{Arrival, Context, History};
use super::nnue::{Evaluator, Features};
use super::score::{self, MAX_PLY};
use super::table::{TableEntry, TranspositionTable};
use super::tuning::Tuning;
use crate::board::{Move, mix};
use crate::rules::{Game, Position, QUIET_PLIES_TO_DRAW, Rules};
use crate::search::Meter;

/// A position in the tree.
pub struct Node<F: Family> {
    pub position: Position,
    pub threats: F::Threats,
    pub key: u64,
    pub ply: usize,
    pub context: Context,
    /// Whether the last move took no man.
    pub follows_quiet: bool,
    /// What to add to the evaluation.
    correction: i32,
}

impl<F: Family> Node<F> {
    /// An evaluation with its correction. It fades as the fifty-move draw comes near.
    #[inline(always)]
    pub fn estimate(&self, evaluation: i32) -> i32 {
        score::as_estimate(evaluation * (256 - i32::from(self.position.quiet_series())) / 256 + self.correction)
    }
}

/// What the nodes at one ply leave for others.
#[derive(Clone, Default)]
pub struct Frame {
    /// The corrected evaluation, unless the position is forced.
    pub estimate: Option<i32>,
    pub killer: Option<Move>,
    /// The cut-offs at this ply since its grandparent was entered.
    pub cut_offs: u32,
    /// The plies by which the move that is being searched was reduced.
    pub reduction: i32,
    /// The best line from here.
    pub line: ArrayVec<Move, MAX_PLY>,
}

pub struct Thread<'a, F: Family> {
    pub family: &'a F,
    pub tuning: Tuning,
    inputs: F::Inputs,
    evaluator: Evaluator<'static>,
    pub table: &'a TranspositionTable,
    pub history: &'a mut History,
    pub corrections: &'a mut Corrections,
    pub meter: Meter<'a>,
    pub frames: Vec<Frame>,
    /// The depth of the iteration under way.
    pub root_depth: usize,
    /// The keys of the game's positions that can come again, and then of the line that is being searched.
    keys: Vec<u64>,
    root_index: usize,
    /// Keeps apart what was found under other rules of the draw.
    pub salt: u64,
}

impl<'a, F: Family> Thread<'a, F> {
    pub fn new(
        family: &'a F,
        tuning: Tuning,
        table: &'a TranspositionTable,
        (history, corrections): &'a mut (History, Corrections),
        meter: Meter<'a>,
        game: &Game,
    ) -> Self {
        let mut keys: Vec<u64> = game.repeatable_keys().collect();
        let root_index = keys.len() - 1;
        // A position that the game has seen twice is a draw from now on, which may undo a stored win.
        let repeated = keys.iter().enumerate().filter(|(i, key)| keys[..*i].contains(key)).map(|(_, &key)| key);
        let areas = game.areas().into_iter().flat_map(|layout| layout.areas()).map(|area| area.0);
        let salt = repeated.chain(areas).fold(0, |salt, part| mix(salt ^ part, 0x9e37_79b9_7f4a_7c15));
        keys.resize(keys.len() + MAX_PLY, 0);
        let frames = vec![Frame::default(); MAX_PLY + 2];
        let (nnue, inputs) = family.network();
        Thread {
            family,
            tuning,
            inputs,
            evaluator: Evaluator::new(nnue, MAX_PLY),
            table,
            history,
            corrections,
            meter,
            frames,
            root_depth: 0,
            keys,
            root_index,
            salt,
        }
    }

    pub fn root(&self, position: &Position) -> Node<F> {
        let (threats, key) = (self.family.threats(position), position.repetition_key());
        Node {
            position: *position,
            threats,
            key,
            ply: 0,
            context: Context::default(),
            follows_quiet: false,
            correction: 0,
        }
    }

    /// The node after a move, or after a pass.
    #[inline(always)]
    pub fn child(&mut self, node: &Node<F>, mv: Option<Move>) -> Node<F> {
        let (position, arrival) = match mv {
            Some(mv) => (self.family.play(&node.position, mv), Arrival::of(&node.position, mv)),
            None => (node.position.after_pass(), Arrival::default()),
        };
        self.evaluator.make(node.ply);
        let key = position.repetition_key();
        self.keys[self.root_index + node.ply + 1] = key;
        self.table.prefetch(key ^ self.salt);
        let (threats, [a, b, c, _]) = (self.family.threats(&position), node.context);
        let follows_quiet = mv.is_some() && position.ours() == node.position.theirs();
        // This is looked up now, while the table's bucket is on its way.
        let context = [arrival, a, b, c];
        let correction = if F::is_forced(threats) { 0 } else { self.corrections.of(&position, context, &self.tuning) };
        Node { position, threats, key, ply: node.ply + 1, context, follows_quiet, correction }
    }

    /// Counts a node. Returns its score if the game is over there, or if the search cannot go on.
    #[inline(always)]
    pub fn enter(&mut self, node: &Node<F>) -> Option<i32> {
        self.meter.count(1);
        if let Some(score) = self.family.terminal_score(&node.position, node.threats, node.ply) {
            return Some(score);
        }
        if node.position.quiet_series() >= QUIET_PLIES_TO_DRAW {
            let can_move = self.family.rules().count_moves(&node.position) > 0;
            return Some(if can_move { 0 } else { self.family.without_moves(&node.position, node.threats, node.ply) });
        }
        (node.ply >= MAX_PLY - 1 || self.is_repeated(node) || !self.meter.has_time()).then_some(0)
    }

    /// A position that comes back inside the tree can come back again, so once is enough there.
    #[inline(always)]
    fn is_repeated(&self, node: &Node<F>) -> bool {
        let index = self.root_index + node.ply;
        let mut seen = false;
        for back in (4..index.min(node.position.quiet_series().into()) + 1).step_by(2) {
            if self.keys[index - back] == node.key && (back < node.ply || std::mem::replace(&mut seen, true)) {
                return true;
            }
        }
        false
    }

    /// Whether the game has had this position twice, so that to reach it is a draw.
    pub fn has_come_twice(&self, node: &Node<F>) -> bool {
        usize::from(node.position.quiet_series()) >= node.ply
            && self.keys[..=self.root_index].iter().filter(|&&key| key == node.key).count() >= 2
    }

    #[inline(always)]
    pub fn probe(&self, node: &Node<F>) -> Option<TableEntry> {
        let mut entry = self.table.get(node.key ^ self.salt)?;
        // The key does not say how near the fifty-move draw is.
        let plies_left = i32::from(QUIET_PLIES_TO_DRAW) - i32::from(node.position.quiet_series());
        if score::is_proven(entry.score) && score::plies_to_end(entry.score) > plies_left {
            entry.score = score::as_estimate(entry.score);
        }
        entry.score = score::moved(entry.score, -(node.ply as i32));
        Some(entry)
    }

    #[inline(always)]
    pub fn store(&self, node: &Node<F>, entry: TableEntry) {
        self.table.put(node.key ^ self.salt, TableEntry { score: score::moved(entry.score, node.ply as i32), ..entry });
    }

    /// What the network is shown, unless the position is forced. Before a probe it costs little, since the table's
    /// bucket is still on its way.
    #[inline(always)]
    pub fn features(&self, node: &Node<F>) -> Option<Features> {
        if F::is_forced(node.threats) { None } else { Some(Features::of(&self.inputs, node.position.board())) }
    }

    /// What the network says.
    #[inline(always)]
    pub fn evaluation(&mut self, node: &Node<F>, features: &Features, entry: Option<TableEntry>) -> i32 {
        let stored = entry.and_then(|entry| entry.evaluation);
        stored.unwrap_or_else(|| self.evaluator.evaluate(features, node.position.side(), node.ply))
    }

    /// Makes `mv` and the child's line the best line at `ply`.
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        if let [frame, child, ..] = &mut self.frames[ply..] {
            frame.line.clear();
            frame.line.push(mv);
            frame.line.extend(child.line.iter().copied());
        }
    }
}
