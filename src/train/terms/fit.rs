//! Logistic regression: the sum of the terms should predict how the game goes.

use fastrand::Rng;

use crate::progressive_chess::eval::SeriesTerms;
use crate::progressive_chess::linear::{MOST_TERMS, OPENING, Tally, TermWeights, Terms};
use crate::search::expectation;
use crate::train::adam::Adam;
use crate::train::scored::Scored;

/// The weight of the game's result in the target. The rest is the search's score, which has less noise and more bias.
const RESULT_WEIGHT: f32 = 0.4;
const BATCH: usize = 1024;
const EPOCHS: usize = 40;
const FIRST_RATE: f32 = 2.0;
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

    fn error(&self, weights: &[[f32; 2]]) -> f32 {
        let term = |&(term, count): &(u16, i16)| {
            let [opening, ending] = weights[usize::from(term)];
            f32::from(count) * (ending + (opening - ending) * self.opening)
        };
        expectation(self.counts.iter().map(term).sum()) - self.target
    }
}

/// The weights start from zero, and the same examples and seed give the same ones.
pub fn fit(mut examples: Vec<TermExample>, seed: u64) -> TermWeights {
    let (mut weights, mut adam) = ([[0.0; 2]; MOST_TERMS], Adam::new(2 * MOST_TERMS));
    let mut rng = Rng::with_seed(seed);
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut examples);
        let rate = FIRST_RATE * (1.0 - epoch as f32 / EPOCHS as f32);
        for batch in examples.chunks(BATCH) {
            let mut slopes = weights.map(|pair| pair.map(|weight| RIDGE * weight));
            slopes[..SeriesTerms::GROUPS[0].1].fill([0.0; 2]);
            for example in batch {
                let error = example.error(&weights) / batch.len() as f32;
                for &(term, count) in &example.counts {
                    let [opening, ending] = &mut slopes[usize::from(term)];
                    *opening += error * f32::from(count) * example.opening;
                    *ending += error * f32::from(count) * (1.0 - example.opening);
                }
            }
            adam.step(weights.as_flattened_mut(), slopes.as_flattened(), rate);
        }
    }
    let squares: f64 = examples.iter().map(|example| f64::from(example.error(&weights)).powi(2)).sum();
    log::info!("{} examples, mean square error {:.5}", examples.len(), squares / examples.len() as f64);
    weights.as_flattened_mut().iter_mut().zip(BONUS.as_flattened()).for_each(|(weight, more)| *weight += more);
    TermWeights::new(weights.map(|pair| pair.map(|weight| weight.round() as i32)))
}
