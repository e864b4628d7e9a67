//! Logistic regression: the sum of the terms should predict how the game goes.

use fastrand::Rng;

use crate::network::linear::{MOST_TERMS, OPENING, Tally, TermWeights, Terms};
use crate::rules::Position;
use crate::train::adam::Adam;

/// The score at which the odds are e to 1. It makes a pawn worth about 100.
const SCALE: f32 = 170.0;
/// The weight of the game's result in the target. The rest is the search's score, which has less noise and more bias.
const RESULT_WEIGHT: f32 = 0.4;
const BATCH: usize = 1024;
const EPOCHS: usize = 40;
const FIRST_RATE: f32 = 2.0;

pub struct Example {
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

impl Example {
    /// Nothing where the evaluation is not the plain sum.
    pub fn new(terms: &impl Terms, position: &Position, score: i32, result: f32) -> Option<Example> {
        let [mut material, mut pawns, mut rest] = [[0; MOST_TERMS]; 3];
        let opening = terms.count_material(position, &mut material) as f32 / OPENING as f32;
        terms.count_rest(position, &terms.count_structure(position, &mut pawns), &mut rest);
        let counts = (0..MOST_TERMS).map(|term| (term as u16, material[term] + pawns[term] + rest[term]));
        let counts = counts.filter(|&(_, count)| count != 0).collect();
        let target = RESULT_WEIGHT * result + (1.0 - RESULT_WEIGHT) * expectation(score as f32);
        let lead = if score > 0 { 100 } else { -100 };
        (terms.damped(position, lead) == lead).then_some(Example { counts, opening, target })
    }

    fn error(&self, weights: &[[f32; 2]]) -> f32 {
        let term = |&(term, count): &(u16, i16)| {
            let [opening, ending] = weights[usize::from(term)];
            f32::from(count) * (ending + (opening - ending) * self.opening)
        };
        expectation(self.counts.iter().map(term).sum()) - self.target
    }
}

/// The result to expect of a score, from 0 to 1.
pub fn expectation(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCALE).exp())
}

/// What shapes the weights, besides the examples.
pub struct Prior {
    /// The pull of each weight but the material's towards zero, which keeps rare terms small.
    pub ridge: f32,
    /// What is added to the fitted values of the men.
    pub bonus: &'static [[f32; 2]],
}

/// The text of the weights. They start from zero, and the same examples and seed give the same ones.
pub fn fit<T: Terms>(mut examples: Vec<Example>, Prior { ridge, bonus }: Prior, seed: u64) -> String {
    let (mut weights, mut adam) = ([[0.0; 2]; MOST_TERMS], Adam::new(2 * MOST_TERMS));
    let mut rng = Rng::with_seed(seed);
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut examples);
        let rate = FIRST_RATE * (1.0 - epoch as f32 / EPOCHS as f32);
        for batch in examples.chunks(BATCH) {
            let mut slopes = weights.map(|pair| pair.map(|weight| ridge * weight));
            slopes[..T::GROUPS[0].1].fill([0.0; 2]);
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
    weights.as_flattened_mut().iter_mut().zip(bonus.as_flattened()).for_each(|(weight, more)| *weight += more);
    TermWeights::new(weights.map(|pair| pair.map(|weight| weight.round() as i32))).write::<T>()
}
