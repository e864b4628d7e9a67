//! The policy learns to guess the best turn move by move. Its loss is the cross-entropy of each move.

use super::floats::{fractions, spread};
use super::sample::SeriesSample;
use crate::board::{Move, MoveList};
use crate::progressive_chess::eval::move_features::MOVE_INPUTS;
use crate::progressive_chess::eval::network::{Intent, POLICY_WIDTH, SeriesNetwork};
use crate::progressive_chess::eval::policy::{Policy, surprises};
use crate::rules::{Position, ProgressiveChess, Rules};
use crate::train::rows::add;

/// The weight of a move beside that of a usual value.
const MOVE_WEIGHT: f32 = 0.1;
/// A wrong move that is less likely teaches nothing.
const LEAST_CHANCE: f32 = 0.01;

type FloatUnits = [f32; POLICY_WIDTH];

/// The loss of a sample's turn, and on request its slopes for the rows of its policy.
///
/// The moves of a turn can mostly be made in many orders. The one that the policy likes best is taken, so that it learns
/// one order, and a beam does not spend its width on all of them.
#[inline(always)]
pub fn pass(
    network: &SeriesNetwork,
    sample: &SeriesSample,
    policy: &mut Policy,
    mut slopes: Option<&mut [FloatUnits]>,
) -> f32 {
    let SeriesSample { mut position, rules, intent, .. } = *sample;
    let end = rules.play_all(&position, &sample.turn);
    let output = fractions(&network.policy_rows(intent)[MOVE_INPUTS]);
    let mut unplayed = sample.turn.to_vec();
    let mut last = None;
    let mut loss = 0.0;
    policy.begin(intent);
    // The move that mates needs no guess.
    while unplayed.len() > usize::from(intent == Intent::Mate) {
        let mut moves = MoveList::new();
        rules.add_moves(&position, &mut moves);
        let mut chances = surprises(policy, network, &position, rules.0.0, last, &moves);
        chances.iter_mut().for_each(|chance| *chance = (-*chance).exp2());

        let place = |index: usize| Some((index, moves.iter().position(|&mv| mv == unplayed[index])?));
        let mut options: Vec<_> = (0..unplayed.len()).filter_map(place).collect();
        options.sort_by(|a, b| chances[b.1].total_cmp(&chances[a.1]));
        let may_be_next =
            |&(index, _): &(usize, usize)| index == 0 || may_come_first(rules, &position, &unplayed, index, &end);
        let (index, right) = options.into_iter().find(may_be_next).expect("the turn is legal");
        loss -= MOVE_WEIGHT * (chances[right] / chances.iter().sum::<f32>()).max(1e-9).ln();

        if let Some(slopes) = &mut slopes {
            let layers = std::mem::take(&mut policy.layers);
            let choice = policy.choice(&position, rules.0.0, last);
            let mut of_position = [0.0; POLICY_WIDTH];
            // The slopes must add up to zero. Else all moves would rise together, until their sums overflow.
            let is_kept = |&place: &usize| place == right || chances[place] >= LEAST_CHANCE;
            let kept: f32 = (0..moves.len()).filter(is_kept).map(|place| chances[place]).sum();
            for place in (0..moves.len()).filter(is_kept) {
                let slope = MOVE_WEIGHT * (chances[place] / kept - f32::from(place == right));
                let units = fractions(&layers[place]);
                add(&mut slopes[MOVE_INPUTS], &units, slope);
                let mut unit_slopes = [0.0; POLICY_WIDTH];
                for unit in 0..POLICY_WIDTH {
                    unit_slopes[unit] = if units[unit] > 0.0 { slope * output[unit] } else { 0.0 };
                }
                add(&mut of_position, &unit_slopes, 1.0);
                let mover = choice.mover(moves[place].from());
                spread(slopes, &mover.on, &unit_slopes);
                spread(slopes, &choice.of_move(&mover, moves[place]), &unit_slopes);
            }
            spread(slopes, &choice.on, &of_position);
            policy.layers = layers;
        }
        let mv = unplayed.remove(index);
        position = rules.play(&position, mv);
        last = Some(mv);
    }
    loss
}

/// Whether the `moves` still lead to their `end` if number `index` is made first.
fn may_come_first(rules: ProgressiveChess, position: &Position, moves: &[Move], index: usize, end: &Position) -> bool {
    let mut reordered = moves.to_vec();
    reordered[..=index].rotate_right(1);
    rules.try_all(position, &reordered) == Some(*end)
}
