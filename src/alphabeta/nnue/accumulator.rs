//! The hidden layer of a position, made from that of a similar one by the inputs that differ.

use super::features::Features;
use super::vector::{activated_sum, fold_rows};
use super::weights::{Nnue, Row, rows};
use crate::board::Color;
use crate::search::{GREATEST_ESTIMATE, SCORE_SCALE};
use crate::vectorised::vectorised;

/// The hidden layer in each side's view, and the inputs that it is the sum of.
#[derive(Clone)]
pub struct Accumulator {
    pub units: [Row; 2],
    features: Features,
}

impl Accumulator {
    /// That of no input at all.
    #[inline(always)]
    pub fn empty(nnue: &Nnue, is_mirrored: [bool; 2]) -> Accumulator {
        Accumulator {
            units: [nnue.rows[rows::HIDDEN_BIAS]; 2],
            features: Features { is_mirrored, ..Features::default() },
        }
    }

    #[inline(always)]
    pub fn features(&self) -> &Features {
        &self.features
    }

    /// The logarithm of the odds for `side`, which is to move.
    #[inline(always)]
    pub fn output(&self, nnue: &Nnue, side: Color) -> f32 {
        const ONE: f32 = rows::HIDDEN_ONE as f32 * rows::HIDDEN_ONE as f32 * rows::OUTPUT_ONE as f32;
        let bucket = self.features.bucket;
        let outputs = &nnue.rows[rows::OUTPUTS + 2 * bucket..];
        let ours = activated_sum(&self.units[side as usize], &outputs[0]);
        let theirs = activated_sum(&self.units[!side as usize], &outputs[1]);
        let bias = f32::from(nnue.rows[rows::OUTPUT_BIAS].0[bucket]) / f32::from(rows::OUTPUT_ONE);
        ours.wrapping_add(theirs) as f32 * (1.0 / ONE) + bias
    }

    /// That of other features, which are mirrored alike. The less they differ, the less work.
    #[inline(always)]
    pub fn changed_to(&self, nnue: &Nnue, features: &Features) -> Accumulator {
        let units = fold_rows(self.units, rows_of(nnue, features, features.without(&self.features)), i16::wrapping_add);
        let units = fold_rows(units, rows_of(nnue, features, self.features.without(features)), i16::wrapping_sub);
        Accumulator { units, features: *features }
    }

    /// About how many men would have to move to give these features, unless they are mirrored otherwise.
    #[inline(always)]
    fn distance(&self, features: &Features) -> u32 {
        let is_alike = self.features.is_mirrored == features.is_mirrored;
        if is_alike { (self.features.occupied ^ features.occupied).len() } else { u32::MAX }
    }
}

/// The row of each input in each side's view.
#[inline(always)]
fn rows_of<'a>(
    nnue: &'a Nnue,
    features: &Features,
    inputs: impl Iterator<Item = usize>,
) -> impl Iterator<Item = [&'a Row; 2]> {
    let rows = &*nnue.rows;
    let white = features.view(Color::White);
    let black = features.view(Color::Black);
    inputs.map(move |input| [&rows[input ^ white], &rows[input ^ black]])
}

/// The ways in which the two sides may mirror the board.
const MIRRORINGS: usize = 4;

/// A network at work on one thread. It keeps an accumulator for each ply of the line that is being searched.
pub struct Evaluator<'a> {
    nnue: &'a Nnue,
    /// For each mirroring, the last position that changed to it. Then one for each ply that has been reached.
    stack: Vec<Accumulator>,
    /// For each ply, the place in the stack of the last position before it that was evaluated.
    bases: Vec<usize>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator for the plies from 0 to `deepest`.
    pub fn new(nnue: &'a Nnue, deepest: usize) -> Self {
        let mut stack = Vec::with_capacity(MIRRORINGS + deepest + 1);
        stack.extend((0..MIRRORINGS).map(|index| Accumulator::empty(nnue, [index % 2 == 1, index / 2 == 1])));
        Evaluator { nnue, stack, bases: vec![0; deepest + 2] }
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

    /// The same with the instructions of whatever function this is inlined into.
    #[inline(always)]
    pub(super) fn evaluate_inline(&mut self, features: &Features, side: Color, ply: usize) -> i32 {
        let place = MIRRORINGS + ply;
        while self.stack.len() <= place {
            self.stack.extend_from_within(..1);
        }
        // The table spares many positions their evaluation, so the last one at this ply may be nearer than any before it.
        let earlier = std::mem::replace(&mut self.bases[ply], place);
        let distances = [earlier, place].map(|base| self.stack[base].distance(features));
        let base = match distances {
            [u32::MAX, u32::MAX] => usize::from(features.is_mirrored[0]) + 2 * usize::from(features.is_mirrored[1]),
            [to_earlier, to_last] => std::hint::select_unpredictable(to_last < to_earlier, place, earlier),
        };
        self.stack[place] = self.stack[base].changed_to(self.nnue, features);
        if base < MIRRORINGS {
            self.stack[base] = self.stack[place].clone();
        }
        let score = self.stack[place].output(self.nnue, side) * SCORE_SCALE;
        (score as i32).clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE)
    }
}

vectorised! {
    fn evaluate(evaluator: &mut Evaluator<'_>, features: &Features, side: Color, ply: usize) -> i32 {
        evaluator.evaluate_inline(features, side, ply)
    }
}
