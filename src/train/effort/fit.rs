//! Fitting the networks to samples.
//!
//! Efforts are heavy-tailed, and many are only known to exceed a limit. So the logarithm of an effort is taken to
//! follow a logistic distribution around the network's output, and the fit maximises the likelihood of the samples.

use fastrand::Rng;

use super::Sample;
use crate::eval::network::{HIDDEN, Network};
use crate::eval::{Weights, features};
use crate::train::adam::Adam;

/// The scale of the logistic distribution.
const SPREAD: f32 = 1.5;
const BATCH: usize = 64;
const EPOCHS: usize = 150;
const FIRST_RATE: f32 = 0.01;
const DECAY: f32 = 0.02;

struct Example<const INPUTS: usize> {
    inputs: [f32; INPUTS],
    output: usize,
    log_nodes: f32,
    proven: bool,
}

/// The same samples and seed give the same weights.
pub fn fit(samples: &[Sample], seed: u64) -> Weights {
    let mut rng = Rng::with_seed(seed);
    let rough = |sample: &Sample| {
        let position = sample.position();
        features::rough(position.ours().len(), position.theirs().len(), position.series(), position.moves_left())
    };
    Weights {
        rough: fit_network(samples, rough, &mut rng),
        fine: fit_network(samples, |sample| features::fine(&sample.position()).0, &mut rng),
    }
}

fn fit_network<const INPUTS: usize>(
    samples: &[Sample],
    inputs: impl Fn(&Sample) -> [f32; INPUTS],
    rng: &mut Rng,
) -> Network<INPUTS> {
    let example = |sample: &Sample| Example {
        inputs: inputs(sample),
        output: usize::from(!sample.for_mover),
        log_nodes: (sample.nodes.max(1) as f32).ln(),
        proven: sample.proven,
    };
    let mut examples: Vec<_> = samples.iter().map(example).collect();
    let held_out = examples.split_off(examples.len() - examples.len() / 20);
    let rows = (0..Network::<INPUTS>::ROWS).map(|_| std::array::from_fn(|_| (rng.f32() - 0.5) * 0.5)).collect();
    let mut network = Network { rows };
    let mut adam = Adam::new(Network::<INPUTS>::ROWS * HIDDEN);
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut examples);
        let rate = FIRST_RATE * (1.0 - epoch as f32 / EPOCHS as f32);
        for batch in examples.chunks(BATCH) {
            let slopes = gradient(&network, batch);
            adam.step(network.rows.as_flattened_mut(), slopes.as_flattened(), rate, DECAY);
        }
    }
    log::info!(
        "{INPUTS} inputs: loss {:.4}, and {:.4} on samples held out",
        mean_loss(&network, &examples),
        mean_loss(&network, &held_out)
    );
    network
}

impl<const INPUTS: usize> Example<INPUTS> {
    /// The negative log-likelihood of this example if the network says `output`, and its slope.
    fn loss(&self, output: f32) -> (f32, f32) {
        let z = ((self.log_nodes - output) / SPREAD).clamp(-30.0, 30.0);
        let (survival_loss, below) = (z.exp().ln_1p(), 1.0 / (1.0 + (-z).exp()));
        if self.proven {
            (2.0 * survival_loss - z, (1.0 - 2.0 * below) / SPREAD)
        } else {
            (survival_loss, -below / SPREAD)
        }
    }
}

fn mean_loss<const INPUTS: usize>(network: &Network<INPUTS>, examples: &[Example<INPUTS>]) -> f32 {
    let loss =
        |example: &Example<INPUTS>| example.loss(network.output(&network.hidden(&example.inputs), example.output)).0;
    examples.iter().map(loss).sum::<f32>() / examples.len() as f32
}

/// The slope of the mean loss along each weight.
fn gradient<const INPUTS: usize>(network: &Network<INPUTS>, batch: &[Example<INPUTS>]) -> Vec<[f32; HIDDEN]> {
    let mut gradient = vec![[0.0; HIDDEN]; network.rows.len()];
    for example in batch {
        let (hidden, out) = (network.hidden(&example.inputs), INPUTS + example.output);
        let slope = example.loss(network.output(&hidden, example.output)).1 / batch.len() as f32;
        let back: [f32; HIDDEN] =
            std::array::from_fn(|unit| if hidden[unit] > 0.0 { slope * network.rows[out][unit] } else { 0.0 });
        for (row, input) in gradient.iter_mut().zip(example.inputs) {
            row.iter_mut().zip(back).for_each(|(weight, back)| *weight += input * back);
        }
        gradient[out].iter_mut().zip(hidden).for_each(|(weight, unit)| *weight += slope * unit);
    }
    gradient
}
