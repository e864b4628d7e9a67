//! A network at work on one thread. It makes the hidden layer of a position from that of a similar one.

use super::bank::{Accumulator, Bank};
use super::changes::Changes;
use super::features::{Features, Inputs};
use super::moves::MoveInputs;
use super::policy::MovePolicy;
use super::weights::Nnue;
use crate::board::{Board, Color, Move};
use crate::search::{GREATEST_ESTIMATE, SCORE_SCALE};
use crate::vectorised::vectorised;

/// The ways in which the two sides may mirror the board.
const MIRRORINGS: usize = 4;
/// The policy is not believed beyond odds of three thousand to one.
const LEAST_PRIOR: i32 = -8 * MovePolicy::ONE;

pub struct Evaluator<'a> {
    banks: &'a [Bank],
    policy: &'a MovePolicy,
    /// For each mirroring, the last position that changed to it. Then one for each ply that has been reached.
    stack: Vec<Features>,
    /// Those of each bank, for each position of the stack.
    accumulators: Vec<Accumulator>,
    /// For each ply, the place in the stack of the last position before it that was evaluated.
    bases: Vec<usize>,
    changes: Changes,
}

impl<'a> Evaluator<'a> {
    /// An evaluator for the plies from 0 to `deepest`.
    pub fn new(Nnue { banks, policy }: &'a Nnue, deepest: usize) -> Self {
        let places = MIRRORINGS + deepest + 1;
        let mut stack = Vec::with_capacity(places);
        let mut accumulators = Vec::with_capacity(places * banks.len());
        for index in 0..MIRRORINGS {
            stack.push(Features::none([index % 2 == 1, index / 2 == 1]));
            accumulators.extend(banks.iter().map(Bank::bias));
        }
        Evaluator { banks, policy, stack, accumulators, bases: vec![0; deepest + 2], changes: Changes::new() }
    }

    /// Notes that a move is made at `ply`. No work is done until a position is evaluated, and none to take it back.
    #[inline(always)]
    pub fn make(&mut self, ply: usize) {
        self.bases[ply + 1] = self.bases[ply];
    }

    /// How good a quiet position is for `side`, which is to move, in about hundredths of a pawn.
    #[inline(always)]
    pub fn evaluate(&mut self, features: &Features, side: Color, ply: usize) -> i32 {
        evaluate(self, features, side, ply)
    }

    /// Gives each of the quiet `moves` of the position at `ply` its logit, less that of the likeliest.
    #[inline(always)]
    pub fn priors(
        &mut self,
        inputs: &impl Inputs,
        board: &Board,
        side: Color,
        ply: usize,
        moves: &[Move],
        priors: &mut [i32],
    ) {
        if self.bases[ply] != MIRRORINGS + ply {
            self.evaluate(&Features::of(inputs, board), side, ply);
        }
        guess(self, inputs, board, side, ply, moves, priors);
    }

    /// [`Evaluator::evaluate`] with the instructions of whatever function this is inlined into.
    #[inline(always)]
    pub(super) fn evaluate_inline(&mut self, features: &Features, side: Color, ply: usize) -> i32 {
        let place = MIRRORINGS + ply;
        let banks = self.banks.len();
        while self.stack.len() <= place {
            self.stack.extend_from_within(..1);
            self.accumulators.extend_from_within(..banks);
        }
        // The table spares many positions their evaluation, so the last one at this ply may be nearer than any before it.
        let earlier = std::mem::replace(&mut self.bases[ply], place);
        let base = match [earlier, place].map(|base| self.stack[base].distance(features)) {
            [u32::MAX, u32::MAX] => usize::from(features.is_mirrored[0]) + 2 * usize::from(features.is_mirrored[1]),
            [to_earlier, to_last] => std::hint::select_unpredictable(to_last < to_earlier, place, earlier),
        };
        self.changes.list(&self.stack[base], features);
        self.stack[place] = *features;
        let mut odds = 0.0;
        for (index, bank) in self.banks.iter().enumerate() {
            let units = bank.changed(self.accumulators[base * banks + index], &self.changes);
            odds += bank.output(&units, side, features.bucket);
            self.accumulators[place * banks + index] = units;
        }
        if base < MIRRORINGS {
            self.stack[base] = *features;
            self.accumulators.copy_within(place * banks..(place + 1) * banks, base * banks);
        }
        ((odds * SCORE_SCALE) as i32).clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE)
    }
}

vectorised! {
    fn evaluate(evaluator: &mut Evaluator<'_>, features: &Features, side: Color, ply: usize) -> i32 {
        evaluator.evaluate_inline(features, side, ply)
    }
}

vectorised! {
    fn guess<I: Inputs>(
        evaluator: &Evaluator<'_>,
        inputs: &I,
        board: &Board,
        side: Color,
        ply: usize,
        moves: &[Move],
        priors: &mut [i32],
    ) {
        let place = MIRRORINGS + ply;
        let activated = MovePolicy::activated(&evaluator.accumulators[place * evaluator.banks.len()][side as usize]);
        let view = evaluator.stack[place].view(side);
        let questions = inputs.move_questions(board, side);
        let mut greatest = i32::MIN;
        for (prior, &mv) in priors.iter_mut().zip(moves) {
            *prior = evaluator.policy.logit(&activated, MoveInputs::of(board, view, &questions, mv));
            greatest = greatest.max(*prior);
        }
        for prior in priors {
            *prior = (*prior - greatest).max(LEAST_PRIOR);
        }
    }
}
