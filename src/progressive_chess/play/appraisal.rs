//! What the end of a turn is worth before it is tested.

use super::threats::Threats;
use crate::progressive_chess::eval::{Outlook, SeriesNetwork};
use crate::rules::{Position, ProgressiveChess};

/// A hunt soon tells whether a turn allows a mate, so a risky one is worth trying. This is taken off the logarithm of the
/// odds of that mate.
const OPTIMISM: f32 = 1.5;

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
        let Outlook { mate, rest } = self.network.outlook(end, self.rules.0.0);
        -Outlook { mate: mate - OPTIMISM, rest }.value()
    }
}
