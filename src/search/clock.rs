//! Sharing out the time on the clock.

use std::time::Duration;

/// The mover's clock, counted in whole turns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Clock {
    /// The time on the clock now.
    pub remaining: Duration,
    /// The time added when this turn has been made.
    pub increment: Duration,
    /// The turns to make, this one included, before the clock is filled up again.
    pub turns_to_go: Option<u32>,
}

impl Clock {
    /// Never planned for: a busy machine may stall the engine, or the GUI, for this long.
    const RESERVE: Duration = Duration::from_millis(50);

    /// The time to spend on series number `series`.
    ///
    /// Series 3 to 8 decide nearly every game, so each takes a large part of what is left. The first two have few
    /// turns to choose from, and a game that gets past the eighth may be long.
    pub(crate) fn share(&self, series: u16) -> Duration {
        let parts = match series {
            ..=2 => 6,
            3..=8 => 3,
            _ => 6,
        };
        let parts = self.turns_to_go.map_or(parts, |turns| turns.clamp(1, parts));
        let usable = self.remaining.saturating_sub(Clock::RESERVE);
        (usable / parts).saturating_add(self.increment / 4 * 3).min(usable / 4 * 3)
    }

    /// Sets aside the `lag` of the turns to come.
    pub(crate) fn without_lag(self, lag: Duration) -> Clock {
        const TURNS_AHEAD: u32 = 40;
        let reserve = lag.saturating_sub(self.increment) * self.turns_to_go.unwrap_or(TURNS_AHEAD).min(TURNS_AHEAD);
        Clock { remaining: self.less(reserve), increment: self.increment.saturating_sub(lag), ..self }
    }

    /// The time left without a reserve. Even when that looks fatal, a turn made with no thought would lose sooner.
    pub(crate) fn less(&self, reserve: Duration) -> Duration {
        self.remaining - reserve.min(self.remaining / 8 * 7)
    }

    /// The time to aim for, in a game of one move a turn.
    pub(crate) fn usual_move(&self) -> Duration {
        const MOVES_AHEAD: u32 = 20;
        let parts = self.turns_to_go.map_or(MOVES_AHEAD, |turns| turns.clamp(1, MOVES_AHEAD));
        (self.remaining.saturating_sub(Clock::RESERVE) / parts).saturating_add(self.increment / 4 * 3)
    }

    /// The time after which such a move is made, even in the middle of an iteration.
    pub(crate) fn longest_move(&self) -> Duration {
        let quarters = if self.turns_to_go == Some(1) { 3 } else { 2 };
        self.usual_move().saturating_mul(3).min(self.remaining.saturating_sub(Clock::RESERVE) / 4 * quarters)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_of_the_time_goes_to_the_first_eight_series_and_some_is_always_left() {
        let whole = Duration::from_secs(5);
        let mut clock = Clock { remaining: whole, ..Clock::default() };
        for series in (1..200).step_by(2) {
            clock.remaining -= clock.share(series);
            assert!(clock.remaining >= Clock::RESERVE);
            if series == 7 {
                assert!((whole / 5..whole / 3).contains(&clock.remaining), "{clock:?}");
            }
        }
    }

    #[test]
    fn an_increment_is_not_spent_before_it_is_on_the_clock() {
        let clock = Clock { remaining: Duration::from_millis(450), increment: Duration::MAX, turns_to_go: Some(1) };
        assert_eq!(clock.share(5), Duration::from_millis(300));
        assert_eq!(Clock::default().share(5), Duration::ZERO);
    }
}
