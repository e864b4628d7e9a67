//! The scores of lines that are not proven, and how lines are put together.

use super::tables::{Hunted, SeriesTables};
use crate::rules::{Position, Turn};
use crate::search::{Line, Verdict};

/// The score where every turn that was tried loses, though not all were tried. No estimate is further from zero.
pub const ALL_TRIED_LOSE: i32 = -999;
/// The most that a turn scores while it may allow a mate.
pub const MOST_UNLESS_SAFE: i32 = 100;
/// The verdict on a turn that allows a mate.
pub const MATED: Verdict = Verdict::Loss(2);

/// An evaluation as a score. Beyond six pawns it grows ever more slowly, and never reaches nine.
pub fn bounded(evaluation: i32) -> i32 {
    const LINEAR: i32 = 600;
    const REST: i32 = 300;
    let excess = (evaluation.abs() - LINEAR).max(0);
    evaluation.clamp(-LINEAR, LINEAR) + evaluation.signum() * REST * excess / (REST + excess)
}

impl Line {
    /// A line of which nothing is known yet, or one in a game that is over.
    pub(super) fn empty(verdict: Verdict, estimate: i32) -> Line {
        Line::new(Vec::new(), verdict, verdict.score().unwrap_or(estimate))
    }

    /// The line of one turn that has not been searched.
    pub(super) fn unsearched(turn: Turn, estimate: i32) -> Line {
        Line::new(vec![turn], Verdict::Unknown, estimate)
    }

    /// The line of a series that mates.
    pub(super) fn mating(turn: Turn) -> Line {
        Line::empty(Verdict::Loss(0), 0).after(turn)
    }

    /// The same line for the other side, which makes `turn` before it.
    pub(super) fn after(mut self, turn: Turn) -> Line {
        self.turns.insert(0, turn);
        Line { turns: self.turns, ..Line::empty(self.verdict.of_turn(false), -self.score) }
    }

    pub(super) fn is_lost(&self) -> bool {
        matches!(self.verdict, Verdict::Loss(_))
    }

    /// Sets `safe` by what is known of `end`, the position after the first turn.
    pub(super) fn look_up_safety(&mut self, end: &Position, tables: &SeriesTables) {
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
