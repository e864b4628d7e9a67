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
    /// Sums the rows of `inputs`, which is the [list](Features::list) of the features.
    #[inline(always)]
    pub fn new(nnue: &Nnue, features: &Features, inputs: &[u16]) -> Accumulator {
        let biases = [nnue.rows[rows::HIDDEN_BIAS]; 2];
        let rows = rows_of(nnue, features, inputs.iter().map(|&input| input.into()));
        Accumulator { units: fold_rows(biases, rows, i16::wrapping_add), features: *features }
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

    /// Any `base` that is mirrored alike gives the same sums. The more like it is, the less work.
    #[inline(always)]
    fn update(&mut self, nnue: &Nnue, base: &Accumulator, features: &Features) {
        let units = fold_rows(base.units, rows_of(nnue, features, features.without(&base.features)), i16::wrapping_add);
        self.units = fold_rows(units, rows_of(nnue, features, base.features.without(features)), i16::wrapping_sub);
        self.features = *features;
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
        let empty = |index: usize| Features { is_mirrored: [index % 2 == 1, index / 2 == 1], ..Features::default() };
        stack.extend((0..MIRRORINGS).map(|index| Accumulator::new(nnue, &empty(index), &[])));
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
        let (earlier, later) = self.stack.split_at_mut(place);
        let accumulator = &mut later[0];
        let mut base = std::mem::replace(&mut self.bases[ply], place);
        if earlier.get(base).is_none_or(|base| base.features.is_mirrored != features.is_mirrored) {
            base = usize::from(features.is_mirrored[0]) + 2 * usize::from(features.is_mirrored[1]);
        }
        accumulator.update(self.nnue, &earlier[base], features);
        if base < MIRRORINGS {
            earlier[base].clone_from(accumulator);
        }
        let score = accumulator.output(self.nnue, side) * SCORE_SCALE;
        (score as i32).clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE)
    }
}

vectorised! {
    fn evaluate(evaluator: &mut Evaluator<'_>, features: &Features, side: Color, ply: usize) -> i32 {
        evaluator.evaluate_inline(features, side, ply)
    }
}
