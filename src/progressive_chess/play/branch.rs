//! A turn of an open position, and what its test has shown.

use super::threats::Threats;
use crate::board::Color;
use crate::rules::{Position, Turn};
use crate::search::{Idea, Line, SCORE_SCALE, Verdict};

/// The best of many turns looks better than it is. This much is taken off an untested one, and less by the root of its work
/// in units of so many nodes.
const DOUBT: f32 = 0.5;
const DOUBT_NODES: f32 = 12000.0;
/// A value swings as replies are found and refuted, so it is averaged over about the last part in so many of the work.
const AVERAGED_PART: f32 = 2.5;
/// A test that took fewer nodes counts as one of so many.
const LEAST_TEST: u64 = 100;
/// The nodes that end the first stage of a turn's test, and the number of stages.
const FIRST_STAGE: u64 = 3000;
pub const STAGES: usize = 16;
/// The verdict on a turn that allows a mate.
pub const MATED: Verdict = Verdict::Loss(2);

/// What is known of a position, for the side to move.
#[derive(Clone)]
pub enum SeriesProspect {
    Proven(Line),
    Open(Belief),
}

/// What the search thinks of a position that is not proven.
#[derive(Clone, Copy)]
pub struct Belief {
    /// The logarithm of the odds of winning.
    pub value: f32,
    /// Whether turns have been tried, and all of them lose.
    pub is_desperate: bool,
    /// Whether the depth limit leaves nothing more to do.
    pub is_final: bool,
}

/// A turn that is not proven to win, to draw or to lose.
#[derive(Clone)]
pub struct OpenBranch {
    pub turn: Turn,
    pub end: Position,
    /// What the network makes of it, as the logarithm of the odds for the side that makes it.
    pub estimate: f32,
    /// What counts against testing it, since others are like it.
    pub crowding: f32,
    /// What the search thinks of its end, for the other side.
    pub after: Belief,
    pub work: u64,
    /// The threads that are below it now.
    pub visitors: u16,
}

impl OpenBranch {
    pub fn new(turn: Turn, end: Position, estimate: f32, crowding: f32) -> OpenBranch {
        let after = Belief { value: -estimate, is_desperate: false, is_final: false };
        OpenBranch { turn, end, estimate, crowding, after, work: 0, visitors: 0 }
    }

    /// How much it calls for a test, as a score for the `side` that makes it.
    pub fn promise(&self, threats: &Threats, side: Color) -> i32 {
        ((self.estimate - self.crowding) * SCORE_SCALE) as i32 - threats.penalty(&self.end, side)
    }

    /// Takes in what the last so many `nodes` of its work have shown.
    pub fn believe(&mut self, belief: Belief, nodes: u64) {
        let part = nodes.max(LEAST_TEST) as f32 / self.work.max(1) as f32;
        let weight = if belief.is_final { 1.0 } else { (AVERAGED_PART * part).min(1.0) };
        self.after = Belief { value: self.after.value + (belief.value - self.after.value) * weight, ..belief };
    }

    /// For the side that makes it.
    pub fn value(&self) -> f32 {
        -self.after.value
    }

    /// The value, less what a longer test is likely to take off it.
    pub fn merit(&self) -> f32 {
        let doubt = DOUBT / (1.0 + self.work as f32 / DOUBT_NODES).sqrt();
        self.value() - if self.after.is_final { 0.0 } else { doubt }
    }

    /// Its stage, which is one higher for each time that its work has grown fourfold.
    pub fn stage(&self) -> usize {
        ((1 + self.work / FIRST_STAGE).ilog2() as usize).div_ceil(2).min(STAGES - 1)
    }

    pub fn idea(&self) -> Idea<'_> {
        Idea { turn: &self.turn, end: self.end, verdict: Verdict::Unknown }
    }
}

/// A turn whose result is proven.
#[derive(Clone)]
pub struct ClosedBranch {
    /// It begins with the turn.
    pub line: Line,
    pub end: Position,
    pub work: u64,
}
