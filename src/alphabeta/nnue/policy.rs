//! The network's guess at the best quiet move, from the hidden layer that it has for the evaluation.
//!
//! A move's logit has three terms: one for its man on the square that it leaves, one for that man on the square that it
//! goes to, and one for its class. The first two are weighted sums of the mover's units in the first bank.

use bytemuck::{Pod, Zeroable};

use super::moves::{CLASSES, MoveInputs};
use super::vector::{BANK_UNITS, HIDDEN_ONE, Row};
use crate::board::{Piece, Square};

/// The rows of the squares, and then the numbers of the classes, a row's worth at a time.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct MovePolicy(pub [Row; MovePolicy::ROWS]);

impl MovePolicy {
    pub const FIRST_CLASS_ROW: usize = 2 * Piece::NUM * Square::NUM;
    pub const ROWS: usize = MovePolicy::FIRST_CLASS_ROW + CLASSES / BANK_UNITS;
    /// The number that stands for one, in a weight and in a logit.
    pub const ONE: i32 = 256;

    /// The mover's `units` as the policy sees them.
    #[inline(always)]
    pub fn activated(units: &Row) -> Row {
        let mut clipped = *units;
        for unit in &mut clipped.0 {
            *unit = (*unit).clamp(0, HIDDEN_ONE);
        }
        clipped
    }

    /// The logarithm of the odds that a move is the best, but for a term that all moves share.
    #[inline(always)]
    pub fn logit(&self, activated: &Row, MoveInputs { rows: [from, to], class }: MoveInputs) -> i32 {
        let mut sum = 0;
        for unit in 0..BANK_UNITS {
            let weight = self.0[from].0[unit].wrapping_add(self.0[to].0[unit]);
            sum += i32::from(weight) * i32::from(activated.0[unit]);
        }
        (sum >> 8) + i32::from(self.0[MovePolicy::FIRST_CLASS_ROW + class / BANK_UNITS].0[class % BANK_UNITS])
    }
}
