//! Logistic regression: the sum of the terms should predict how the game goes.

use crate::board::mix;
use crate::progressive_chess::eval::SeriesTerms;
use crate::progressive_chess::linear::{MOST_TERMS, OPENING, Tally, TermWeights, Terms};
use crate::search::expectation;
use crate::train::adam::AdamRow;
use crate::train::model::{FitStep, Model, Schedule};
use crate::train::scored::Scored;

/// The weight of the game's result in the target. The rest is the search's score, which has less noise and more bias.
const RESULT_WEIGHT: f32 = 0.4;
const SCHEDULE: Schedule = Schedule { epochs: 40, greatest_batch: 1024, greatest_rate: 2.0 };
/// The pull of each weight but the material's towards zero. A beam seeks out the series that the weights overrate, so
/// rare terms must stay small.
const RIDGE: f32 = 1e-5;
/// Added to the fitted values of the men. Mates decide so many samples that the fit makes little of them, and plays
/// worse for it.
const BONUS: [[f32; 2]; 5] = [[55.0, 13.0], [90.0, 22.0], [70.0, 17.0], [160.0, 40.0], [100.0, 25.0]];

pub struct TermExample {
    counts: Vec<(u16, i16)>,
    /// The share of the opening weights.
    opening: f32,
    /// The expected result for the side to move.
    target: f32,
}

impl Tally for [i16; MOST_TERMS] {
    fn add(&mut self, term: usize, count: u32) {
        self[term] += count as i16;
    }

    fn change_sides(&mut self) {
        self.iter_mut().for_each(|count| *count = -*count);
    }
}

impl TermExample {
    pub fn new(Scored { position, score, result, .. }: Scored) -> TermExample {
        let mut counts = [0; MOST_TERMS];
        let opening = SeriesTerms::count(&position, &mut counts) as f32 / OPENING as f32;
        let counts = (0..).zip(counts).filter(|&(_, count)| count != 0).collect();
        let target = RESULT_WEIGHT * result + (1.0 - RESULT_WEIGHT) * expectation(score as f32);
        TermExample { counts, opening, target }
    }

    fn error(&self, rows: &[AdamRow<2>]) -> f32 {
        let term = |&(term, count): &(u16, i16)| {
            let [opening, ending] = rows[usize::from(term)].weights();
            f32::from(count) * (ending + (opening - ending) * self.opening)
        };
        expectation(self.counts.iter().map(term).sum()) - self.target
    }
}

/// For each term, its weight in the opening and that in the ending, without the [`BONUS`].
pub struct TermModel([AdamRow<2>; MOST_TERMS]);

impl TermModel {
    /// It starts from these weights, or from zero.
    pub fn new(from: Option<&TermWeights>) -> TermModel {
        let mut pairs = [[0.0; 2]; MOST_TERMS];
        if let Some(weights) = from {
            pairs = weights.pairs().map(|pair| pair.map(|weight| weight as f32));
            add_bonus(&mut pairs, -1.0);
        }
        TermModel(pairs.map(AdamRow::new))
    }

    pub fn weights(&self) -> TermWeights {
        let mut pairs = self.0.map(|row| *row.weights());
        add_bonus(&mut pairs, 1.0);
        TermWeights::new(pairs.map(|pair| pair.map(|weight| (weight.round() as i16).into())))
    }
}

fn add_bonus(pairs: &mut [[f32; 2]], sign: f32) {
    for (weight, bonus) in pairs.as_flattened_mut().iter_mut().zip(BONUS.as_flattened()) {
        *weight += sign * bonus;
    }
}

/// The loss is the square error of the expected result.
impl Model for TermModel {
    type Example = TermExample;

    fn schedule(&self) -> Schedule {
        SCHEDULE
    }

    fn state(&self) -> &[f32] {
        bytemuck::cast_slice(&self.0)
    }

    fn restore(&mut self, state: &[f32]) {
        bytemuck::cast_slice_mut(&mut self.0).copy_from_slice(state);
    }

    fn keys(&self, example: &TermExample) -> impl Iterator<Item = u64> {
        let add =
            |key: u64, &(term, count): &(u16, i16)| mix(key ^ count as u64, u64::from(term) ^ 0x9e37_79b9_7f4a_7c15);
        std::iter::once(example.counts.iter().fold(example.target.to_bits().into(), add))
    }

    fn loss(&self, examples: &[TermExample]) -> f64 {
        examples.iter().map(|example| f64::from(example.error(&self.0)).powi(2)).sum()
    }

    fn learn(&mut self, batch: &[TermExample], step: FitStep) -> f64 {
        let ridge = RIDGE * batch.len() as f32;
        let mut slopes = self.0.map(|row| row.weights().map(|weight| ridge * weight));
        slopes[..SeriesTerms::GROUPS[0].1].fill([0.0; 2]);
        let mut loss = 0.0;
        for example in batch {
            let error = example.error(&self.0);
            loss += f64::from(error).powi(2);
            for &(term, count) in &example.counts {
                let [opening, ending] = &mut slopes[usize::from(term)];
                *opening += error * f32::from(count) * example.opening;
                *ending += error * f32::from(count) * (1.0 - example.opening);
            }
        }
        for (row, slopes) in self.0.iter_mut().zip(&slopes) {
            row.step(slopes, step.rate);
        }
        loss
    }
}
