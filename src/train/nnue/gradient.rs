//! The loss of a network, and its slopes by backpropagation.
//!
//! The hidden layer goes through a run as it goes through a search, by the inputs that change. The slopes do the same.
//! That of an input's row is the sum of those of the hidden layer, over the positions in which the input is on. So the
//! row loses the sum so far when its input comes on, and gains it when it goes off.

use super::run::{Example, Run};
use crate::alphabeta::nnue::{
    Accumulator, BANK_UNITS, Bank, Changes, Features, HIDDEN_ONE, Inputs, Nnue, OUTPUT_ONE, rows,
};
use crate::board::Color;
use crate::vectorised::vectorised;

/// A fraction for each unit of a bank.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Fractions(pub [f32; BANK_UNITS]);

impl Fractions {
    pub const ZERO: Fractions = Fractions([0.0; BANK_UNITS]);

    #[inline(always)]
    pub fn add(&mut self, terms: &[f32; BANK_UNITS]) {
        for (sum, term) in self.0.iter_mut().zip(terms) {
            *sum += term;
        }
    }

    #[inline(always)]
    fn subtract(&mut self, terms: &[f32; BANK_UNITS]) {
        for (sum, term) in self.0.iter_mut().zip(terms) {
            *sum -= term;
        }
    }
}

/// One for each weight of a bank.
pub type BankSlopes = [Fractions; rows::COUNT];

vectorised! {
    /// The sum of the square errors. Adds the slopes of that sum to `slopes`, which has a place for each bank or is empty.
    pub fn pass<I: Inputs>(nnue: &Nnue, runs: &[Run<I>], slopes: &mut [BankSlopes]) -> f64 {
        let mut layer = HiddenLayer::new(nnue, slopes);
        let mut loss = 0.0;
        for (index, run) in runs.iter().enumerate() {
            for Example { board, side, target, .. } in run.samples() {
                let mut features = run.inputs.features(&board);
                if I::IS_SYMMETRIC {
                    features.is_mirrored = [index % 2 == 1; 2];
                }
                if features.is_mirrored != layer.features.is_mirrored {
                    layer.clear(features.is_mirrored);
                }
                let expected = 1.0 / (1.0 + (-layer.output_for(&features, side)).exp());
                loss += f64::from(expected - target).powi(2);
                layer.add_slope(side, 2.0 * (expected - target) * expected * (1.0 - expected));
            }
            layer.clear([false; 2]);
        }
        loss
    }
}

/// The hidden layer on its way through a run.
struct HiddenLayer<'a> {
    banks: &'a [Bank],
    slopes: &'a mut [BankSlopes],
    /// Those of the last position. Before the first, no input is on.
    features: Features,
    changes: Changes,
    /// For each bank, its units, and their slopes in each side's view summed over the positions so far.
    units: Vec<Accumulator>,
    sums: Vec<[Fractions; 2]>,
}

impl<'a> HiddenLayer<'a> {
    #[inline(always)]
    fn new(Nnue { banks, .. }: &'a Nnue, slopes: &'a mut [BankSlopes]) -> Self {
        let units = banks.iter().map(Bank::bias).collect();
        let sums = bytemuck::zeroed_vec(banks.len());
        HiddenLayer { banks, slopes, features: Features::default(), changes: Changes::new(), units, sums }
    }

    /// Goes on to a position that is mirrored like the last, and returns the logarithm of the odds for its mover.
    #[inline(always)]
    fn output_for(&mut self, features: &Features, side: Color) -> f32 {
        self.switch_to(features);
        let mut odds = 0.0;
        for (bank, units) in self.banks.iter().zip(&mut self.units) {
            *units = bank.changed(*units, &self.changes);
            odds += bank.output(units, side, features.bucket);
        }
        odds
    }

    /// Takes in the `slope` of that output. The rows of the output layer get their share at once.
    #[inline(always)]
    fn add_slope(&mut self, side: Color, slope: f32) {
        let bucket = self.features.bucket;
        for (index, slopes) in self.slopes.iter_mut().enumerate() {
            slopes[rows::OUTPUT_BIAS].0[bucket] += slope;
            for (output, side) in (rows::OUTPUTS + 2 * bucket..).zip([side, !side]) {
                let units = self.units[index][side as usize].0;
                let weights = self.banks[index].0[output].0;
                let mut by_weight = [0.0; BANK_UNITS];
                let mut by_unit = [0.0; BANK_UNITS];
                for unit in 0..BANK_UNITS {
                    let clipped = f32::from(units[unit].clamp(0, HIDDEN_ONE)) * (1.0 / f32::from(HIDDEN_ONE));
                    let weight = if units[unit] < HIDDEN_ONE { weights[unit] } else { 0 };
                    by_weight[unit] = slope * clipped * clipped;
                    by_unit[unit] = 2.0 * slope / f32::from(OUTPUT_ONE) * clipped * f32::from(weight);
                }
                slopes[output].add(&by_weight);
                self.sums[index][side as usize].add(&by_unit);
            }
        }
    }

    /// Switches off all inputs, and the bias, which is always on. The next position is mirrored so.
    #[inline(always)]
    fn clear(&mut self, is_mirrored: [bool; 2]) {
        if !self.features.occupied.is_empty() {
            self.switch_to(&Features::none(self.features.is_mirrored));
            for (sums, slopes) in self.sums.iter_mut().zip(&mut *self.slopes) {
                for sum in sums {
                    slopes[rows::HIDDEN_BIAS].add(&std::mem::replace(sum, Fractions::ZERO).0);
                }
            }
            for (bank, units) in self.banks.iter().zip(&mut self.units) {
                *units = bank.bias();
            }
        }
        self.features.is_mirrored = is_mirrored;
    }

    /// Lists the inputs that change, and settles the slopes of their rows.
    #[inline(always)]
    fn switch_to(&mut self, features: &Features) {
        self.changes.list(&self.features, features);
        if std::mem::replace(&mut self.features, *features).occupied.is_empty() {
            return;
        }
        for (sums, slopes) in self.sums.iter().zip(&mut *self.slopes) {
            for (view, &sum) in sums.iter().enumerate() {
                for seen in self.changes.off() {
                    slopes[seen[view]].add(&sum.0);
                }
                for seen in self.changes.on() {
                    slopes[seen[view]].subtract(&sum.0);
                }
            }
        }
    }
}
