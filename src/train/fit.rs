//! The course of every fit: epochs of shuffled batches, in ever smaller steps.

use std::path::PathBuf;

use fastrand::Rng;

use super::adam::share_of_rate;
use super::checkpoint::FitCheckpoint;
use super::error::TrainError;
use super::model::{FitStep, Model};
use crate::board::mix;

/// One example in so many is held out.
const HELD_OUT: usize = 64;
/// They go in stretches of at most so many, since the positions of one game would give each other away.
const LONGEST_STRETCH: usize = 2048;
/// Few examples go in smaller batches, so that an epoch has so many steps.
const FEWEST_BATCHES: usize = 32;

/// How weights are fitted.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Fitting {
    /// The passes over the samples. Each kind of weights has a default of its own.
    pub epochs: Option<u32>,
    /// The file of the weights to start from. Without one the fit starts afresh.
    pub from: Option<PathBuf>,
    /// A file that keeps the state after each epoch. The same fit goes on from it.
    pub checkpoint: Option<PathBuf>,
    /// The hidden units of a network for chess or antichess: a multiple of 128. By default it has those of the weights
    /// that it starts from, or else 128.
    pub units: Option<usize>,
    /// For such a network, how much each later score of a game counts beside the one before it, as in TD(λ). With 0 a
    /// position learns its own score, and with 1 the game's last. By default it is 0.85.
    pub lambda: Option<f32>,
}

/// News from a fit.
#[derive(Clone, Copy, Debug)]
pub enum FitProgress {
    /// A batch of samples has been learnt.
    Batch {
        /// The batches so far.
        done: u64,
        /// The batches of all epochs.
        total: u64,
    },
    /// A pass over the samples has ended.
    Epoch {
        /// Counted from 1.
        number: u32,
        /// The epochs of the whole fit.
        total: u32,
        /// The mean loss of the samples that were learnt.
        loss: f64,
        /// The mean loss of the samples that only measure the fit.
        held_out: f64,
    },
}

/// One fit, with all its settings.
#[derive(Clone, Copy)]
pub struct Fit<'a> {
    pub fitting: &'a Fitting,
    pub seed: u64,
    /// Whether the checkpoint may replace a file that is not of this fit.
    pub force: bool,
    pub progress: &'a (dyn Fn(FitProgress) + Sync),
}

impl Fit<'_> {
    /// The same examples, settings and number of threads give the same weights. Returns those that were learnt, shuffled.
    pub fn run<M: Model>(&self, model: &mut M, mut examples: Vec<M::Example>) -> Result<Vec<M::Example>, TrainError> {
        if examples.len() < 2 {
            return Err(TrainError::TooFewSamples);
        }
        let schedule = model.schedule();
        let epochs = self.fitting.epochs.unwrap_or(schedule.epochs);
        let claim = |path| FitCheckpoint::claim(path, self.force, self.hash(model, &examples, epochs));
        let checkpoint = self.fitting.checkpoint.as_deref().map(claim).transpose()?;
        let mut is_held_out = held_out_of(examples.len());
        let held_out: Vec<_> = examples.extract_if(.., |_| is_held_out()).collect();
        let epochs_done = checkpoint.as_ref().map_or(Ok(0), |checkpoint| checkpoint.restore(model))?;

        let batch_size = examples.len().div_ceil(FEWEST_BATCHES).min(schedule.greatest_batch);
        let steps_an_epoch = examples.len().div_ceil(batch_size) as u64;
        let total = steps_an_epoch * u64::from(epochs);
        let mut done = steps_an_epoch * u64::from(epochs_done);
        let mut rng = Rng::with_seed(self.seed);
        for epoch in 1..=epochs {
            rng.shuffle(&mut examples);
            if epoch <= epochs_done {
                continue;
            }
            let mut loss = 0.0;
            for batch in examples.chunks(batch_size) {
                let rate = schedule.greatest_rate * share_of_rate(done, total);
                done += 1;
                loss += model.learn(batch, FitStep { rate, steps_an_epoch });
                (self.progress)(FitProgress::Batch { done, total });
            }
            if let Some(checkpoint) = &checkpoint {
                checkpoint.save(model, epoch)?;
            }
            (self.progress)(FitProgress::Epoch {
                number: epoch,
                total: epochs,
                loss: loss / count::<M>(&examples) as f64,
                held_out: model.loss(&held_out) / count::<M>(&held_out) as f64,
            });
        }
        Ok(examples)
    }

    /// Stored checkpoints are recognised by this number, so it must never change.
    fn hash<M: Model>(&self, model: &M, examples: &[M::Example], epochs: u32) -> u64 {
        let mut is_held_out = held_out_of(count::<M>(examples));
        let keys = examples.iter().flat_map(|example| model.keys(example)).filter(|_| !is_held_out());
        let (state, unused) = (model.state(), model.unused_state());
        let start = state[..unused.start].iter().chain(&state[unused.end..]).map(|number| number.to_bits().into());
        keys.chain(start)
            .chain([self.seed, epochs.into()])
            .fold(0, |hash, part| mix(hash ^ part, 0x9e37_79b9_7f4a_7c15))
    }
}

fn count<M: Model>(examples: &[M::Example]) -> usize {
    examples.iter().map(M::count).sum()
}

/// Says of each of so many examples in turn whether it only measures the fit.
fn held_out_of(total: usize) -> impl FnMut() -> bool {
    let stretch = (total / HELD_OUT).clamp(1, LONGEST_STRETCH);
    let mut indexes = 0..;
    move || indexes.next().is_some_and(|index: usize| (index / stretch).is_multiple_of(HELD_OUT))
}
