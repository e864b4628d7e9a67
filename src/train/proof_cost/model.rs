//! The rough and the fine network while they learn.
//!
//! Proof costs are heavy-tailed, so the networks learn their logarithms, and no error counts for more than
//! [`MOST_ERROR`].

use fastrand::Rng;

use super::examples::{CostExample, FINE, Leaves, MOST_TARGET, ROUGH};
use crate::board::mix;
use crate::cache::prefetch;
use crate::progressive_giveaway::eval::Weights;
use crate::progressive_giveaway::eval::features::{FINE_INPUTS, ROUGH_INPUTS};
use crate::progressive_giveaway::eval::network::{BIAS, CostRow, HIDDEN, Network, ONE, OUTPUTS};
use crate::train::adam::AdamRow;
use crate::train::model::{FitStep, Model, Schedule};
use crate::train::rows::add;
use crate::vectorised::vectorised;

const SCHEDULE: Schedule = Schedule { epochs: 4, greatest_batch: 256, greatest_rate: 3e-2 };
/// That rate suits so many leaves. With more it falls as their square root grows, so that the noise does not add up.
const LEAVES_AT_GREATEST_RATE: f32 = 200_000.0;
/// Weights that have been fitted before move more slowly.
const REFIT_RATE: f32 = 1e-3;
const MOST_ERROR: f32 = 6.0;
/// A leaf with less than this share of an example's proof cost learns nothing from it.
const LEAST_SHARE: f32 = 0.04;
const ROUGH_ROWS: usize = OUTPUTS + ROUGH_INPUTS;
const FINE_ROWS: usize = OUTPUTS + FINE_INPUTS;

type FloatRow = [f32; HIDDEN];

pub struct CostModel {
    leaves: Leaves,
    /// Those of the rough network, and then those of the fine one.
    rows: Vec<AdamRow<HIDDEN>>,
    /// The slopes of the loss for each row. They are zero between two steps.
    slopes: Vec<FloatRow>,
    greatest_rate: f32,
}

impl CostModel {
    pub fn random(leaves: Leaves, rng: &mut Rng) -> CostModel {
        let spreads = (0..ROUGH_ROWS).chain(0..FINE_ROWS).map(|index| if index < OUTPUTS { 0.7 } else { 0.1 });
        let rows = spreads.map(|spread| std::array::from_fn(|_| (rng.f32() - 0.5) * spread));
        let share = (LEAVES_AT_GREATEST_RATE / leaves.list.len() as f32).sqrt().min(1.0);
        CostModel::with_rows(leaves, rows, SCHEDULE.greatest_rate * share)
    }

    pub fn new(leaves: Leaves, Weights { rough, fine }: &Weights) -> CostModel {
        let rows = rough.rows.iter().chain(&fine.rows).map(|row| row.0.map(|weight| f32::from(weight) / ONE));
        CostModel::with_rows(leaves, rows, REFIT_RATE)
    }

    fn with_rows(leaves: Leaves, rows: impl Iterator<Item = FloatRow>, greatest_rate: f32) -> CostModel {
        let slopes = vec![[0.0; HIDDEN]; ROUGH_ROWS + FINE_ROWS];
        CostModel { leaves, rows: rows.map(AdamRow::new).collect(), slopes, greatest_rate }
    }

    pub fn weights(&self) -> Weights {
        let round = |row: &AdamRow<HIDDEN>| CostRow(row.weights().map(|weight| (weight * ONE).round() as i16));
        let network = |rows: &[_]| Network { rows: rows.iter().map(round).collect() };
        Weights { rough: network(&self.rows[..ROUGH_ROWS]), fine: network(&self.rows[ROUGH_ROWS..]) }
    }
}

/// The loss is by how much the fine network misses the logarithm of the proof cost.
impl Model for CostModel {
    type Example = CostExample;

    fn schedule(&self) -> Schedule {
        Schedule { greatest_rate: self.greatest_rate, ..SCHEDULE }
    }

    fn state(&self) -> &[f32] {
        bytemuck::cast_slice(&self.rows)
    }

    fn restore(&mut self, state: &[f32]) {
        bytemuck::cast_slice_mut(&mut self.rows).copy_from_slice(state);
    }

    fn keys(&self, example: &CostExample) -> impl Iterator<Item = u64> {
        let inputs = self.leaves.of(example).iter().flat_map(|leaf| self.leaves.inputs_of(leaf, FINE));
        let add = |key, &input| mix(key ^ u64::from(input), 0x9e37_79b9_7f4a_7c15);
        std::iter::once(inputs.fold(example.target.to_bits().into(), add))
    }

    fn loss(&self, examples: &[CostExample]) -> f64 {
        pass(&self.rows[ROUGH_ROWS..], &self.leaves, FINE, examples, None)
    }

    fn learn(&mut self, batch: &[CostExample], step: FitStep) -> f64 {
        let (rough_rows, fine_rows) = self.rows.split_at(ROUGH_ROWS);
        let (rough_slopes, fine_slopes) = self.slopes.split_at_mut(ROUGH_ROWS);
        pass(rough_rows, &self.leaves, ROUGH, batch, Some(rough_slopes));
        let loss = pass(fine_rows, &self.leaves, FINE, batch, Some(fine_slopes));
        take_step(&mut self.rows, &mut self.slopes, step.rate);
        loss
    }
}

vectorised! {
    fn take_step(rows: &mut [AdamRow<HIDDEN>], slopes: &mut [FloatRow], rate: f32) {
        for (row, slopes) in rows.iter_mut().zip(slopes) {
            row.step(slopes, rate);
            slopes.fill(0.0);
        }
    }
}

vectorised! {
    /// The sum of the errors of one network. Adds the slopes of their squares to `slopes`, by backpropagation.
    fn pass(
        rows: &[AdamRow<HIDDEN>],
        leaves: &Leaves,
        network: usize,
        examples: &[CostExample],
        mut slopes: Option<&mut [FloatRow]>,
    ) -> f64 {
        let mut errors = 0.0;
        let mut evaluated = Vec::new();
        for (index, example) in examples.iter().enumerate() {
            if let Some([soon, .., later]) = examples.get(index + 4..index + 8) {
                prefetch(&leaves.list, later.leaves.start as usize);
                let start = leaves.of(soon)[0].inputs[network].start as usize;
                (0..3).for_each(|line| prefetch(&leaves.inputs, start + 32 * line));
            }
            evaluated.clear();
            for leaf in leaves.of(example) {
                let mut hidden = [0.0; HIDDEN];
                for &input in leaves.inputs_of(leaf, network) {
                    add(&mut hidden, rows[OUTPUTS + usize::from(input)].weights(), 1.0);
                }
                hidden = hidden.map(|unit| if unit > 0.0 { unit } else { 0.0 });
                let logarithm = BIAS + dot(&hidden, rows[usize::from(leaf.output)].weights());
                evaluated.push((hidden, logarithm.clamp(-60.0, 60.0).exp()));
            }
            let sum: f32 = evaluated.iter().map(|(_, proof_cost)| proof_cost).sum();
            if sum.ln().min(example.target) >= MOST_TARGET {
                continue;
            }
            let error = sum.ln() - example.target;
            errors += f64::from(error.abs());
            let Some(slopes) = &mut slopes else { continue };

            for (leaf, (hidden, proof_cost)) in leaves.of(example).iter().zip(&evaluated) {
                if proof_cost / sum < LEAST_SHARE {
                    continue;
                }
                let slope = proof_cost / sum * error.clamp(-MOST_ERROR, MOST_ERROR);
                let output = usize::from(leaf.output);
                add(&mut slopes[output], hidden, slope);
                let weights = rows[output].weights();
                let by_unit = std::array::from_fn(|unit| if hidden[unit] > 0.0 { weights[unit] } else { 0.0 });
                for &input in leaves.inputs_of(leaf, network) {
                    add(&mut slopes[OUTPUTS + usize::from(input)], &by_unit, slope);
                }
            }
        }
        errors
    }
}

#[inline(always)]
fn dot(a: &FloatRow, b: &FloatRow) -> f32 {
    // Many running sums, since the compiler may not reorder one.
    let mut sums = [0.0; 16];
    for (a, b) in a.chunks_exact(16).zip(b.chunks_exact(16)) {
        (0..16).for_each(|i| sums[i] += a[i] * b[i]);
    }
    sums.iter().sum()
}
