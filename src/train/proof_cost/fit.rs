//! Fitting the networks to samples.
//!
//! Proof costs are heavy-tailed, so the networks learn their logarithms, and no error counts for more than
//! [`MOST_ERROR`]. The optimiser is Adagrad with one rate for each row, since most rows are seldom touched.

use fastrand::Rng;

use super::examples::{Examples, Leaf, MOST_TARGET};
use super::sample::Sample;
use crate::cache::prefetch;
use crate::progressive_giveaway::eval::Weights;
use crate::progressive_giveaway::eval::features::{self, FINE_INPUTS, ROUGH_INPUTS};
use crate::progressive_giveaway::eval::network::{BIAS, CostRow, HIDDEN, Network, ONE, OUTPUTS};
use crate::rules::Position;
use crate::vectorised::vectorised;

const EPOCHS: usize = 4;
const FIRST_RATE: f32 = 2.0;
/// The squared slopes that a random row starts with, and a fitted one, which so moves a tenth as fast.
const RANDOM_SQUARES: f32 = 1e3;
const FITTED_SQUARES: f32 = 1e5;
const MOST_ERROR: f32 = 6.0;
/// A leaf with less than this share of an example's proof cost learns nothing from it.
const LEAST_SHARE: f32 = 0.04;
/// The rough network has so few inputs that more samples teach it nothing.
const ROUGH_SAMPLES: usize = 400_000;

type FloatRow = [f32; HIDDEN];

/// The same samples, start and seed give the same weights.
pub fn fit(samples: &[Sample], from: Option<&Weights>, seed: u64) -> Weights {
    let rng = &mut Rng::with_seed(seed);
    let some = samples.iter().step_by(samples.len().div_ceil(ROUGH_SAMPLES).max(1));
    let rough = |it: &Position| features::rough(it.ours().len(), it.theirs().len(), it.series(), it.moves_left());
    let rough = fit_network(Examples::new(some, rough, rng), from.map(|it| &it.rough), ROUGH_INPUTS, rng);
    let examples = Examples::new(samples.iter(), |it| features::fine(it).0, rng);
    Weights { rough, fine: fit_network(examples, from.map(|it| &it.fine), FINE_INPUTS, rng) }
}

fn fit_network(mut examples: Examples, from: Option<&Network>, inputs: usize, rng: &mut Rng) -> Network {
    let mut row = |index: usize| match from {
        Some(network) => (network.rows[index].0.map(|weight| f32::from(weight) / ONE), FITTED_SQUARES),
        None => (std::array::from_fn(|_| (rng.f32() - 0.5) * if index < OUTPUTS { 0.7 } else { 0.1 }), RANDOM_SQUARES),
    };
    let mut rows: Vec<_> = (0..OUTPUTS + inputs).map(&mut row).collect();
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut examples.list);
        let error = learn(&mut rows, &examples, epoch);
        log::info!("{inputs} inputs, epoch {}: mean error {error:.3}", epoch + 1);
    }
    Network { rows: rows.iter().map(|(row, _)| CostRow(row.map(|weight| (weight * ONE).round() as i16))).collect() }
}

vectorised! {
    /// Goes through the examples once, and returns their mean error. Each row comes with the sum of its squared slopes.
    fn learn(rows: &mut [(FloatRow, f32)], Examples { inputs, leaves, list }: &Examples, epoch: usize) -> f64 {
        let (mut errors, mut seen) = (0.0, Vec::new());
        let inputs_of = |leaf: &Leaf| &inputs[leaf.inputs.start as usize..leaf.inputs.end as usize];
        for (index, example) in list.iter().enumerate() {
            if let Some([soon, .., later]) = list.get(index + 4..index + 8) {
                prefetch(leaves, later.leaves.start as usize);
                let start = leaves[soon.leaves.start as usize].inputs.start as usize;
                (0..3).for_each(|line| prefetch(inputs, start + 32 * line));
            }
            let leaves = &leaves[example.leaves.start as usize..example.leaves.end as usize];
            seen.clear();
            for leaf in leaves {
                let mut hidden = [0.0; HIDDEN];
                for &input in inputs_of(leaf) {
                    add(&mut hidden, &rows[OUTPUTS + usize::from(input)].0, 1.0);
                }
                hidden = hidden.map(|unit| if unit > 0.0 { unit } else { 0.0 });
                seen.push((hidden, (BIAS + dot(&hidden, &rows[usize::from(leaf.output)].0)).clamp(-60.0, 60.0).exp()));
            }
            let sum: f32 = seen.iter().map(|(_, proof_cost)| proof_cost).sum();
            if sum.ln().min(example.target) >= MOST_TARGET {
                continue;
            }
            let error = sum.ln() - example.target;
            errors += f64::from(error.abs());
            let rate = FIRST_RATE * (1.0 - (epoch as f32 + index as f32 / list.len() as f32) / EPOCHS as f32);
            for (leaf, (hidden, proof_cost)) in leaves.iter().zip(&seen) {
                if proof_cost / sum >= LEAST_SHARE {
                    let slope = proof_cost / sum * error.clamp(-MOST_ERROR, MOST_ERROR);
                    step(rows, inputs_of(leaf), leaf.output.into(), hidden, slope, rate);
                }
            }
        }
        errors / list.len() as f64
    }
}

/// Moves the weights that gave one output against its slope.
#[inline(always)]
fn step(rows: &mut [(FloatRow, f32)], inputs: &[u16], output: usize, hidden: &FloatRow, slope: f32, rate: f32) {
    let (weights, squares) = &mut rows[output];
    let back: FloatRow = std::array::from_fn(|unit| if hidden[unit] > 0.0 { slope * weights[unit] } else { 0.0 });
    *squares += slope * slope * dot(hidden, hidden);
    add(weights, hidden, -rate * slope / squares.sqrt());
    let square = dot(&back, &back);
    for &input in inputs {
        let (weights, squares) = &mut rows[OUTPUTS + usize::from(input)];
        *squares += square;
        add(weights, &back, -rate / squares.sqrt());
    }
}

#[inline(always)]
fn add(sum: &mut FloatRow, row: &FloatRow, factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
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
