//! From the two proof costs after a turn to how good that turn is.

use super::proof_cost::proof_costs;
use crate::board::BitBoard;
use crate::rules::{Position, QUIET_SERIES_TO_DRAW};

/// The logarithms of the proof costs at which our win, and theirs, is as likely to exist as not.
const EVEN_WIN: f32 = 14.0;
const EVEN_LOSS: f32 = 13.5;
const SLOPE: f32 = 0.12;
/// They move next, so their chance counts for more than ours.
const AMBITION: f32 = 0.08;
/// Enough to lift a turn that looks safe above a draw.
const LEAD: f32 = 0.35;

/// How good a position is for the side whose win takes the proof cost `ours`: from -1 (lost) through 0 (drawn) to 1
/// (won). A win that is disproven has no proof cost.
///
/// A win that is easy to prove is likely to exist. Both chances fade as the draw by quiet series comes near, so the
/// side with a [`lead`] captures or moves a pawn in time, and the side that is behind does not.
pub fn turn_value(ours: Option<f32>, theirs: Option<f32>, lead: f32, quiet_series: u8) -> f32 {
    let chance = |proof_cost: Option<f32>, even: f32| {
        proof_cost.map_or(0.0, |cost| 1.0 / (1.0 + ((cost.ln() - even) * SLOPE).exp()))
    };
    let time_left = 1.0 - f32::from(quiet_series) / f32::from(QUIET_SERIES_TO_DRAW);
    (AMBITION * chance(ours, EVEN_WIN) - chance(theirs, EVEN_LOSS) + LEAD * lead) * time_left.max(0.0)
}

/// From 0 to 1: how much easier the mover's win looks than the opponent's would, if the opponent were to move.
pub fn lead(position: &Position) -> f32 {
    let proof_cost =
        |series| proof_costs(&Position::at_series(*position.board(), series, BitBoard::EMPTY, 0), &mut 0).mover;
    (proof_cost(position.series() + 1) / proof_cost(position.series())).ln().tanh().max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This holds [`LEAD`] against [`SLOPE`]: the flatter the slope, the more chance a hard win of theirs keeps.
    #[test]
    fn only_a_lead_lifts_a_turn_that_looks_safe_above_a_draw() {
        let [easy, hard, hopeless] = [1e5, 1e9, 1e17].map(Some);
        for quiet_series in 0..QUIET_SERIES_TO_DRAW {
            assert!(turn_value(hopeless, hard, 1.0, quiet_series) > 0.0);
            assert!(turn_value(hopeless, hard, 0.0, quiet_series) < 0.0);
            assert!(turn_value(hopeless, easy, 1.0, quiet_series) < 0.0);
        }
    }
}
