//! One thread's state, and what its nodes have in common.

use arrayvec::ArrayVec;

use super::correction::Corrections;
use super::family::Family;
use super::files::Knowledge;
use super::history::{Context, History, PieceTo};
use super::nnue::{Evaluator, Features, Inputs};
use super::score::{self, LONGEST_TABLE_WIN, MAX_PLY};
use super::table::{TranspositionTable, TtEntry};
use super::tuning::Tuning;
use crate::board::{Move, mix};
use crate::rules::{Game, Position, QUIET_PLIES_TO_DRAW, Rules};
use crate::search::{Meter, Verdict};
use crate::tables::EndgameTables;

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
    /// See [`Family::in_check`].
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        F::in_check(self.threats)
    }

    /// By how much more than usual the evaluation has been off in such positions. The search then prunes less.
    #[inline(always)]
    pub fn doubt(&self) -> i32 {
        const USUAL: i32 = 15;
        self.correction.abs() - USUAL
    }

    /// An evaluation with its correction. It fades as the fifty-move draw comes near.
    #[inline(always)]
    pub fn static_eval(&self, raw_eval: i32) -> i32 {
        score::as_estimate(raw_eval * (256 - i32::from(self.position.quiet_series())) / 256 + self.correction)
    }
}

/// What the nodes at one ply leave for others.
#[derive(Clone, Default)]
pub struct StackEntry {
    /// The corrected evaluation, unless the mover is in check.
    pub static_eval: Option<i32>,
    pub killer: Option<Move>,
    /// The cut-offs at this ply since its grandparent was entered.
    pub cutoff_count: u32,
    /// The plies by which the move that is being searched was reduced.
    pub reduction: i32,
    /// The best line from here.
    pub pv: ArrayVec<Move, MAX_PLY>,
}

/// What a thread keeps from one search to the next.
pub struct ThreadMemory {
    history: History,
    corrections: Corrections,
    stack: Vec<StackEntry>,
}

impl Default for ThreadMemory {
    fn default() -> ThreadMemory {
        let stack = vec![StackEntry::default(); MAX_PLY + 2];
        ThreadMemory { history: History::default(), corrections: Corrections::default(), stack }
    }
}

pub struct Thread<'a, F: Family> {
    pub family: &'a F,
    pub tuning: Tuning,
    inputs: F::Inputs,
    evaluator: Evaluator<'a>,
    tables: Option<&'a EndgameTables>,
    pub tt: &'a TranspositionTable,
    pub history: &'a mut History,
    pub corrections: &'a mut Corrections,
    pub meter: Meter<'a>,
    pub stack: &'a mut [StackEntry],
    /// The depth of the iteration under way.
    pub root_depth: usize,
    /// The furthest ply so far.
    pub seldepth: usize,
    /// The keys of the game's positions that can come again, and then of the line that is being searched.
    keys: Vec<u64>,
    root_index: usize,
    /// Keeps apart what was found under other rules of the draw.
    pub salt: u64,
}

impl<'a, F: Family> Thread<'a, F> {
    pub fn new(
        family: &'a F,
        Knowledge { nnue, tables }: Knowledge<'a>,
        tuning: Tuning,
        tt: &'a TranspositionTable,
        ThreadMemory { history, corrections, stack }: &'a mut ThreadMemory,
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
        stack[1].killer = None;
        stack[1].cutoff_count = 0;
        stack[2].cutoff_count = 0;
        let (_, inputs) = family.network();
        Thread {
            family,
            tuning,
            inputs,
            evaluator: Evaluator::new(nnue, MAX_PLY),
            tables,
            tt,
            history,
            corrections,
            meter,
            stack,
            root_depth: 0,
            seldepth: 0,
            keys,
            root_index,
            salt,
        }
    }

    pub fn root(&self, position: &Position) -> Node<F> {
        let threats = self.family.threats(position);
        let key = position.repetition_key();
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

    /// The node after a move, or after a null move.
    #[inline(always)]
    pub fn child(&mut self, node: &Node<F>, mv: Option<Move>) -> Node<F> {
        let (position, piece_to) = match mv {
            Some(mv) => (self.family.play(&node.position, mv), PieceTo::of(&node.position, mv)),
            None => (node.position.after_pass(), PieceTo::default()),
        };
        self.evaluator.make(node.ply);
        let key = position.repetition_key();
        self.keys[self.root_index + node.ply + 1] = key;
        self.tt.prefetch(key ^ self.salt);
        let threats = self.family.threats(&position);
        let follows_quiet = mv.is_some() && position.ours() == node.position.theirs();
        let context = [piece_to, node.context[0], node.context[1], node.context[2]];
        // This is looked up now, while the table's bucket is on its way.
        let correction = if F::in_check(threats) { 0 } else { self.corrections.of(&position, context, &self.tuning) };
        Node { position, threats, key, ply: node.ply + 1, context, follows_quiet, correction }
    }

    /// The score of a node that has this `only` move, given how to `search` the node after it.
    #[inline(always)]
    pub fn follow<const PV: bool>(
        &mut self,
        node: &Node<F>,
        only: Move,
        search: impl FnOnce(&mut Self, &Node<F>) -> i32,
    ) -> i32 {
        let child = self.child(node, Some(only));
        let score = -search(self, &child);
        if PV {
            self.update_pv(node.ply, only);
        }
        score
    }

    /// Counts a node. Returns its score if the game is over there, or if the search cannot go on.
    #[inline(always)]
    pub fn enter(&mut self, node: &Node<F>) -> Option<i32> {
        self.meter.count(1);
        self.seldepth = self.seldepth.max(node.ply);
        if let Some(score) = self.family.terminal_score(&node.position, node.threats, node.ply) {
            return Some(score);
        }
        if node.position.quiet_series() >= QUIET_PLIES_TO_DRAW {
            let can_move = self.family.rules().count_moves(&node.position) > 0;
            return Some(if can_move { 0 } else { self.family.without_moves(&node.position, node.threats, node.ply) });
        }
        (node.ply >= MAX_PLY - 1 || self.is_repeated(node) || !self.meter.has_time()).then_some(0)
    }

    /// Readies the stack for the moves of a node at `ply`.
    #[inline(always)]
    pub fn begin_ply(&mut self, ply: usize, static_eval: Option<i32>) {
        self.stack[ply].static_eval = static_eval;
        self.stack[ply + 1].killer = None;
        self.stack[ply + 2].cutoff_count = 0;
    }

    /// The score by the endgame tables, just after a move that has started the fifty anew.
    #[inline(always)]
    pub fn table_score(&self, node: &Node<F>) -> Option<i32> {
        let tables = self.tables.filter(|_| node.position.quiet_series() == 0)?;
        let win_in =
            |plies: u32| (plies as usize <= LONGEST_TABLE_WIN).then(|| score::mate_in(node.ply + plies as usize));
        match tables.probe(&node.position)? {
            Verdict::Win(plies) => win_in(plies),
            Verdict::Loss(plies) => win_in(plies).map(|score| -score),
            Verdict::Draw | Verdict::Unknown => Some(0),
        }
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
    pub fn probe(&self, node: &Node<F>) -> Option<TtEntry> {
        let mut tt_entry = self.tt.probe(node.key ^ self.salt)?;
        // The key does not say how near the fifty-move draw is.
        let plies_left = i32::from(QUIET_PLIES_TO_DRAW) - i32::from(node.position.quiet_series());
        if score::is_proven(tt_entry.score) && score::plies_to_end(tt_entry.score) > plies_left {
            tt_entry.score = score::as_estimate(tt_entry.score);
        }
        tt_entry.score = score::moved(tt_entry.score, -(node.ply as i32));
        Some(tt_entry)
    }

    #[inline(always)]
    pub fn store(&self, node: &Node<F>, tt_entry: TtEntry) {
        let score = score::moved(tt_entry.score, node.ply as i32);
        self.tt.store(node.key ^ self.salt, TtEntry { score, ..tt_entry });
    }

    /// What the table or else the network says, unless the mover is in check.
    #[inline(always)]
    pub fn raw_eval(&mut self, node: &Node<F>, tt_entry: Option<TtEntry>) -> Option<i32> {
        if node.in_check() {
            return None;
        }
        if let Some(raw_eval) = tt_entry.and_then(|entry| entry.raw_eval) {
            return Some(raw_eval);
        }
        let board = node.position.board();
        let side = node.position.side();
        let network = self.evaluator.evaluate(&Features::of(&self.inputs, board), side, node.ply);
        Some(score::as_estimate(self.inputs.estimate(board, side, network)))
    }

    /// See [`Evaluator::priors`].
    #[inline(always)]
    pub fn priors(&mut self, Node { position, ply, .. }: &Node<F>, moves: &[Move], priors: &mut [i32]) {
        self.evaluator.priors(&self.inputs, position.board(), position.side(), *ply, moves, priors);
    }

    /// Makes `mv` and the child's line the best line at `ply`.
    #[inline]
    pub fn update_pv(&mut self, ply: usize, mv: Move) {
        if let [parent, child, ..] = &mut self.stack[ply..] {
            parent.pv.clear();
            parent.pv.push(mv);
            parent.pv.extend(child.pv.iter().copied());
        }
    }
}
