//! How far one search for a forced win goes.

use super::defence::Tolerance;

/// A position that has stood so many attempts is given up.
pub const ATTEMPTS: u8 = 6;
/// From this attempt on, a short attack that fails may take one turn more.
const FIRST_LONGER: u8 = 3;

#[derive(Clone, Copy)]
pub struct Ambition {
    attempt: u8,
    /// The turns that go into the funnel, and whether those from a walk must give check.
    pub candidates: usize,
    pub only_checks: bool,
    /// About the most replies that a turn may have.
    pub most_replies: f32,
    /// For the replies to the last turn before the mate.
    pub last: Tolerance,
    /// For those to an earlier turn, and how many such turns are tested.
    pub earlier: Tolerance,
    pub earlier_tried: usize,
}

impl Ambition {
    /// For the attempt with this number, from 0. Each takes about three times as long as the last.
    pub fn of_attempt(attempt: u8) -> Ambition {
        let factor = 3_usize.pow(attempt.into());
        Ambition {
            attempt,
            candidates: (2000 * factor).min(60_000),
            only_checks: attempt == 0,
            most_replies: (1e6 * factor as f32).min(1e7),
            last: Tolerance { nodes: 200_000 * factor as u64, most_safe: 0 },
            earlier: Tolerance { nodes: 4000, most_safe: 40 * factor },
            earlier_tried: 12 * factor,
        }
    }

    /// The attempts up to this one.
    pub fn and_lesser(self) -> impl Iterator<Item = Ambition> {
        (0..=self.attempt).map(Ambition::of_attempt)
    }

    /// For an attack that takes one turn more, if there may be one. Its turns come late, so each safe reply costs much.
    pub fn longer(self) -> Option<Ambition> {
        let beyond = self.attempt.checked_sub(FIRST_LONGER)?;
        let more = 1 << beyond;
        let earlier = Tolerance { nodes: 200_000, most_safe: 4 * more };
        Some(Ambition { earlier, earlier_tried: 30 * more, ..Ambition::of_attempt((beyond + 1).min(FIRST_LONGER - 1)) })
    }
}
