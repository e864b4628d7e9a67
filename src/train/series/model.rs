//! The network of progressive chess while it learns. Its loss is the cross-entropy of both outputs, and that of the policy.

use fastrand::Rng;
use rayon::prelude::*;

use super::imitation;
use super::sample::SeriesSample;
use crate::board::mix;
use crate::progressive_chess::eval::features::{INPUTS, SeriesInputs};
use crate::progressive_chess::eval::network::{
    LAST_ROW, ONE, ROWS, SECOND, SeriesNetwork, SeriesRow, WIDTH, outputs_of,
};
use crate::progressive_chess::eval::policy::Policy;
use crate::progressive_chess::eval::probability;
use crate::train::adam::AdamRow;
use crate::train::model::{FitStep, Model, Schedule};
use crate::vectorised::vectorised;

const SCHEDULE: Schedule = Schedule { epochs: 4, greatest_batch: 2048, greatest_rate: 3e-3 };
/// The weight of an input that no sample holds up fades by this times the rate at each step.
const DECAY: f32 = 0.3;
/// Keeps the sums of the layers within their numbers.
const GREATEST_WEIGHT: f32 = 7.9;
/// From this series on, half of the samples are mirrored. Before it the kings and queens are mostly at home.
const FIRST_MIRRORED_SERIES: u16 = 6;
/// The numbers that are summed side by side.
const LANES: usize = 16;

type Slopes = [[f32; WIDTH]; ROWS];

pub struct SeriesModel {
    rows: Vec<AdamRow<WIDTH>>,
    /// The slopes of the loss that each thread has summed.
    slopes: Vec<Box<Slopes>>,
}

impl SeriesModel {
    /// Small random weights.
    pub fn random(seed: u64) -> SeriesModel {
        let mut rng = Rng::with_seed(seed);
        let mut row = |index| {
            let (size, offset) = if is_input(index) { (0.1, 0.005) } else { (0.3, 0.0) };
            AdamRow::new(std::array::from_fn(|_| (rng.f32() - 0.5) * size + offset))
        };
        SeriesModel::of((0..ROWS).map(&mut row).collect())
    }

    pub fn new(network: &SeriesNetwork) -> SeriesModel {
        SeriesModel::of(
            network
                .rows
                .iter()
                .map(|row| AdamRow::new(row.0.map(|weight| f32::from(weight) / f32::from(ONE))))
                .collect(),
        )
    }

    fn of(rows: Vec<AdamRow<WIDTH>>) -> SeriesModel {
        SeriesModel { rows, slopes: (0..rayon::current_num_threads()).map(|_| bytemuck::zeroed_box()).collect() }
    }

    /// The weights, rounded.
    pub fn network(&self) -> SeriesNetwork {
        let mut network = SeriesNetwork { rows: bytemuck::zeroed_box() };
        for (rounded, row) in network.rows.iter_mut().zip(&self.rows) {
            *rounded = SeriesRow(row.weights().map(|weight| (weight * f32::from(ONE)).round() as i16));
        }
        network
    }
}

/// Whether a row is of a first layer.
fn is_input(row: usize) -> bool {
    !(INPUTS..=LAST_ROW).contains(&row) && row < ROWS - 1
}

impl Model for SeriesModel {
    type Example = SeriesSample;

    fn schedule(&self) -> Schedule {
        SCHEDULE
    }

    fn state(&self) -> &[f32] {
        bytemuck::cast_slice(&self.rows)
    }

    fn restore(&mut self, state: &[f32]) {
        bytemuck::cast_slice_mut(&mut self.rows).copy_from_slice(state);
    }

    fn keys(&self, sample: &SeriesSample) -> impl Iterator<Item = u64> {
        let numbers = sample.targets.into_iter().chain(sample.weights).map(|number| u64::from(number.to_bits()));
        let numbers = numbers.chain(sample.turn.iter().map(|mv| mv.bits().into()));
        std::iter::once(numbers.fold(sample.position.key(), |key, number| mix(key ^ number, 0x9e37_79b9_7f4a_7c15)))
    }

    fn loss(&self, samples: &[SeriesSample]) -> f64 {
        let losses: Vec<f64> = samples.par_chunks(1024).map(|chunk| pass(&self.rows, chunk, None)).collect();
        losses.iter().sum()
    }

    fn learn(&mut self, batch: &[SeriesSample], FitStep { rate, .. }: FitStep) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(self.slopes.len())).zip(&mut self.slopes);
        let losses: Vec<f64> = shares.map(|(share, slopes)| pass(&self.rows, share, Some(slopes))).collect();
        let slopes = &self.slopes[..losses.len()];
        self.rows.par_chunks_mut(64).enumerate().for_each(|(chunk, rows)| step(rows, 64 * chunk, slopes, rate));
        losses.iter().sum()
    }
}

vectorised! {
    /// Moves the rows from number `first` on against the slopes of all threads.
    fn step(rows: &mut [AdamRow<WIDTH>], first: usize, slopes: &[Box<Slopes>], rate: f32) {
        for (index, row) in (first..).zip(rows) {
            let mut sum = [0.0; WIDTH];
            for slopes in slopes {
                add(&mut sum, &slopes[index], 1.0);
            }
            row.step_with_decay(&sum, rate, if is_input(index) { DECAY } else { 0.0 }, &[0.0; WIDTH]);
            row.clamp(GREATEST_WEIGHT);
        }
    }
}

vectorised! {
    /// The sum of the losses, and on request their slopes.
    fn pass(rows: &[AdamRow<WIDTH>], samples: &[SeriesSample], slopes: Option<&mut Slopes>) -> f64 {
        let mut slopes = slopes;
        if let Some(slopes) = &mut slopes {
            slopes.fill([0.0; WIDTH]);
        }
        // The first sample changes with each shuffle, and with it those that are mirrored.
        let lot = samples[0].position.key();
        let last = rows[LAST_ROW].weights();
        let mut loss = 0.0;
        let mut policy = Policy::default();
        for sample @ SeriesSample { position, rules, targets, weights, .. } in samples {
            let policy_slopes = slopes.as_mut().map(|slopes| bytemuck::cast_slice_mut(&mut slopes[LAST_ROW + 1..]));
            loss += f64::from(imitation::pass(&rows[LAST_ROW + 1..], sample, &mut policy, policy_slopes));
            let is_mirrored = position.series() >= FIRST_MIRRORED_SERIES && (position.key() ^ lot) & 1 == 1;
            let inputs = SeriesInputs::of(&if is_mirrored { position.mirrored() } else { *position }, rules.0.0);
            let mut sums = [0.0; WIDTH];
            for &input in &inputs.on {
                add(&mut sums, rows[usize::from(input)].weights(), 1.0);
            }
            let mut first = sums;
            for unit in &mut first {
                *unit = unit.clamp(0.0, 1.0);
            }
            let mut second = [0.0; SECOND];
            for unit in 0..SECOND {
                second[unit] = (last[unit] + dot(&first, rows[INPUTS + unit].weights())).max(0.0);
            }

            let mut second_slopes = [0.0; SECOND];
            for (output, start) in outputs_of(rules.0.0).into_iter().enumerate() {
                let mut odds = last[start + SECOND] + [0.0, inputs.material][output];
                for unit in 0..SECOND {
                    odds += last[start + unit] * second[unit];
                }
                let chance = probability(odds);
                let entropy = -(chance.max(1e-9).ln()) + (1.0 - targets[output]) * odds.max(-20.0);
                loss += f64::from(weights[output] * entropy);
                let Some(slopes) = &mut slopes else { continue };
                let slope = weights[output] * (chance - targets[output]);
                slopes[LAST_ROW][start + SECOND] += slope;
                for unit in 0..SECOND {
                    slopes[LAST_ROW][start + unit] += slope * second[unit];
                    second_slopes[unit] += slope * last[start + unit];
                }
            }

            let Some(slopes) = &mut slopes else { continue };
            let mut first_slopes = [0.0; WIDTH];
            for unit in (0..SECOND).filter(|&unit| second[unit] > 0.0) {
                slopes[LAST_ROW][unit] += second_slopes[unit];
                add(&mut slopes[INPUTS + unit], &first, second_slopes[unit]);
                add(&mut first_slopes, rows[INPUTS + unit].weights(), second_slopes[unit]);
            }
            for unit in 0..WIDTH {
                first_slopes[unit] = if sums[unit] == first[unit] { first_slopes[unit] } else { 0.0 };
            }
            for &input in &inputs.on {
                add(&mut slopes[usize::from(input)], &first_slopes, 1.0);
            }
        }
        loss
    }
}

#[inline(always)]
fn add(sums: &mut [f32; WIDTH], row: &[f32; WIDTH], factor: f32) {
    for unit in 0..WIDTH {
        sums[unit] += factor * row[unit];
    }
}

#[inline(always)]
fn dot(a: &[f32; WIDTH], b: &[f32; WIDTH]) -> f32 {
    let mut sums = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}

#[cfg(test)]
mod tests {
    use std::f32::consts::LN_2;

    use super::*;
    use crate::board::{Move, Square};
    use crate::notation::read_fen;
    use crate::progressive_chess::eval::network::outputs;
    use crate::progressive_chess::eval::network::{POLICY_ROWS, POLICY_WIDTH};
    use crate::progressive_chess::eval::policy::surprises;
    use crate::rules::{EarlyCheck, ITALIAN, Rules, SCOTTISH};

    fn sample(early_check: EarlyCheck, weights: [f32; 2]) -> [SeriesSample; 1] {
        let position = read_fen(&ITALIAN, "rnb1kb1r/pppp1ppp/4pn2/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 5").unwrap();
        [SeriesSample {
            position,
            rules: if early_check == EarlyCheck::Forbidden { ITALIAN } else { SCOTTISH },
            targets: [1.0, 1.0],
            weights,
            turn: Default::default(),
        }]
    }

    #[test]
    fn the_engine_computes_what_the_fit_does_and_a_fit_starts_from_just_its_weights() {
        let network = SeriesNetwork::built_in();
        let model = SeriesModel::new(&network);
        assert!(model.network() == *network);
        for early_check in [EarlyCheck::Forbidden, EarlyCheck::EndsSeries] {
            for (output, weights) in [[1.0, 0.0], [0.0, 1.0]].into_iter().enumerate() {
                let sample = sample(early_check, weights);
                let odds = outputs(&network, &sample[0].position, early_check)[output];
                assert!((model.loss(&sample) as f32 + probability(odds).ln()).abs() < 0.05);
            }
        }
    }

    #[test]
    fn the_engine_guesses_the_moves_as_the_fit_does() {
        let network = SeriesNetwork::built_in();
        let model = SeriesModel::new(&network);
        let [mut sample] = sample(EarlyCheck::Forbidden, [0.0, 1.0]);
        let moves = ITALIAN.legal_moves(&sample.position);
        let guessed =
            surprises(&mut Policy::default(), &network, &sample.position, EarlyCheck::Forbidden, None, &moves);
        for (&mv, bits) in moves.iter().zip(guessed) {
            sample.turn = [mv][..].into();
            let loss = imitation::pass(&model.rows[LAST_ROW + 1..], &sample, &mut Policy::default(), None);
            assert!((loss / imitation::MOVE_WEIGHT / LN_2 - bits).abs() < 0.1, "{mv}: {loss} {bits}");
        }
    }

    #[test]
    fn no_slope_raises_all_the_moves_together() {
        let [mut sample] = sample(EarlyCheck::Forbidden, [0.0, 1.0]);
        sample.turn = [Move::new(Square::E4, Square::E5)][..].into();
        // With a great weight for one man, every unit is on for every move.
        let mut network = SeriesNetwork { rows: SeriesNetwork::built_in().rows.clone() };
        let input = usize::from(Policy::default().choice(&sample.position, EarlyCheck::Forbidden, None).on[0]);
        bytemuck::cast_slice_mut(&mut network.rows[LAST_ROW + 1..])[input] = [60 * ONE; POLICY_WIDTH];
        let mut slopes = vec![[0.0; POLICY_WIDTH]; POLICY_ROWS];
        imitation::pass(
            &SeriesModel::new(&network).rows[LAST_ROW + 1..],
            &sample,
            &mut Policy::default(),
            Some(&mut slopes),
        );
        assert!(slopes[input].iter().all(|slope| slope.abs() < 1e-6), "{:?}", slopes[input]);
        assert!(slopes.as_flattened().iter().any(|slope| slope.abs() > 1e-3));
    }

    #[test]
    fn the_slopes_are_those_of_the_loss() {
        let mut sample = sample(EarlyCheck::EndsSeries, [0.1, 2.0]);
        sample[0].turn = [Move::new(Square::E4, Square::E5), Move::new(Square::E5, Square::F6)][..].into();
        let mut model = SeriesModel::random(1);
        let mut slopes: Box<Slopes> = bytemuck::zeroed_box();
        let before = pass(&model.rows, &sample, Some(&mut slopes));
        let step = 1e-4;
        for (row, slopes) in model.rows.iter_mut().zip(slopes.iter()) {
            *row = AdamRow::new(std::array::from_fn(|unit| row.weights()[unit] - step * slopes[unit]));
        }
        let expected = f64::from(step * slopes.as_flattened().iter().map(|slope| slope * slope).sum::<f32>());
        assert!(((before - model.loss(&sample)) / expected - 1.0).abs() < 0.1, "{expected}");
    }
}
