//! What a fit needs of the weights that it changes.

use std::ops::Range;

/// Weights that learn from examples.
pub trait Model {
    type Example;

    fn schedule(&self) -> Schedule;

    /// All that it has learnt.
    fn state(&self) -> &[f32];

    /// Goes back to a [`Model::state`].
    fn restore(&mut self, state: &[f32]);

    /// A part of the first state that is all zero, and that a checkpoint of version 0.2.0 does not have.
    fn unused_state(&self) -> Range<usize> {
        0..0
    }

    /// The samples that an example holds.
    fn count(_example: &Self::Example) -> usize {
        1
    }

    /// A hash of each of them, by which a checkpoint knows its fit.
    fn keys(&self, example: &Self::Example) -> impl Iterator<Item = u64>;

    /// The sum of the samples' losses.
    fn loss(&self, examples: &[Self::Example]) -> f64;

    /// Takes one step of the optimiser, and returns the loss before it.
    fn learn(&mut self, batch: &[Self::Example], step: FitStep) -> f64;
}

/// The course of a fit that suits a model.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// The passes over the examples, unless the user asks for another number.
    pub epochs: u32,
    pub greatest_batch: usize,
    pub greatest_rate: f32,
}

/// One step of a fit.
#[derive(Clone, Copy)]
pub struct FitStep {
    /// About how far each weight moves.
    pub rate: f32,
    pub steps_an_epoch: u64,
}
