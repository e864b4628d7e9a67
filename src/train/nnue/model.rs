//! A network that learns. It knows nothing of any game but its [`Inputs`].
//!
//! The weights are kept as fractions, but each example is judged by their rounded values and by the engine's own code.
//! So the network that is saved is the very one whose loss was measured.

use std::marker::PhantomData;

use arrayvec::ArrayVec;
use fastrand::Rng;
use rayon::prelude::*;

use super::gradient::{Fractions, pass};
use super::run::{LONGEST_RUN, Run};
use crate::alphabeta::nnue::{HIDDEN, Inputs, Nnue, Row, rows};
use crate::board::Square;
use crate::train::adam::AdamRow;
use crate::train::model::{FitStep, Model, Schedule};
use crate::vectorised::vectorised;

/// A batch has about 4,000 samples.
const SCHEDULE: Schedule = Schedule { epochs: 8, greatest_batch: 256, greatest_rate: 2e-3 };
/// A network that has been trained before takes smaller steps and has no weight decay, so that it keeps what it learnt
/// from samples that this fit does not have.
const RATE_IF_TRAINED: f32 = 7e-4;
/// Weight decay: at the greatest rate, a weight that no example holds up fades in about an epoch, or in so many steps
/// if that is longer.
const FEWEST_STEPS_TO_FADE: f32 = 500.0;
/// Keeps the products of the output layer in 16 bits.
const GREATEST_WEIGHT: f32 = 1.98;

pub struct NnueModel<I> {
    rows: Vec<AdamRow<HIDDEN>>,
    /// The same weights, rounded.
    nnue: Nnue,
    /// The slopes of the loss that each thread has summed.
    slopes: Vec<Vec<Fractions>>,
    is_trained: bool,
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
        NnueModel { is_trained: false, ..NnueModel::new(nnue) }
    }

    pub fn new(nnue: Nnue) -> Self {
        let fractions = |(index, row): (usize, &Row)| AdamRow::new(row.0.map(|weight| f32::from(weight) / one(index)));
        let rows = nnue.rows.iter().enumerate().map(fractions).collect();
        let slopes = vec![bytemuck::zeroed_vec(rows::COUNT); rayon::current_num_threads()];
        NnueModel { rows, nnue, slopes, is_trained: true, inputs: PhantomData }
    }

    pub fn nnue(&self) -> &Nnue {
        &self.nnue
    }
}

/// The loss is the square error of the expected result.
impl<I: Inputs> Model for NnueModel<I> {
    type Example = Run<I>;

    fn schedule(&self) -> Schedule {
        if self.is_trained { Schedule { greatest_rate: RATE_IF_TRAINED, ..SCHEDULE } } else { SCHEDULE }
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

    fn count(run: &Run<I>) -> usize {
        run.count()
    }

    /// The last position comes first.
    fn keys(&self, run: &Run<I>) -> impl Iterator<Item = u64> {
        let keys = run.samples().map(|sample| sample.board.key(sample.target.to_bits().into()));
        keys.collect::<ArrayVec<u64, LONGEST_RUN>>().into_iter().rev()
    }

    fn loss(&self, examples: &[Run<I>]) -> f64 {
        let losses: Vec<f64> = examples.par_chunks(64).map(|chunk| pass(&self.nnue, chunk, None)).collect();
        losses.iter().sum()
    }

    fn learn(&mut self, batch: &[Run<I>], FitStep { rate, steps_an_epoch }: FitStep) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(self.slopes.len())).zip(&mut self.slopes);
        let losses: Vec<f64> = shares.map(|(share, slopes)| pass(&self.nnue, share, Some(slopes))).collect();
        let slopes = &self.slopes[..losses.len()];
        let steps_to_fade = (steps_an_epoch as f32).max(FEWEST_STEPS_TO_FADE);
        let decay = if self.is_trained { 0.0 } else { 1.0 / (SCHEDULE.greatest_rate * steps_to_fade) };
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
        let mut total = Fractions::ZERO;
        if first < rows::HIDDEN_BIAS {
            for row in &*rows {
                total.add(row.weights());
            }
        }
        let centre = total.0.map(|total| total / Square::NUM as f32);
        for (index, (row, rounded)) in (first..).zip(rows.iter_mut().zip(rounded)) {
            let mut sum = Fractions::ZERO;
            for slopes in slopes {
                sum.add(&slopes[index].0);
            }
            row.step_with_decay(&sum.0, rate, decay, &centre);
            row.clamp(GREATEST_WEIGHT);
            *rounded = round(row, index);
        }
    }
}
