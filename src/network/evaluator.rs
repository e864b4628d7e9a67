//! One evaluator for each family of games. Their weights are data that `slavina train` makes.

use std::ops::Range;

use crate::rules::Position;

/// No estimate is further from zero than this.
pub const GREATEST_ESTIMATE: i32 = 9999;

/// All that the alpha-beta search knows of an evaluation, so that a network can take the place of a sum of terms.
///
/// Each thread has a clone, which may keep whatever saves it work.
pub trait Evaluator: Clone + Sync {
    /// How good a quiet position is for the side to move, in about hundredths of a pawn.
    ///
    /// The search needs a close estimate only inside `window`. Far outside it, a rough one will do.
    fn evaluate(&mut self, position: &Position, window: Range<i32>) -> i32;
}
