//! The loss of a network, and its slopes by backpropagation.
//!
//! The hidden layer goes through a run as it goes through a search, by the inputs that change. The slopes do the same.
//! That of an input's row is the sum of those of the hidden layer, over the positions in which the input is on. So the
//! row loses the sum so far when its input comes on, and gains it when it goes off.

use super::run::{Example, Run};
use crate::alphabeta::nnue::{Accumulator, Features, HIDDEN, Inputs, Nnue, rows};
use crate::board::Color;
use crate::vectorised::vectorised;

/// A fraction for each hidden unit.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Fractions(pub [f32; HIDDEN]);

impl Fractions {
    pub const ZERO: Fractions = Fractions([0.0; HIDDEN]);

    #[inline(always)]
    pub fn add(&mut self, terms: &[f32; HIDDEN]) {
        for (sum, term) in self.0.iter_mut().zip(terms) {
            *sum += term;
        }
    }

    #[inline(always)]
    fn subtract(&mut self, terms: &[f32; HIDDEN]) {
        for (sum, term) in self.0.iter_mut().zip(terms) {
            *sum -= term;
        }
    }
}

vectorised! {
    /// The sum of the square errors. Sets `slopes`, which has a place for each row, to the slopes of that sum.
    pub fn pass<I: Inputs>(nnue: &Nnue, runs: &[Run<I>], mut slopes: Option<&mut [Fractions]>) -> f64 {
        if let Some(slopes) = &mut slopes {
            bytemuck::fill_zeroes(slopes);
        }
        let mut loss = 0.0;
        for (index, run) in runs.iter().enumerate() {
            let mut accumulator = Accumulator::empty(nnue, [false; 2]);
            let mut sums = UnitSlopes::default();
            for Example { board, side, target } in run.samples() {
                let mut features = run.inputs.features(&board);
                if I::IS_SYMMETRIC {
                    features.is_mirrored = [index % 2 == 1; 2];
                }
                if features.is_mirrored != accumulator.features().is_mirrored {
                    if let Some(slopes) = &mut slopes {
                        sums.finish(accumulator.features(), slopes);
                    }
                    accumulator = Accumulator::empty(nnue, features.is_mirrored);
                }
                if let Some(slopes) = &mut slopes {
                    sums.switch(accumulator.features(), &features, slopes);
                }
                accumulator = accumulator.changed_to(nnue, &features);
                let expected = 1.0 / (1.0 + (-accumulator.output(nnue, side)).exp());
                loss += f64::from(expected - target).powi(2);
                if let Some(slopes) = &mut slopes {
                    sums.add(nnue, &accumulator, side, 2.0 * (expected - target) * expected * (1.0 - expected), slopes);
                }
            }
            if let Some(slopes) = &mut slopes {
                sums.finish(accumulator.features(), slopes);
            }
        }
        loss
    }
}

/// The slopes of the hidden layer in each side's view, summed over the positions so far, if there have been any.
#[derive(Default)]
struct UnitSlopes(Option<[Fractions; 2]>);

impl UnitSlopes {
    /// Takes in a position whose output has this `slope`. The rows of the output layer get their share at once.
    #[inline(always)]
    fn add(&mut self, nnue: &Nnue, accumulator: &Accumulator, side: Color, slope: f32, slopes: &mut [Fractions]) {
        let sums = self.0.get_or_insert([Fractions::ZERO; 2]);
        let bucket = accumulator.features().bucket;
        slopes[rows::OUTPUT_BIAS].0[bucket] += slope;
        for (output, side) in (rows::OUTPUTS + 2 * bucket..).zip([side, !side]) {
            let units = &accumulator.units[side as usize].0;
            let weights = &nnue.rows[output].0;
            let by_weight = &mut slopes[output].0;
            let by_unit = &mut sums[side as usize].0;
            for unit in 0..HIDDEN {
                let clipped = f32::from(units[unit].clamp(0, rows::HIDDEN_ONE)) * (1.0 / f32::from(rows::HIDDEN_ONE));
                let weight = if units[unit] < rows::HIDDEN_ONE { weights[unit] } else { 0 };
                by_weight[unit] += slope * clipped * clipped;
                by_unit[unit] += 2.0 * slope / f32::from(rows::OUTPUT_ONE) * clipped * f32::from(weight);
            }
        }
    }

    /// Goes from one position's inputs to those of the next, which is mirrored alike.
    #[inline(always)]
    fn switch(&self, from: &Features, to: &Features, slopes: &mut [Fractions]) {
        let Some(sums) = &self.0 else { return };
        let views = Color::ALL.map(|side| from.view(side));
        for input in from.without(to) {
            slopes[input ^ views[0]].add(&sums[0].0);
            slopes[input ^ views[1]].add(&sums[1].0);
        }
        for input in to.without(from) {
            slopes[input ^ views[0]].subtract(&sums[0].0);
            slopes[input ^ views[1]].subtract(&sums[1].0);
        }
    }

    /// Switches off the `last` inputs and the bias, which is always on.
    #[inline(always)]
    fn finish(&mut self, last: &Features, slopes: &mut [Fractions]) {
        self.switch(last, &Features::default(), slopes);
        for sum in self.0.take().iter().flatten() {
            slopes[rows::HIDDEN_BIAS].add(&sum.0);
        }
    }
}
