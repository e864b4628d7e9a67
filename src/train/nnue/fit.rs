//! The course of a fit: epochs of shuffled batches, in ever smaller steps.

use fastrand::Rng;

use super::checkpoint::FitCheckpoint;
use super::learner::{Example, Learner, Stride};
use crate::alphabeta::nnue::{Inputs, Nnue};
use crate::board::mix;
use crate::files::{FileError, checksummed};
use crate::train::{FitError, FitProgress, Fitting};

/// One example in so many is held out.
const HELD_OUT: usize = 64;
/// They go in runs of at most so many, since the positions of one game would give each other away.
const LONGEST_RUN: usize = 2048;
const GREATEST_BATCH: usize = 4096;
/// Few examples go in smaller batches, so that an epoch has so many steps.
const FEWEST_BATCHES: usize = 32;
const GREATEST_RATE: f32 = 2e-3;
/// Weight decay: at the greatest rate, a weight that no example holds up fades in about so many epochs.
const MEMORY: f32 = 1.0;
/// The steps in which the rate rises, while Adam learns how great the slopes are.
const WARM_UP: f32 = 1000.0;

/// The same examples, settings and number of threads give the same network.
pub fn fit<I: Inputs>(mut examples: Vec<Example<I>>, fitting: &Fitting) -> Result<Nnue, FitError> {
    let held_out = hold_out(&mut examples);
    if examples.is_empty() {
        return Err(FitError::TooFew);
    }
    let mut learner = match fitting.from {
        None => Learner::random(fitting.seed),
        Some(path) => {
            let nnue = Nnue::read::<I>(&checksummed::load_file(path)?);
            Learner::new(nnue.map_err(|fault| FileError::new("use", path, fault))?)
        }
    };
    let checkpoint = fitting.checkpoint.map(|path| {
        let numbers = examples.iter().map(|example| example.board.key(example.target.to_bits().into()));
        let start = learner.state().iter().map(|number| number.to_bits().into());
        let all = numbers.chain(start).chain([fitting.seed, fitting.epochs.into()]);
        FitCheckpoint::claim(path, fitting.force, all.fold(0, |hash, part| mix(hash ^ part, 0x9e37_79b9_7f4a_7c15)))
    });
    let checkpoint = checkpoint.transpose()?;
    let resumed = checkpoint.as_ref().map_or(Ok(0), |checkpoint| checkpoint.restore(&mut learner))?;

    let size = examples.len().div_ceil(FEWEST_BATCHES).min(GREATEST_BATCH);
    let batches = examples.len().div_ceil(size) as u64;
    let total = batches * u64::from(fitting.epochs);
    let (mut rng, mut done) = (Rng::with_seed(fitting.seed), batches * u64::from(resumed));
    let decay = 1.0 / (GREATEST_RATE * MEMORY * (batches as f32).max(WARM_UP / 2.0));
    for epoch in 1..=fitting.epochs {
        rng.shuffle(&mut examples);
        if epoch <= resumed {
            continue;
        }
        let mut loss = 0.0;
        for batch in examples.chunks(size) {
            done += 1;
            let rate =
                GREATEST_RATE * (done as f32 / WARM_UP).sqrt().min(1.0) * (1.0 - (done - 1) as f32 / total as f32);
            loss += learner.learn(batch, Stride { rate, decay });
            (fitting.progress)(FitProgress::Batch { done, total });
        }
        let (loss, held_out) = (loss / examples.len() as f64, learner.loss(&held_out) / held_out.len() as f64);
        checkpoint.iter().try_for_each(|checkpoint| checkpoint.save(&learner, epoch))?;
        (fitting.progress)(FitProgress::Epoch { number: epoch, loss, held_out });
    }
    Ok(learner.nnue().clone())
}

/// Takes out the examples that only measure the fit.
fn hold_out<T>(examples: &mut Vec<T>) -> Vec<T> {
    let (run, mut indexes) = ((examples.len() / HELD_OUT).clamp(1, LONGEST_RUN), 0..);
    examples
        .extract_if(.., |_| indexes.next().is_some_and(|index: usize| (index / run).is_multiple_of(HELD_OUT)))
        .collect()
}
