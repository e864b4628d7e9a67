//! The first part of the network learns its two chances. The loss is the cross-entropy of each.

use super::floats::{fractions, spread};
use super::sample::SeriesSample;
use crate::progressive_chess::eval::features::{INPUTS, SeriesInputs};
use crate::progressive_chess::eval::network::{FIRST_HEAD, OUTPUTS, SECOND, SeriesLayers, SeriesNetwork, WIDTH};
use crate::progressive_chess::eval::probability;
use crate::train::rows::add;

/// The loss of a sample, and on request its slopes for the rows of the network.
#[inline(always)]
pub fn pass(
    network: &SeriesNetwork,
    SeriesSample { position, rules, targets, weights, .. }: &SeriesSample,
    is_mirrored: bool,
    slopes: Option<&mut [[f32; WIDTH]]>,
) -> f32 {
    let inputs = SeriesInputs::of(&if is_mirrored { position.mirrored() } else { *position }, rules.0.0);
    let SeriesLayers { first, second, outputs } = SeriesLayers::new(network, &inputs);
    let chances = outputs.map(probability);
    let entropy =
        |output: usize| -chances[output].max(1e-9).ln() + (1.0 - targets[output]) * outputs[output].max(-20.0);
    let loss = weights[0] * entropy(0) + weights[1] * entropy(1);
    let Some(slopes) = slopes else { return loss };

    let head = FIRST_HEAD + inputs.head;
    let head_weights = fractions(&network.rows[head].0);
    let mut second_slopes = [0.0; SECOND];
    for (output, start) in OUTPUTS.into_iter().enumerate() {
        let slope = weights[output] * (chances[output] - targets[output]);
        slopes[head][start + SECOND] += slope;
        for unit in 0..SECOND {
            slopes[head][start + unit] += slope * second[unit];
            second_slopes[unit] += slope * head_weights[start + unit];
        }
    }
    let first = fractions(&first);
    let mut first_slopes = [0.0; WIDTH];
    for unit in (0..SECOND).filter(|&unit| second[unit] > 0.0) {
        slopes[head][unit] += second_slopes[unit];
        add(&mut slopes[INPUTS + unit], &first, second_slopes[unit]);
        add(&mut first_slopes, &fractions(&network.rows[INPUTS + unit].0), second_slopes[unit]);
    }
    for unit in 0..WIDTH {
        first_slopes[unit] = if first[unit] > 0.0 && first[unit] < 1.0 { first_slopes[unit] } else { 0.0 };
    }
    spread(slopes, &inputs.groups.on, &first_slopes);
    loss
}
