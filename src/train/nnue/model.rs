//! A network that learns. It knows nothing of any game but its [`Inputs`].
//!
//! The weights are kept as fractions, but each example is judged by their rounded values and by the engine's own code.
//! So the network that is saved is the very one whose loss was measured.

use std::marker::PhantomData;

use fastrand::Rng;
use rayon::prelude::*;

use crate::alphabeta::nnue::{Accumulator, HIDDEN, InputList, Inputs, Nnue, Row, rows};
use crate::board::{Board, Color, Square};
use crate::train::adam::AdamRow;
use crate::train::model::{FitStep, Model, Schedule};
use crate::vectorised::vectorised;

const SCHEDULE: Schedule = Schedule { epochs: 8, greatest_batch: 4096, greatest_rate: 2e-3 };
/// Weight decay: at the greatest rate, a weight that no example holds up fades in about an epoch, or in so many steps
/// if that is longer.
const FEWEST_STEPS_TO_FADE: f32 = 500.0;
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

pub struct NnueModel<I> {
    rows: Vec<AdamRow<HIDDEN>>,
    /// The same weights, rounded.
    nnue: Nnue,
    /// The slopes of the loss that each thread has summed.
    slopes: Vec<Vec<Fractions>>,
    inputs: PhantomData<I>,
}

impl<I> NnueModel<I> {
    /// Small random weights.
    pub fn random(seed: u64) -> Self {
        let mut nnue = Nnue::default();
        let mut rng = Rng::with_seed(seed);
        for (index, row) in nnue.rows[..rows::OUTPUT_BIAS].iter_mut().enumerate() {
            row.0.fill_with(|| if index == rows::HIDDEN_BIAS { rows::HIDDEN_ONE / 4 } else { rng.i16(-8..=8) });
        }
        NnueModel::new(nnue)
    }

    pub fn new(nnue: Nnue) -> Self {
        let fractions = |(index, row): (usize, &Row)| AdamRow::new(row.0.map(|weight| f32::from(weight) / one(index)));
        let rows = nnue.rows.iter().enumerate().map(fractions).collect();
        let slopes = vec![bytemuck::zeroed_vec(rows::COUNT); rayon::current_num_threads()];
        NnueModel { rows, nnue, slopes, inputs: PhantomData }
    }

    pub fn nnue(&self) -> &Nnue {
        &self.nnue
    }
}

/// The loss is the square error of the expected result.
impl<I: Inputs> Model for NnueModel<I> {
    type Example = Example<I>;

    fn schedule(&self) -> Schedule {
        SCHEDULE
    }

    fn state(&self) -> &[f32] {
        bytemuck::cast_slice(&self.rows)
    }

    fn restore(&mut self, state: &[f32]) {
        bytemuck::cast_slice_mut(&mut self.rows).copy_from_slice(state);
        for (index, (row, rounded)) in self.rows.iter().zip(&mut *self.nnue.rows).enumerate() {
            *rounded = round(row, index);
        }
    }

    fn key(&self, example: &Example<I>) -> u64 {
        example.board.key(example.target.to_bits().into())
    }

    fn loss(&self, examples: &[Example<I>]) -> f64 {
        let losses: Vec<f64> = examples.par_chunks(1024).map(|chunk| pass(&self.nnue, chunk, None)).collect();
        losses.iter().sum()
    }

    fn learn(&mut self, batch: &[Example<I>], FitStep { rate, steps_an_epoch }: FitStep) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(self.slopes.len())).zip(&mut self.slopes);
        let losses: Vec<f64> = shares.map(|(share, slopes)| pass(&self.nnue, share, Some(slopes))).collect();
        let slopes = &self.slopes[..losses.len()];
        let decay = 1.0 / (SCHEDULE.greatest_rate * (steps_an_epoch as f32).max(FEWEST_STEPS_TO_FADE));
        let planes = self.rows.par_chunks_mut(Square::NUM).zip(self.nnue.rows.par_chunks_mut(Square::NUM)).enumerate();
        planes.for_each(|(plane, (rows, rounded))| step(rows, rounded, plane * Square::NUM, slopes, rate, decay));
        losses.iter().sum()
    }
}

/// The row with this index in whole numbers.
#[inline(always)]
fn round(row: &AdamRow<HIDDEN>, index: usize) -> Row {
    // With this added, the last bits of a fraction are the nearest whole number. A cast would be no vector code.
    const SHIFT: f32 = (3 << 22) as f32;
    let one = one(index);
    let mut rounded = [0; HIDDEN];
    for (rounded, weight) in rounded.iter_mut().zip(row.weights()) {
        *rounded = (weight * one + SHIFT).to_bits() as i16;
    }
    Row(rounded)
}

/// The number that stands for one in a row.
#[inline(always)]
fn one(row: usize) -> f32 {
    if row < rows::OUTPUTS { rows::HIDDEN_ONE.into() } else { rows::OUTPUT_ONE.into() }
}

vectorised! {
    /// Moves the rows from number `first` on against the slopes of all threads. Those of a plane decay towards their
    /// mean, so that a square with few examples counts like the rest.
    fn step(
        rows: &mut [AdamRow<HIDDEN>],
        rounded: &mut [Row],
        first: usize,
        slopes: &[Vec<Fractions>],
        rate: f32,
        decay: f32,
    ) {
        let mut total = Fractions([0.0; HIDDEN]);
        if first < rows::HIDDEN_BIAS {
            for row in &*rows {
                total.add(row.weights());
            }
        }
        let centre = total.0.map(|total| total / Square::NUM as f32);
        for (index, (row, rounded)) in (first..).zip(rows.iter_mut().zip(rounded)) {
            let mut sum = Fractions([0.0; HIDDEN]);
            for slopes in slopes {
                sum.add(&slopes[index].0);
            }
            row.step_with_decay(&sum.0, rate, decay, &centre);
            row.clamp(GREATEST_WEIGHT);
            *rounded = round(row, index);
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
            let mut features = inputs.features(board);
            if I::IS_SYMMETRIC {
                features.is_mirrored = [index % 2 == 1; 2];
            }
            let mut inputs = InputList::new();
            features.list(&mut inputs);
            let accumulator = Accumulator::new(nnue, &features, &inputs);
            let expected = 1.0 / (1.0 + (-accumulator.output(nnue, *side)).exp());
            loss += f64::from(expected - target).powi(2);
            let Some(slopes) = &mut slopes else { continue };

            let slope = 2.0 * (expected - target) * expected * (1.0 - expected);
            slopes[rows::OUTPUT_BIAS].0[features.bucket] += slope;
            for (output, side) in (rows::OUTPUTS + 2 * features.bucket..).zip([*side, !*side]) {
                let units = &accumulator.units[side as usize].0;
                let weights = &nnue.rows[output].0;
                let by_weight = &mut slopes[output].0;
                let mut by_unit = Fractions([0.0; HIDDEN]);
                for unit in 0..HIDDEN {
                    let clipped = f32::from(units[unit].clamp(0, rows::HIDDEN_ONE)) * (1.0 / one(0));
                    let weight = if units[unit] < rows::HIDDEN_ONE { weights[unit] } else { 0 };
                    by_weight[unit] += slope * clipped * clipped;
                    by_unit.0[unit] = 2.0 * slope / one(rows::OUTPUTS) * clipped * f32::from(weight);
                }
                slopes[rows::HIDDEN_BIAS].add(&by_unit.0);
                let view = features.view(side);
                for &input in &inputs {
                    slopes[usize::from(input) ^ view].add(&by_unit.0);
                }
            }
        }
        loss
    }
}

impl Fractions {
    #[inline(always)]
    fn add(&mut self, terms: &[f32; HIDDEN]) {
        for (sum, term) in self.0.iter_mut().zip(terms) {
            *sum += term;
        }
    }
}
