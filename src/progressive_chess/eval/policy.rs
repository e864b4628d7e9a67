//! The part of the network that guesses the next move of a good series.

use arrayvec::ArrayVec;

use super::approaches::Approaches;
use super::move_features::{Choice, MOVE_INPUTS};
use super::network::{ONE, POLICY_WIDTH, SeriesNetwork};
use crate::board::{Board, Move, MoveList};
use crate::rules::{EarlyCheck, Position};
use crate::vectorised::vectorised;

/// The [`Approaches`] that are kept. They change only with a capture.
const KEPT: usize = 16;

type Units = [i16; POLICY_WIDTH];
/// For each move, the logarithm of the odds against it, in bits.
pub type Surprises = ArrayVec<f32, 512>;

/// Guesses the moves of one series, from its first to its last.
#[derive(Default)]
pub struct Policy {
    /// The latest, each with the men that it is made of.
    approaches: Vec<(Board, Approaches)>,
    oldest: usize,
    /// Room for the hidden layer of each move.
    layers: Vec<Units>,
}

impl Policy {
    /// Forgets the series.
    pub fn clear(&mut self) {
        self.approaches.clear();
    }

    /// `last` is the move before, if it was of this series.
    #[inline(always)]
    pub fn choice(&mut self, position: &Position, early_check: EarlyCheck, last: Option<Move>) -> Choice<'_> {
        let targets = Choice::targets(position);
        let index = self.approaches.iter().position(|(men, _)| *men == targets).unwrap_or_else(|| {
            let new = (targets, approaches(&targets, position.moves_left().into()));
            if self.approaches.len() < KEPT {
                self.approaches.push(new);
                return self.approaches.len() - 1;
            }
            self.oldest = (self.oldest + 1) % KEPT;
            self.approaches[self.oldest] = new;
            self.oldest
        });
        Choice::new(position, early_check, last, &self.approaches[index].1)
    }
}

vectorised! {
    large fn approaches(targets: &Board, longest: usize) -> Approaches {
        Approaches::new(targets, longest)
    }
}

vectorised! {
    large pub fn surprises(
        policy: &mut Policy,
        network: &SeriesNetwork,
        position: &Position,
        early_check: EarlyCheck,
        last: Option<Move>,
        moves: &MoveList,
    ) -> Surprises {
        let rows = network.policy_rows();
        let mut layers = std::mem::take(&mut policy.layers);
        layers.clear();
        let choice = policy.choice(position, early_check, last);
        let of_position = add(rows, [0; POLICY_WIDTH], &choice.on);
        for moves in moves.chunk_by(|a, b| a.from() == b.from()) {
            let mover = choice.mover(moves[0].from());
            let of_man = add(rows, of_position, &mover.on);
            for &mv in moves {
                layers.push(add(rows, of_man, &choice.of_move(&mover, mv)));
            }
        }
        // The compiler uses vectors only if each step has a loop of its own.
        for unit in layers.as_flattened_mut() {
            *unit = (*unit).max(0);
        }
        let mut surprises = Surprises::new();
        for units in &layers {
            let mut sum = 0;
            for (&unit, &weight) in units.iter().zip(&rows[MOVE_INPUTS]) {
                sum += i32::from(unit) * i32::from(weight);
            }
            surprises.push(sum as f32 * (std::f32::consts::LOG2_E / f32::from(ONE).powi(2)));
        }
        policy.layers = layers;
        let best = surprises.iter().fold(f32::MIN, |best, &it| if it > best { it } else { best });
        let all = best + surprises.iter().map(|it| rough_exp2(it - best)).sum::<f32>().log2();
        surprises.iter_mut().for_each(|it| *it = all - *it);
        surprises
    }
}

#[inline(always)]
fn add(rows: &[Units], mut units: Units, inputs: &[u16]) -> Units {
    for &input in inputs {
        let row = &rows[usize::from(input)];
        for unit in 0..POLICY_WIDTH {
            units[unit] = units[unit].saturating_add(row[unit]);
        }
    }
    units
}

/// Exact for whole numbers up to 0, and a straight line between them.
#[inline(always)]
fn rough_exp2(power: f32) -> f32 {
    f32::from_bits(((power + 127.0) * (1 << 23) as f32) as u32)
}
