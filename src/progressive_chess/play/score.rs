//! The scores of lines that are not proven, and how lines are put together.

use super::branch::MATED;
use super::hunts::Hunted;
use super::tables::SeriesTables;
use crate::rules::{Position, Turn};
use crate::search::{Line, SCORE_SCALE, Verdict};

/// The score where every turn that was tried loses, though not all were tried. No estimate is further from zero.
pub const ALL_TRIED_LOSE: i32 = -999;
/// The most that a turn scores while it may allow a mate.
pub const MOST_UNLESS_SAFE: i32 = 100;

/// The logarithm of some odds as a score. Beyond six pawns it grows ever more slowly, and never reaches nine.
pub fn score_of(odds: f32) -> i32 {
    const LINEAR: i32 = 600;
    const REST: i32 = 300;
    let score = (odds * SCORE_SCALE) as i32;
    let excess = (score.abs() - LINEAR).max(0);
    score.clamp(-LINEAR, LINEAR) + score.signum() * REST * excess / (REST + excess)
}

impl Line {
    /// A line with a verdict.
    pub(in crate::progressive_chess) fn proven(turns: Vec<Turn>, verdict: Verdict) -> Line {
        Line::new(turns, verdict, verdict.score().unwrap_or(0))
    }

    /// The line of a series that mates.
    pub(super) fn mating(turn: Turn) -> Line {
        Line::proven(vec![turn], Verdict::Win(1))
    }

    /// The same proven line for the other side, which makes `turn` before it.
    pub(super) fn after(mut self, turn: Turn) -> Line {
        self.turns.insert(0, turn);
        Line::proven(self.turns, self.verdict.of_turn(false))
    }

    pub(super) fn is_lost(&self) -> bool {
        matches!(self.verdict, Verdict::Loss(_))
    }

    /// Whether it ends the game within so many series, or is a draw.
    pub(super) fn is_within(&self, series: u16) -> bool {
        !matches!(self.verdict, Verdict::Win(length) | Verdict::Loss(length) if length > series.into())
    }

    /// Sets `safe` by what is known of `end`, the position after the first turn.
    pub(super) fn look_up_safety(&mut self, end: &Position, tables: &SeriesTables) {
        if let Some(mate) = tables.proof(end).filter(|line| line.verdict == Verdict::Win(1) && self.verdict != MATED) {
            *self = mate.after(self.turns[0].clone());
        }
        self.safe = match self.verdict {
            Verdict::Win(_) | Verdict::Draw => Some(true),
            MATED => Some(false),
            _ => self.safe.or((tables.hunted(end) == Hunted::ToTheEnd).then_some(true)),
        };
    }

    /// Lowers the estimate of a turn that is not known to be safe.
    pub(super) fn limit_score(&mut self) {
        if self.verdict == Verdict::Unknown && self.safe != Some(true) {
            self.score = self.score.min(MOST_UNLESS_SAFE);
        }
    }
}
