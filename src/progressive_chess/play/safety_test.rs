//! Settling, for one turn after another, whether it allows a mate.

use super::killers::MateKillers;
use crate::progressive_chess::mate::{Finding, Hunt};
use crate::rules::{Position, ProgressiveChess, Rules};
use crate::search::{Budget, Meter};

/// Tests the turns of one position, and tries the mates that it finds on the later ones.
pub struct SafetyTest<'a> {
    rules: ProgressiveChess,
    meter: Meter<'a>,
    killers: MateKillers,
    memory: usize,
}

impl SafetyTest<'_> {
    pub fn new(rules: ProgressiveChess, budget: &Budget, memory: usize) -> SafetyTest<'_> {
        SafetyTest { rules, meter: Meter::new(budget), killers: MateKillers::default(), memory }
    }

    /// Whether the turn that leads to `end` allows no mate. Nothing if the budget runs out first.
    pub fn is_safe(&mut self, end: &Position) -> Option<bool> {
        if self.rules.outcome(end).is_some() {
            return Some(true);
        }
        if self.killers.find(self.rules, end, &mut self.meter).is_some() {
            return Some(false);
        }
        match Hunt::new(self.rules, end, self.memory, 1).work(&mut self.meter, u64::MAX) {
            Finding::Mate(mate) => {
                self.killers.add(self.rules, end, mate);
                Some(false)
            }
            Finding::NoMate => Some(true),
            Finding::Open => None,
        }
    }
}
