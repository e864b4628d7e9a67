//! The moves of a node, likeliest first. Each kind is generated only when it is needed.

use arrayvec::ArrayVec;

use super::family::Family;
use super::history::{History, Situation};
use super::nnue::MovePolicy;
use super::see;
use super::thread::{Node, Thread};
use crate::board::{BitBoard, Move, MoveList, Piece};
use crate::rules::Position;
use crate::vectorised::vectorised;

const TAKEN: i32 = i32::MIN;
const INDEX_BITS: u32 = 9;
/// How much history makes up for odds of e to 1 by the policy: in the order of the moves, and where they are reduced or
/// pruned.
const PRIOR_IN_ORDER: i32 = 3200;
const PRIOR_IN_HISTORY: i32 = 1500;
/// A move that is so far behind the likeliest is reduced as much as without a policy.
const USUAL_PRIOR: i32 = 384;
/// A capture counts as sound if it loses no more than a hundredth of a pawn for so much of its merit.
const MERIT_A_POINT: i32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub struct MovePicker {
    stage: Stage,
    /// The best move from the table.
    tt_move: Option<Move>,
    /// The quiet move that last caused a cut-off at this ply.
    killer: Option<Move>,
    /// It is worked out when the first quiet move needs it.
    attacked: Option<BitBoard>,
    wants_quiet: bool,
    /// The moves of this stage, and for each its merit above its index. That of a move that was taken is the least.
    moves: MoveList,
    ranks: ArrayVec<i32, 512>,
    /// For each quiet move, how much less likely the policy finds it than the likeliest. There are none in check.
    priors: ArrayVec<i32, 512>,
    prior: i32,
    /// Captures that lose material. They come last, and only if the quiet moves were wanted at first.
    bad_noisy: ArrayVec<Move, 64>,
    wants_bad_noisy: bool,
}

/// Whether a move changes the material, and so is not quiet.
#[inline(always)]
pub fn is_noisy<F: Family>(position: &Position, mv: Move) -> bool {
    position.theirs().has(mv.to()) || mv.is_en_passant() || F::IS_ORTHODOX && mv.promotion().is_some()
}

#[inline(always)]
fn noisy_merit<F: Family>(position: &Position, history: &History, mv: Move) -> i32 {
    let gain = see::value_on(position.board(), mv.to()) + if mv.is_special() { 300 } else { 0 };
    history.of_noisy(position, mv) / 4 + if F::IS_ORTHODOX { 8 * gain } else { 0 }
}

vectorised! {
    large fn generate_noisy<F: Family>(picker: &mut MovePicker, thread: &Thread<'_, F>, node: &Node<F>) {
        picker.generate_noisy(thread, node);
    }
}

vectorised! {
    large fn generate_quiet<F: Family>(picker: &mut MovePicker, thread: &mut Thread<'_, F>, node: &Node<F>) {
        picker.generate_quiet(thread, node);
    }
}

impl MovePicker {
    /// Picks all moves if `wants_all`, and else the noisy ones that lose nothing.
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, killer: Option<Move>, wants_all: bool) -> MovePicker {
        MovePicker {
            stage: Stage::TtMove,
            tt_move,
            killer,
            attacked: None,
            wants_quiet: wants_all,
            moves: MoveList::new(),
            ranks: ArrayVec::new(),
            priors: ArrayVec::new(),
            prior: 0,
            bad_noisy: ArrayVec::new(),
            wants_bad_noisy: wants_all,
        }
    }

    /// What the policy adds to the history of the quiet move that was picked last.
    #[inline(always)]
    pub fn prior(&self) -> i32 {
        self.prior
    }

    #[inline(always)]
    pub fn situation<F: Family>(&mut self, &Node { ref position, context, .. }: &Node<F>) -> Situation {
        let attacked = *self.attacked.get_or_insert_with(|| position.board().attacked_by(!position.side()));
        Situation { context, attacked }
    }

    pub fn skip_quiets(&mut self) {
        self.wants_quiet = false;
    }

    #[inline(always)]
    pub fn next<F: Family>(&mut self, thread: &mut Thread<'_, F>, node: &Node<F>) -> Option<Move> {
        let position = &node.position;
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            generate_noisy(self, thread, node);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = self.take_best().map(|index| self.moves[index]) {
                let is_plain = mv.promotion().is_none_or(|piece| piece == Piece::Queen);
                let leeway = if self.wants_bad_noisy {
                    noisy_merit::<F>(position, thread.history, mv) / MERIT_A_POINT
                } else {
                    0
                };
                let is_sound = !F::IS_ORTHODOX || is_plain && see::is_at_least(position, mv, -leeway);
                if is_sound || self.bad_noisy.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            self.stage = Stage::GenerateQuiet;
            let is_wanted = |&mv: &Move| self.wants_quiet && Some(mv) != self.tt_move;
            self.killer =
                self.killer.filter(|mv| is_wanted(mv) && thread.family.has_quiet(position, node.threats, *mv));
            if self.killer.is_some() {
                return self.killer;
            }
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            if self.wants_quiet {
                generate_quiet(self, thread, node);
            }
        }
        if self.stage == Stage::Quiet {
            if self.wants_quiet
                && let Some(index) = self.take_best()
            {
                self.prior = (self.priors[index] + USUAL_PRIOR) * PRIOR_IN_HISTORY / MovePolicy::ONE;
                return Some(self.moves[index]);
            }
            self.stage = Stage::BadNoisy;
            self.bad_noisy.reverse();
        }
        self.bad_noisy.pop().filter(|_| self.wants_bad_noisy)
    }

    #[inline(always)]
    fn generate_noisy<F: Family>(&mut self, thread: &Thread<'_, F>, node: &Node<F>) {
        thread.family.add_noisy(&node.position, node.threats, &mut self.moves);
        self.rank(
            None,
            #[inline(always)]
            |mv| noisy_merit::<F>(&node.position, thread.history, mv),
        );
    }

    #[inline(always)]
    fn generate_quiet<F: Family>(&mut self, thread: &mut Thread<'_, F>, node: &Node<F>) {
        self.moves.clear();
        self.ranks.clear();
        thread.family.add_quiet(&node.position, node.threats, &mut self.moves);
        if self.moves.is_empty() {
            return;
        }
        self.priors.extend(std::iter::repeat_n(0, self.moves.len()));
        if !node.in_check() {
            thread.priors(node, &self.moves, &mut self.priors);
        }
        let history_of = thread.history.of_quiet(&node.position, self.situation(node));
        self.rank(self.killer, history_of);
    }

    #[inline(always)]
    fn rank(&mut self, killer: Option<Move>, merit: impl Fn(Move) -> i32) {
        // No move is zero, and numbers are compared without a jump.
        let tried = [self.tt_move, killer].map(|mv| mv.map_or(0, Move::bits));
        for (index, &mv) in self.moves.iter().enumerate() {
            let prior = self.priors.get(index).map_or(0, |prior| prior * PRIOR_IN_ORDER / MovePolicy::ONE);
            let rank = (merit(mv) + prior) << INDEX_BITS | index as i32;
            self.ranks.push(std::hint::select_unpredictable(tried.contains(&mv.bits()), TAKEN, rank));
        }
    }

    /// Most nodes need only a few of their moves, so this is quicker than sorting them.
    #[inline(always)]
    fn take_best(&mut self) -> Option<usize> {
        let best = Some(self.ranks.iter().copied().fold(TAKEN, i32::max)).filter(|&best| best != TAKEN)?;
        let index = best as usize % (1 << INDEX_BITS);
        self.ranks[index] = TAKEN;
        Some(index)
    }
}
