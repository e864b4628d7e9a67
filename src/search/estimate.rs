//! The scale that every evaluation gives its estimates on.

/// No estimate is further from zero than this.
pub const GREATEST_ESTIMATE: i32 = 9999;
/// The score at which the odds of a game are e to 1. It makes a pawn worth about 100.
pub const SCORE_SCALE: f32 = 170.0;

/// The result to expect of a score, from 0 to 1.
pub fn expectation(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCORE_SCALE).exp())
}
