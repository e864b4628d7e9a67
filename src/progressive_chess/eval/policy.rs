//! The parts of the network that guess the next move of a good series, and of a mate.

use arrayvec::ArrayVec;

use super::approaches::Approaches;
use super::checks::open_flights;
use super::goals;
use super::move_features::{Choice, MOVE_INPUTS};
use super::network::{Intent, ONE, POLICY_WIDTH, SeriesNetwork};
use super::sets::Sets;
use crate::board::{Board, Color, Move, MoveList};
use crate::rules::{EarlyCheck, Position};
use crate::vectorised::vectorised;

/// The [`Approaches`] that are kept. They change only with a capture, or as the flights are guarded.
const KEPT: usize = 16;

type Units = [i16; POLICY_WIDTH];
/// For each move, the logarithm of the odds against it, in bits.
pub type Surprises = ArrayVec<f32, 512>;

/// Guesses the moves of one series, from its first to its last.
#[derive(Default)]
pub struct Policy {
    intent: Intent,
    /// The latest, and what each is made of: the enemy's men, and for a mate the open flights.
    approaches: Vec<Approaches>,
    keys: ArrayVec<(Board, Sets<4>), KEPT>,
    oldest: usize,
    /// The hidden layer of each move that was last guessed.
    pub layers: Vec<Units>,
}

impl Policy {
    /// Turns to another series.
    pub fn begin(&mut self, intent: Intent) {
        self.intent = intent;
        self.approaches.clear();
        self.keys.clear();
    }

    /// `last` is the move before, if it was of this series.
    #[inline(always)]
    pub fn choice(&mut self, position: &Position, early_check: EarlyCheck, last: Option<Move>) -> Choice<'_> {
        let board = position.board().seen_by(position.side());
        let flights = if self.intent == Intent::Mate { open_flights(&board) } else { Sets::EMPTY };
        let key = (board.only(board.men(Color::Black)), flights);
        let index = self.keys.iter().position(|old| *old == key).unwrap_or_else(|| {
            let new = approaches(self.intent, &key.0, flights, position.moves_left().into());
            if self.keys.try_push(key).is_ok() {
                self.approaches.push(new);
                return self.approaches.len() - 1;
            }
            self.oldest = (self.oldest + 1) % KEPT;
            (self.keys[self.oldest], self.approaches[self.oldest]) = (key, new);
            self.oldest
        });
        Choice::new(position, early_check, last, &self.approaches[index])
    }
}

vectorised! {
    large fn approaches(intent: Intent, targets: &Board, flights: Sets<4>, longest: usize) -> Approaches {
        let goals = if intent == Intent::Mate { goals::of_mate(targets, flights) } else { goals::of_turn(targets) };
        Approaches::new(targets, &goals, longest)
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
        let rows = network.policy_rows(policy.intent);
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
