//! The network of progressive chess while it learns. Its loss is the sum of those of its parts.

use fastrand::Rng;
use rayon::prelude::*;

use super::floats::fractions;
use super::sample::SeriesSample;
use super::{chances, imitation};
use crate::board::mix;
use crate::progressive_chess::eval::Intent;
use crate::progressive_chess::eval::features::INPUTS;
use crate::progressive_chess::eval::network::{
    FIRST_HEAD, FIRST_POLICY_ROW, ONE, POLICY_ROWS, ROWS, SeriesNetwork, SeriesRow, WIDTH,
};
use crate::progressive_chess::eval::policy::Policy;
use crate::train::adam::AdamRow;
use crate::train::model::{FitStep, Model, Schedule};
use crate::train::rows::add;
use crate::vectorised::vectorised;

const SCHEDULE: Schedule = Schedule { epochs: 4, greatest_batch: 2048, greatest_rate: 3e-3 };
/// The weight of an input that no sample holds up fades by this times the rate at each step.
const DECAY: f32 = 0.3;
/// Keeps the sums of the layers within their numbers.
const GREATEST_WEIGHT: f32 = 7.9;
/// From this series on, half of the samples are mirrored. Before it the kings and queens are mostly at home.
const FIRST_MIRRORED_SERIES: u16 = 6;

/// The slopes of the loss for each weight. Vectors are faster if they do not straddle two lines of the cache.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
struct SeriesSlopes([[f32; WIDTH]; ROWS]);

pub struct SeriesModel {
    rows: Vec<AdamRow<WIDTH>>,
    /// The same weights, rounded. The loss is that of these, by the engine's own code.
    pub network: SeriesNetwork,
    /// Those that each thread has summed.
    slopes: Vec<Box<SeriesSlopes>>,
}

impl SeriesModel {
    /// Small random weights.
    pub fn random(seed: u64) -> SeriesModel {
        let mut rng = Rng::with_seed(seed);
        let mut row = |index| {
            let (size, offset) = if is_input(index) { (0.1, 0.005) } else { (0.3, 0.0) };
            AdamRow::new(std::array::from_fn(|_| (rng.f32() - 0.5) * size + offset))
        };
        let mut rows: Vec<_> = (0..ROWS).map(&mut row).collect();
        // The heads start alike, so that the series pull the shared layers the same way.
        let head = rows[FIRST_HEAD];
        rows[FIRST_HEAD..FIRST_POLICY_ROW].fill(head);
        SeriesModel::of(rows)
    }

    pub fn new(network: &SeriesNetwork) -> SeriesModel {
        SeriesModel::of(network.rows.iter().map(|row| AdamRow::new(fractions(&row.0))).collect())
    }

    fn of(rows: Vec<AdamRow<WIDTH>>) -> SeriesModel {
        let slopes = (0..rayon::current_num_threads()).map(|_| bytemuck::zeroed_box()).collect();
        let mut model = SeriesModel { rows, network: SeriesNetwork { rows: bytemuck::zeroed_box() }, slopes };
        model.round();
        model
    }

    fn round(&mut self) {
        for (rounded, row) in self.network.rows.iter_mut().zip(&self.rows) {
            rounded.0 = row.rounded(ONE.into());
        }
    }
}

/// Whether a row is of a first layer.
fn is_input(row: usize) -> bool {
    let is_last_of_policy = row + 1 == ROWS || row + 1 == FIRST_POLICY_ROW.midpoint(ROWS);
    !(INPUTS..FIRST_POLICY_ROW).contains(&row) && !is_last_of_policy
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
        self.round();
    }

    fn keys(&self, sample: &SeriesSample) -> impl Iterator<Item = u64> {
        let numbers = sample.targets.into_iter().chain(sample.weights).map(|number| u64::from(number.to_bits()));
        let numbers = numbers.chain(sample.turn.iter().map(|mv| mv.bits().into()));
        std::iter::once(numbers.fold(sample.position.key(), |key, number| mix(key ^ number, 0x9e37_79b9_7f4a_7c15)))
    }

    fn loss(&self, samples: &[SeriesSample]) -> f64 {
        let losses: Vec<f64> = samples.par_chunks(1024).map(|chunk| pass(&self.network, chunk, None)).collect();
        losses.iter().sum()
    }

    fn learn(&mut self, batch: &[SeriesSample], FitStep { rate, .. }: FitStep) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(self.slopes.len())).zip(&mut self.slopes);
        let losses: Vec<f64> = shares.map(|(share, slopes)| pass(&self.network, share, Some(slopes))).collect();
        let slopes = &self.slopes[..losses.len()];
        let chunks = self.rows.par_chunks_mut(64).zip(self.network.rows.par_chunks_mut(64)).enumerate();
        chunks.for_each(|(chunk, (rows, rounded))| step(rows, rounded, 64 * chunk, slopes, rate));
        losses.iter().sum()
    }
}

vectorised! {
    /// Moves the rows from number `first` on against the slopes of all threads.
    fn step(rows: &mut [AdamRow<WIDTH>], rounded: &mut [SeriesRow], first: usize, slopes: &[Box<SeriesSlopes>], rate: f32) {
        for ((index, row), rounded) in (first..).zip(rows).zip(rounded) {
            let mut sum = [0.0; WIDTH];
            for slopes in slopes {
                add(&mut sum, &slopes.0[index], 1.0);
            }
            row.step_with_decay(&sum, rate, if is_input(index) { DECAY } else { 0.0 }, &[0.0; WIDTH]);
            row.clamp(GREATEST_WEIGHT);
            rounded.0 = row.rounded(ONE.into());
        }
    }
}

vectorised! {
    /// The sum of the losses, and on request their slopes.
    fn pass(network: &SeriesNetwork, samples: &[SeriesSample], slopes: Option<&mut SeriesSlopes>) -> f64 {
        let mut slopes = slopes.map(|slopes| &mut slopes.0);
        if let Some(slopes) = &mut slopes {
            slopes.fill([0.0; WIDTH]);
        }
        // The first sample changes with each shuffle, and with it those that are mirrored.
        let lot = samples[0].position.key();
        let mut loss = 0.0;
        // Each part has a loop of its own, so that its weights stay in the cache.
        for sample in samples.iter().filter(|sample| sample.weights != [0.0; 2]) {
            let is_mirrored = sample.position.series() >= FIRST_MIRRORED_SERIES && (sample.position.key() ^ lot) & 1 == 1;
            loss += f64::from(chances::pass(network, sample, is_mirrored, slopes.as_mut().map(|slopes| &mut slopes[..])));
        }
        let mut policy = Policy::default();
        for intent in [Intent::BestTurn, Intent::Mate] {
            for sample in samples.iter().filter(|sample| sample.intent == intent && !sample.turn.is_empty()) {
                let rows = slopes.as_mut().map(|slopes| bytemuck::cast_slice_mut(&mut slopes[FIRST_POLICY_ROW..]));
                let rows = rows.map(|rows: &mut [_]| &mut rows[intent as usize * POLICY_ROWS..]);
                loss += f64::from(imitation::pass(network, sample, &mut policy, rows));
            }
        }
        loss
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Move, Square};
    use crate::notation::read_fen;
    use crate::progressive_chess::eval::network::POLICY_WIDTH;
    use crate::progressive_chess::eval::{Intent, probability};
    use crate::rules::{ITALIAN, ProgressiveChess, SCOTTISH};

    fn sample(rules: ProgressiveChess, weights: [f32; 2], intent: Intent, turn: &[Move]) -> [SeriesSample; 1] {
        let position = read_fen(&rules, "rnb1kb1r/pppp1ppp/4pn2/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 5").unwrap();
        [SeriesSample { position, rules, targets: [1.0, 1.0], weights, turn: turn.into(), intent }]
    }

    #[test]
    fn a_fit_starts_from_just_the_weights_and_its_loss_is_that_of_the_engine() {
        let network = SeriesNetwork::built_in();
        let model = SeriesModel::new(&network);
        assert!(model.network == *network);
        for rules in [ITALIAN, SCOTTISH] {
            let sample = sample(rules, [0.0, 1.0], Intent::BestTurn, &[]);
            let odds = network.outlook(&sample[0].position, rules.0.0).rest;
            assert!((model.loss(&sample) as f32 + probability(odds).ln()).abs() < 1e-3);
        }
    }

    #[test]
    fn no_slope_raises_all_the_moves_together() {
        let [sample] = sample(ITALIAN, [0.0; 2], Intent::BestTurn, &[Move::new(Square::A2, Square::A3)]);
        // With a great weight for one man, every unit is on for every move.
        let mut network = SeriesNetwork { rows: SeriesNetwork::built_in().rows.clone() };
        let input = usize::from(Policy::default().choice(&sample.position, ITALIAN.0.0, None).on[0]);
        bytemuck::cast_slice_mut(&mut network.rows[FIRST_POLICY_ROW..])[input] = [60 * ONE; POLICY_WIDTH];
        let mut slopes = vec![[0.0; POLICY_WIDTH]; POLICY_ROWS];
        imitation::pass(&network, &sample, &mut Policy::default(), Some(&mut slopes));
        assert!(slopes[input].iter().all(|slope| slope.abs() < 1e-6), "{:?}", slopes[input]);
        assert!(slopes.as_flattened().iter().any(|slope| slope.abs() > 1e-3));
    }

    #[test]
    fn the_slopes_are_those_of_the_loss() {
        let turn = [Move::new(Square::E4, Square::E5), Move::new(Square::E5, Square::F6)];
        for sample in [
            sample(SCOTTISH, [0.5, 1.0], Intent::BestTurn, &[]),
            sample(SCOTTISH, [0.0; 2], Intent::BestTurn, &turn),
            sample(ITALIAN, [0.0; 2], Intent::Mate, &turn),
        ] {
            let mut network = SeriesModel::random(1).network;
            let mut slopes: Box<SeriesSlopes> = bytemuck::zeroed_box();
            let before = pass(&network, &sample, Some(&mut slopes));
            // Some of the weights take the least step there is.
            let mut rng = Rng::with_seed(1);
            let mut expected = 0.0;
            let weights: &mut [i16] = bytemuck::cast_slice_mut(&mut network.rows[..]);
            for (weight, slope) in weights.iter_mut().zip(slopes.0.as_flattened()).filter(|_| rng.u8(..16) == 0) {
                *weight -= i16::from(*slope > 0.0) - i16::from(*slope < 0.0);
                expected += f64::from(slope.abs() / f32::from(ONE));
            }
            let ratio = (before - pass(&network, &sample, None)) / expected;
            assert!((ratio - 1.0).abs() < 0.1, "{ratio}");
        }
    }
}
