//! Fitting the networks to samples.
//!
//! Proof costs are heavy-tailed, so the networks learn their logarithms, and no error counts for more than
//! [`MOST_ERROR`]. The optimiser is Adagrad with one rate for each row, since most rows are seldom touched.

use fastrand::Rng;

use super::sample::Sample;
use crate::cache::prefetch;
use crate::network::layers::{BIAS, HIDDEN, Network, ONE, OUTPUTS};
use crate::progressive_giveaway::eval::Weights;
use crate::progressive_giveaway::eval::features::{self, CostInputs, FINE_INPUTS, ROUGH_INPUTS};
use crate::rules::Position;

const EPOCHS: usize = 4;
const FIRST_RATE: f32 = 2.0;
const MOST_ERROR: f32 = 4.0;
/// Above this logarithm, a win is as good as absent.
const MOST_TARGET: f32 = 24.0;
/// An open search's estimate is raised by its fruitless work, so the nodes of a proof are stretched to match.
const STRETCH: f32 = 1.43;
const PIVOT: f32 = 7.0;
/// The rough network has so few inputs that more samples teach it nothing.
const ROUGH_SAMPLES: usize = 400_000;

type FloatRow = [f32; HIDDEN];

struct CostExample {
    /// Where its inputs are, in the list of those of all examples.
    start: usize,
    inputs: u8,
    output: u8,
    target: f32,
}

#[derive(Default)]
struct Examples {
    inputs: Vec<u16>,
    list: Vec<CostExample>,
}

/// The same samples and seed give the same weights.
pub fn fit(samples: &[Sample], seed: u64) -> Weights {
    let mut rng = Rng::with_seed(seed);
    let (mut rough, mut fine) = (Examples::default(), Examples::default());
    for (index, sample) in samples.iter().enumerate() {
        let position = sample.position();
        if index % samples.len().div_ceil(ROUGH_SAMPLES) == 0 {
            rough.add(sample, &rough_inputs(&position));
        }
        for position in [position, position.mirrored()] {
            fine.add(sample, &features::fine(&position).0);
        }
    }
    Weights { rough: rough.fit(ROUGH_INPUTS, &mut rng), fine: fine.fit(FINE_INPUTS, &mut rng) }
}

fn rough_inputs(position: &Position) -> CostInputs {
    features::rough(position.ours().len(), position.theirs().len(), position.series(), position.moves_left())
}

impl Examples {
    fn add(&mut self, sample: &Sample, inputs: &CostInputs) {
        let proof_cost = (sample.nodes.max(1) as f32 + sample.rest).ln();
        let target = if sample.rest == 0.0 { PIVOT + (proof_cost - PIVOT) * STRETCH } else { proof_cost };
        let (start, output, target) = (self.inputs.len(), u8::from(!sample.for_mover), target.clamp(2.0, MOST_TARGET));
        self.list.push(CostExample { start, inputs: inputs.on.len() as u8, output, target });
        self.inputs.extend(&inputs.on);
    }

    fn fit(mut self, inputs: usize, rng: &mut Rng) -> Network {
        let mut row = |index| std::array::from_fn(|_| (rng.f32() - 0.5) * if index < OUTPUTS { 1.0 } else { 0.1 });
        let mut rows: Vec<_> = (0..OUTPUTS + inputs).map(|index| (row(index), 1000.0)).collect();
        for epoch in 0..EPOCHS {
            rng.shuffle(&mut self.list);
            let error = learn(&mut rows, &self, epoch);
            log::info!("{inputs} inputs, epoch {}: mean error {error:.3}", epoch + 1);
        }
        Network { rows: rows.iter().map(|(row, _)| row.map(|weight| (weight * ONE).round() as i16)).collect() }
    }
}

/// Goes through the examples once, and returns their mean error. Each row comes with the sum of its squared slopes.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn learn(rows: &mut [(FloatRow, f32)], Examples { inputs, list }: &Examples, epoch: usize) -> f64 {
    let mut errors = 0.0;
    for (index, example) in list.iter().enumerate() {
        if let Some(soon) = list.get(index + 4) {
            prefetch(inputs, soon.start);
            prefetch(inputs, soon.start + 32);
        }
        let inputs = &inputs[example.start..][..example.inputs.into()];
        let mut hidden = [0.0; HIDDEN];
        for &input in inputs {
            add(&mut hidden, &rows[OUTPUTS + usize::from(input)].0, 1.0);
        }
        hidden = hidden.map(|unit| if unit > 0.0 { unit } else { 0.0 });
        let (weights, squares) = &mut rows[usize::from(example.output)];
        let output = BIAS + dot(&hidden, weights);
        if output.min(example.target) >= MOST_TARGET {
            continue;
        }
        errors += f64::from(output - example.target).abs();
        let slope = (output - example.target).clamp(-MOST_ERROR, MOST_ERROR);
        let rate = FIRST_RATE * (1.0 - (epoch as f32 + index as f32 / list.len() as f32) / EPOCHS as f32);
        let back: FloatRow = std::array::from_fn(|unit| if hidden[unit] > 0.0 { slope * weights[unit] } else { 0.0 });
        *squares += slope * slope * dot(&hidden, &hidden);
        add(weights, &hidden, -rate * slope / squares.sqrt());
        let square = dot(&back, &back);
        for &input in inputs {
            let (weights, squares) = &mut rows[OUTPUTS + usize::from(input)];
            *squares += square;
            add(weights, &back, -rate / squares.sqrt());
        }
    }
    errors / list.len() as f64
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
