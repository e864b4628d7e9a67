//! A network that learns. It knows nothing of any game but its [`Inputs`].
//!
//! The weights are kept as fractions, but each example is judged by their rounded values and by the engine's own code.
//! So the network that is saved is the very one whose loss was measured.

use std::marker::PhantomData;
use std::ops::Range;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use fastrand::Rng;
use rayon::prelude::*;

use super::gradient::{BankSlopes, Fractions, pass};
use super::run::{LONGEST_RUN, Run};
use crate::alphabeta::nnue::{BANK_UNITS, Bank, HIDDEN_ONE, Inputs, Nnue, OUTPUT_ONE, Row, rows};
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
    /// Those of each bank.
    rows: Vec<[AdamRow<BANK_UNITS>; rows::COUNT]>,
    /// The same weights, rounded.
    nnue: Nnue,
    /// The slopes of the loss that each thread has summed.
    slopes: Vec<Vec<BankSlopes>>,
    is_trained: bool,
    inputs: PhantomData<I>,
}

impl<I> NnueModel<I> {
    /// Starts `from` a network, if there is one. The `banks` that it lacks get small random weights.
    pub fn new(from: Option<Nnue>, banks: usize, seed: u64) -> Self {
        let is_trained = from.is_some();
        let mut nnue = from.unwrap_or_else(|| Nnue::zeroed(0));
        let mut rng = Rng::with_seed(seed);
        let trained = nnue.banks.len();
        nnue.banks.resize(banks, Bank::zeroed());
        for (index, row) in nnue.banks[trained..].iter_mut().flat_map(|bank| bank.0.iter_mut().enumerate()) {
            match index {
                rows::HIDDEN_BIAS => row.0.fill(HIDDEN_ONE / 4),
                _ if rows::FACTS.contains(&index) || index == rows::OUTPUT_BIAS => {}
                // New units must not spoil what the others have learnt.
                rows::OUTPUTS.. if is_trained => row.0.fill_with(|| rng.i16(-1..=1)),
                _ => row.0.fill_with(|| rng.i16(-8..=8)),
            }
        }
        let mut rows: Vec<[AdamRow<BANK_UNITS>; rows::COUNT]> = bytemuck::zeroed_vec(banks);
        for (rows, Bank(rounded)) in rows.iter_mut().zip(&nnue.banks) {
            for (index, row) in rows.iter_mut().enumerate() {
                *row = AdamRow::new(rounded[index].0.map(|weight| f32::from(weight) / one(index)));
            }
        }
        let slopes = vec![bytemuck::zeroed_vec(banks); rayon::current_num_threads()];
        NnueModel { rows, nnue, slopes, is_trained, inputs: PhantomData }
    }

    pub fn into_nnue(self) -> Nnue {
        self.nnue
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
        for (rows, Bank(rounded)) in self.rows.iter().zip(&mut self.nnue.banks) {
            for (index, row) in rows.iter().enumerate() {
                rounded[index] = Row(row.rounded(one(index)));
            }
        }
    }

    /// The rows of the facts, in a network of one bank that takes no notice of them.
    fn unused_state(&self) -> Range<usize> {
        let numbers = size_of::<AdamRow<BANK_UNITS>>() / size_of::<f32>();
        let facts = rows::FACTS.start * numbers..rows::FACTS.end * numbers;
        if self.rows.len() == 1 && self.state()[facts.clone()].iter().all(|&number| number == 0.0) {
            facts
        } else {
            0..0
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
        let losses: Vec<f64> = examples.par_chunks(64).map(|chunk| pass(&self.nnue, chunk, &mut [])).collect();
        losses.iter().sum()
    }

    fn learn(&mut self, batch: &[Run<I>], FitStep { rate, steps_an_epoch }: FitStep) -> f64 {
        let sum_slopes = |(share, slopes): (_, &mut Vec<BankSlopes>)| {
            bytemuck::fill_zeroes(slopes);
            pass(&self.nnue, share, slopes)
        };
        let shares = batch.par_chunks(batch.len().div_ceil(self.slopes.len())).zip(&mut self.slopes);
        let losses: Vec<f64> = shares.map(sum_slopes).collect();
        let slopes = &self.slopes[..losses.len()];
        let steps_to_fade = (steps_an_epoch as f32).max(FEWEST_STEPS_TO_FADE);
        let decay = if self.is_trained { 0.0 } else { 1.0 / (SCHEDULE.greatest_rate * steps_to_fade) };
        for (bank, (rows, Bank(rounded))) in self.rows.iter_mut().zip(&mut self.nnue.banks).enumerate() {
            let slopes: Vec<&BankSlopes> = slopes.iter().map(|slopes| &slopes[bank]).collect();
            let planes = rows.par_chunks_mut(Square::NUM).zip(rounded.par_chunks_mut(Square::NUM)).enumerate();
            planes.for_each(|(plane, (rows, rounded))| step(rows, rounded, plane * Square::NUM, &slopes, rate, decay));
        }
        losses.iter().sum()
    }
}

/// The number that stands for one in a row.
#[inline(always)]
fn one(row: usize) -> f32 {
    if row < rows::OUTPUTS { HIDDEN_ONE.into() } else { OUTPUT_ONE.into() }
}

vectorised! {
    /// Moves the rows from number `first` on against the slopes of all threads. Those of a set of squares decay towards their
    /// mean, so that a square with few examples counts like the rest.
    fn step(
        rows: &mut [AdamRow<BANK_UNITS>],
        rounded: &mut [Row],
        first: usize,
        slopes: &[&BankSlopes],
        rate: f32,
        decay: f32,
    ) {
        let mut total = Fractions::ZERO;
        if first < rows::FACTS.start {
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
            *rounded = Row(row.rounded(one(index)));
        }
    }
}
