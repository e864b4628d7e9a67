//! As many hidden units as a processor can keep in its registers. A network's output is the sum of those of its banks.

use bytemuck::{Pod, Zeroable};

use super::changes::{Changes, Seen};
use super::vector::{HIDDEN_ONE, OUTPUT_ONE, Row, activated_sum, fold_rows};
use crate::board::Color;

/// What each row of a bank is for. Those of the inputs come first.
pub mod rows {
    use std::ops::Range;

    use crate::alphabeta::nnue::features::{BUCKETS, INPUTS, SQUARE_INPUTS};

    pub const FACTS: Range<usize> = SQUARE_INPUTS..INPUTS;
    pub const HIDDEN_BIAS: usize = INPUTS;
    /// For each bucket, the weights of the mover's units and then those of the waiter's.
    pub const OUTPUTS: usize = HIDDEN_BIAS + 1;
    /// It begins with a number for each bucket.
    pub const OUTPUT_BIAS: usize = OUTPUTS + 2 * BUCKETS;
    pub const COUNT: usize = OUTPUT_BIAS + 1;
}

/// The units of a bank in each side's view: the sums of the rows of the inputs that are on.
pub type Accumulator = [Row; 2];

/// The weights.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Bank(pub [Row; rows::COUNT]);

impl Bank {
    /// The units with no input at all.
    #[inline(always)]
    pub fn bias(&self) -> Accumulator {
        [self.0[rows::HIDDEN_BIAS]; 2]
    }

    #[inline(always)]
    pub fn changed(&self, units: Accumulator, changes: &Changes) -> Accumulator {
        let rows = |[white, black]: Seen| [&self.0[white], &self.0[black]];
        let units = fold_rows(units, changes.on().map(rows), i16::wrapping_add);
        fold_rows(units, changes.off().map(rows), i16::wrapping_sub)
    }

    /// Its share of the logarithm of the odds for `side`, which is to move.
    #[inline(always)]
    pub fn output(&self, units: &Accumulator, side: Color, bucket: usize) -> f32 {
        const ONE: f32 = HIDDEN_ONE as f32 * HIDDEN_ONE as f32 * OUTPUT_ONE as f32;
        let outputs = &self.0[rows::OUTPUTS + 2 * bucket..];
        let white = activated_sum(&units[0], &outputs[side as usize]);
        let black = activated_sum(&units[1], &outputs[!side as usize]);
        let bias = f32::from(self.0[rows::OUTPUT_BIAS].0[bucket]) / f32::from(OUTPUT_ONE);
        white.wrapping_add(black) as f32 * (1.0 / ONE) + bias
    }
}
