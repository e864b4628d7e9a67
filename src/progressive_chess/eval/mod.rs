//! The estimates of progressive chess: whether the side to move can mate in its series, how it fares if not, and which
//! moves it should make.

mod approaches;
mod checks;
pub mod features;
mod goals;
mod groups;
pub mod move_features;
pub mod network;
pub mod policy;
mod promotions;
mod reach;
mod sets;
mod side_features;

pub use network::{Intent, SeriesNetwork};

/// No estimate has longer odds, as a logarithm.
pub const LONGEST_ODDS: f32 = 8.0;

/// What is to be expected at the start of a series. Both are logarithms of odds, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    /// Of a mate in this series.
    pub mate: f32,
    /// Of winning the game if there is no such mate. A draw counts as half a win.
    pub rest: f32,
}

impl Outlook {
    /// The logarithm of the odds of winning one way or the other.
    #[inline(always)]
    pub fn value(self) -> f32 {
        let mate = self.mate.exp();
        let rest = self.rest.exp();
        (mate + rest + mate * rest).ln().min(LONGEST_ODDS)
    }
}

/// The probability that has this logarithm of its odds.
pub fn probability(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}
