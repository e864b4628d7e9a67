//! A network that learns. It knows nothing of any game but its [`Inputs`].
//!
//! The weights are kept as fractions, but each example is judged by their rounded values and by the engine's own code.
//! So the network that is saved is the very one whose loss was measured.

use fastrand::Rng;
use rayon::prelude::*;

use crate::alphabeta::nnue::{Accumulator, HIDDEN, InputList, Inputs, Nnue, Row, rows};
use crate::board::{Board, Color, Square};
use crate::vectorised::vectorised;

/// Keeps the products of the output layer in 16 bits.
const GREATEST_WEIGHT: f32 = 1.98;

/// A board, and the result that its mover should expect, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Example<I> {
    pub board: Board,
    pub side: Color,
    pub inputs: I,
    pub target: f32,
}

/// A fraction for each hidden unit.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Fractions([f32; HIDDEN]);

/// A row of weights, with the running means of their slopes and of the squares of those, for Adam.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct LearningRow {
    weights: Fractions,
    means: Fractions,
    squares: Fractions,
}

pub struct Learner {
    rows: Vec<LearningRow>,
    /// The same weights, rounded.
    nnue: Nnue,
    /// The slopes of the loss that each thread has summed.
    slopes: Vec<Vec<Fractions>>,
}

/// How far one step goes.
#[derive(Clone, Copy)]
pub struct Stride {
    pub rate: f32,
    /// The weight decay, for each unit of the rate.
    pub decay: f32,
}

impl Learner {
    /// Small random weights.
    pub fn random(seed: u64) -> Learner {
        let (mut nnue, mut rng) = (Nnue::default(), Rng::with_seed(seed));
        for (index, row) in nnue.rows[..rows::OUTPUT_BIAS].iter_mut().enumerate() {
            row.0.fill_with(|| if index == rows::HIDDEN_BIAS { rows::HIDDEN_ONE / 4 } else { rng.i16(-8..=8) });
        }
        Learner::new(nnue)
    }

    pub fn new(nnue: Nnue) -> Learner {
        let mut rows: Vec<LearningRow> = bytemuck::zeroed_vec(rows::COUNT);
        for (index, (row, rounded)) in rows.iter_mut().zip(&*nnue.rows).enumerate() {
            row.weights.0 = rounded.0.map(|weight| f32::from(weight) / one(index));
        }
        Learner { rows, nnue, slopes: vec![bytemuck::zeroed_vec(rows::COUNT); rayon::current_num_threads()] }
    }

    pub fn nnue(&self) -> &Nnue {
        &self.nnue
    }

    /// All that it has learnt.
    pub fn state(&self) -> &[f32] {
        bytemuck::cast_slice(&self.rows)
    }

    /// Goes back to a [`Learner::state`].
    pub fn restore(&mut self, state: &[f32]) {
        bytemuck::cast_slice_mut(&mut self.rows).copy_from_slice(state);
        for (index, (row, rounded)) in self.rows.iter().zip(&mut *self.nnue.rows).enumerate() {
            rounded.0 = row.rounded(index);
        }
    }

    /// The sum of the square errors.
    pub fn loss<I: Inputs>(&self, examples: &[Example<I>]) -> f64 {
        let losses: Vec<f64> = examples.par_chunks(1024).map(|chunk| pass(&self.nnue, chunk, None)).collect();
        losses.iter().sum()
    }

    /// Takes one step of AdamW, and returns the loss before it.
    pub fn learn<I: Inputs>(&mut self, batch: &[Example<I>], stride: Stride) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(self.slopes.len())).zip(&mut self.slopes);
        let losses: Vec<f64> = shares.map(|(share, slopes)| pass(&self.nnue, share, Some(slopes))).collect();
        let planes = self.rows.par_chunks_mut(Square::NUM).zip(self.nnue.rows.par_chunks_mut(Square::NUM)).enumerate();
        planes.for_each(|(plane, (rows, rounded))| {
            step(rows, rounded, plane * Square::NUM, &self.slopes[..losses.len()], stride)
        });
        losses.iter().sum()
    }
}

impl LearningRow {
    #[inline(always)]
    fn rounded(&self, index: usize) -> [i16; HIDDEN] {
        // With this added, the last bits of a fraction are the nearest whole number. A cast would be no vector code.
        const SHIFT: f32 = (3 << 22) as f32;
        let (mut rounded, one) = ([0; HIDDEN], one(index));
        for (rounded, weight) in rounded.iter_mut().zip(&self.weights.0) {
            *rounded = (weight * one + SHIFT).to_bits() as i16;
        }
        rounded
    }
}

/// The number that stands for one in a row.
#[inline(always)]
fn one(row: usize) -> f32 {
    if row < rows::OUTPUTS { rows::HIDDEN_ONE.into() } else { rows::OUTPUT_ONE.into() }
}

vectorised! {
    /// Moves the rows from number `first` on against the slopes of all threads. Those of a plane decay towards their
    /// mean, so that a square with few examples counts like the rest.
    fn step(rows: &mut [LearningRow], rounded: &mut [Row], first: usize, slopes: &[Vec<Fractions>], stride: Stride) {
        let mut centre = Fractions([0.0; HIDDEN]);
        if first < rows::HIDDEN_BIAS {
            for row in &*rows {
                centre.add(&row.weights);
            }
        }
        for (index, (row, rounded)) in (first..).zip(rows.iter_mut().zip(rounded)) {
            let mut sum = Fractions([0.0; HIDDEN]);
            for slopes in slopes {
                sum.add(&slopes[index]);
            }
            for unit in 0..HIDDEN {
                let (slope, mean, square) = (sum.0[unit], &mut row.means.0[unit], &mut row.squares.0[unit]);
                // The tiny terms keep the means of rare inputs from becoming subnormal, which is slow.
                *mean += 0.1 * (slope - *mean) + 1e-20;
                *square += 0.001 * (slope * slope - *square) + 1e-20;
                let weight = &mut row.weights.0[unit];
                let pull = stride.decay * (*weight - centre.0[unit] / Square::NUM as f32);
                *weight -= stride.rate * (*mean / (square.sqrt() + 1e-5) + pull);
                *weight = weight.clamp(-GREATEST_WEIGHT, GREATEST_WEIGHT);
            }
            rounded.0 = row.rounded(index);
        }
    }
}

vectorised! {
    /// The sum of the square errors. Sets `slopes` to the slopes of that sum, by backpropagation.
    fn pass<I: Inputs>(nnue: &Nnue, examples: &[Example<I>], mut slopes: Option<&mut Vec<Fractions>>) -> f64 {
        if let Some(slopes) = &mut slopes {
            bytemuck::fill_zeroes(slopes);
        }
        let mut loss = 0.0;
        for (index, Example { board, side, inputs, target }) in examples.iter().enumerate() {
            let (mut features, mut inputs) = (inputs.features(board), InputList::new());
            if I::IS_SYMMETRIC {
                features.is_mirrored = [index % 2 == 1; 2];
            }
            features.list(&mut inputs);
            let accumulator = Accumulator::new(nnue, &features, &inputs);
            let expected = 1.0 / (1.0 + (-accumulator.output(nnue, *side)).exp());
            loss += f64::from(expected - target).powi(2);
            let Some(slopes) = &mut slopes else { continue };

            let slope = 2.0 * (expected - target) * expected * (1.0 - expected);
            slopes[rows::OUTPUT_BIAS].0[features.bucket] += slope;
            for (output, side) in (rows::OUTPUTS + 2 * features.bucket..).zip([*side, !*side]) {
                let (units, weights) = (&accumulator.units[side as usize].0, &nnue.rows[output].0);
                let (mut by_unit, by_weight) = (Fractions([0.0; HIDDEN]), &mut slopes[output].0);
                for unit in 0..HIDDEN {
                    let clipped = f32::from(units[unit].clamp(0, rows::HIDDEN_ONE)) * (1.0 / one(0));
                    let weight = if units[unit] < rows::HIDDEN_ONE { weights[unit] } else { 0 };
                    by_weight[unit] += slope * clipped * clipped;
                    by_unit.0[unit] = 2.0 * slope / one(rows::OUTPUTS) * clipped * f32::from(weight);
                }
                slopes[rows::HIDDEN_BIAS].add(&by_unit);
                let view = features.view(side);
                for &input in &inputs {
                    slopes[usize::from(input) ^ view].add(&by_unit);
                }
            }
        }
        loss
    }
}

impl Fractions {
    #[inline(always)]
    fn add(&mut self, other: &Fractions) {
        for (sum, term) in self.0.iter_mut().zip(&other.0) {
            *sum += term;
        }
    }
}
