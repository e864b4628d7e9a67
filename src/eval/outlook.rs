//! From the two efforts after a turn to how good that turn is.

use crate::p;
use crate::rules::QUIET_SERIES_TO_DRAW;

/// How good a position is for the side whose win takes the effort `ours`: from -1 (lost) through 0 (drawn) to 1 (won).
///
/// A win that is easy to prove is likely to exist. Both chances fade as the draw by quiet series comes near, so the
/// side that is ahead captures or moves a pawn in time, and the side that is behind does not.
pub fn outlook(ours: f32, theirs: f32, quiet_series: u8) -> f32 {
    let chance = |effort: f32, even: f32| 1.0 / (1.0 + (effort.ln() - even).mul_add(p!("SLOPE", 0.373), 0.0).exp());
    let time_left = 1.0 - f32::from(quiet_series) / f32::from(QUIET_SERIES_TO_DRAW);
    (p!("LAMBDA", 0.233) * chance(ours, p!("EVENW", 11.7)) - chance(theirs, p!("EVENL", 14.7))) * time_left.max(0.0)
}
