//! The policy learns to guess the best turn move by move. Its loss is the cross-entropy of each move.

use arrayvec::ArrayVec;

use super::sample::SeriesSample;
use crate::board::{Move, MoveList};
use crate::progressive_chess::eval::move_features::MOVE_INPUTS;
use crate::progressive_chess::eval::network::{POLICY_WIDTH, WIDTH};
use crate::progressive_chess::eval::policy::Policy;
use crate::rules::{Position, ProgressiveChess, Rules};
use crate::train::adam::AdamRow;

/// The weight of a move beside that of a usual value.
pub const MOVE_WEIGHT: f32 = 0.1;
/// A wrong move that is less likely teaches nothing.
const LEAST_CHANCE: f32 = 0.002;

type FloatUnits = [f32; POLICY_WIDTH];

/// The loss of a sample's turn by the policy's `rows`, and on request its slopes.
///
/// The moves of a turn can mostly be made in many orders. The one that the policy likes best is taken, so that it learns
/// one order, and a beam does not spend its width on all of them.
#[inline(always)]
pub fn pass(
    rows: &[AdamRow<WIDTH>],
    sample: &SeriesSample,
    policy: &mut Policy,
    mut slopes: Option<&mut [FloatUnits]>,
) -> f32 {
    let SeriesSample { mut position, rules, .. } = *sample;
    let end = rules.play_all(&position, &sample.turn);
    let output = row(rows, MOVE_INPUTS);
    let mut unplayed = sample.turn.to_vec();
    let mut last = None;
    let mut loss = 0.0;
    policy.clear();
    while !unplayed.is_empty() {
        let mut moves = MoveList::new();
        rules.add_moves(&position, &mut moves);
        let choice = policy.choice(&position, rules.0.0, last);
        let of_position = sum(rows, [0.0; POLICY_WIDTH], &choice.on);
        let mut guesses = Vec::with_capacity(moves.len());
        let mut chances = ArrayVec::<f32, 512>::new();
        for &mv in &moves {
            let mover = choice.mover(mv.from());
            let on = choice.of_move(&mover, mv);
            let mut units = sum(rows, sum(rows, of_position, &mover.on), &on);
            let mut sums = [0.0; 8];
            for unit in 0..POLICY_WIDTH {
                units[unit] = if units[unit] > 0.0 { units[unit] } else { 0.0 };
                sums[unit % 8] += units[unit] * output[unit];
            }
            chances.push(sums.iter().sum::<f32>());
            guesses.push((mover.on, on, units));
        }
        let best = chances.iter().copied().fold(f32::MIN, f32::max);
        chances.iter_mut().for_each(|chance| *chance = (*chance - best).exp());
        let all: f32 = chances.iter().sum();

        let place = |index: usize| Some((index, moves.iter().position(|&mv| mv == unplayed[index])?));
        let mut options: Vec<_> = (0..unplayed.len()).filter_map(place).collect();
        options.sort_by(|a, b| chances[b.1].total_cmp(&chances[a.1]));
        let may_be_next =
            |&(index, _): &(usize, usize)| index == 0 || may_come_first(rules, position, &unplayed, index, &end);
        let (index, right) = options.into_iter().find(may_be_next).expect("the turn is legal");
        loss -= MOVE_WEIGHT * (chances[right] / all).max(1e-9).ln();

        if let Some(slopes) = &mut slopes {
            let mut of_position = [0.0; POLICY_WIDTH];
            // The slopes must add up to zero. Else all moves would rise together, until their sums overflow.
            let is_kept = |&place: &usize| place == right || chances[place] >= LEAST_CHANCE * all;
            let kept: f32 = (0..moves.len()).filter(is_kept).map(|place| chances[place]).sum();
            for place in (0..moves.len()).filter(is_kept) {
                let (of_man, of_move, units) = &guesses[place];
                let slope = MOVE_WEIGHT * (chances[place] / kept - f32::from(place == right));
                let mut unit_slopes = [0.0; POLICY_WIDTH];
                for unit in 0..POLICY_WIDTH {
                    slopes[MOVE_INPUTS][unit] += slope * units[unit];
                    unit_slopes[unit] = if units[unit] > 0.0 { slope * output[unit] } else { 0.0 };
                }
                add(&mut of_position, &unit_slopes);
                of_man.iter().chain(of_move).for_each(|&input| add(&mut slopes[usize::from(input)], &unit_slopes));
            }
            choice.on.iter().for_each(|&input| add(&mut slopes[usize::from(input)], &of_position));
        }
        let mv = unplayed.remove(index);
        position = rules.play(&position, mv);
        last = Some(mv);
    }
    loss
}

/// Whether the `moves` still lead to their `end` if number `index` is made first.
fn may_come_first(
    rules: ProgressiveChess,
    mut position: Position,
    moves: &[Move],
    index: usize,
    end: &Position,
) -> bool {
    let side = position.side();
    for &mv in [&moves[index]].into_iter().chain(&moves[..index]).chain(&moves[index + 1..]) {
        if position.side() != side || !rules.legal_moves(&position).contains(&mv) {
            return false;
        }
        position = rules.play(&position, mv);
    }
    position == *end
}

#[inline(always)]
fn row(rows: &[AdamRow<WIDTH>], input: usize) -> &FloatUnits {
    const PARTS: usize = WIDTH / POLICY_WIDTH;
    &rows[input / PARTS].weights().as_chunks().0[input % PARTS]
}

#[inline(always)]
fn sum(rows: &[AdamRow<WIDTH>], mut units: FloatUnits, inputs: &[u16]) -> FloatUnits {
    for &input in inputs {
        add(&mut units, row(rows, input.into()));
    }
    units
}

#[inline(always)]
fn add(sums: &mut FloatUnits, units: &FloatUnits) {
    for unit in 0..POLICY_WIDTH {
        sums[unit] += units[unit];
    }
}
