//! What the end of a turn is worth before it is tested.

use super::threats::Threats;
use crate::progressive_chess::eval::SeriesNetwork;
use crate::rules::{Position, ProgressiveChess};

/// What the turns of one position are judged by.
pub struct Appraisal<'a> {
    pub rules: ProgressiveChess,
    pub network: &'a SeriesNetwork,
    pub threats: &'a Threats,
}

impl Appraisal<'_> {
    /// For the side that has just finished its series.
    #[inline(always)]
    pub fn estimate(&self, end: &Position) -> f32 {
        -self.network.outlook(end, self.rules.0.0).value()
    }
}
