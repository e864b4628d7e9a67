//! What an engine may spend on its turns, and the clock that counts it.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use super::error::SettingError;
use crate::search::{Clock, Limits};

/// A year. It keeps every sum of times far from overflow.
const MOST_SECONDS: f64 = 365.0 * 86_400.0;

/// Reads seconds such as `0.1`, `1:30` or `1:30:00`, to the millisecond.
fn read_seconds(text: &str) -> Result<Duration, SettingError> {
    let add = |(so_far, index): (f64, u32), field: &str| {
        let most = if index == 0 { f64::INFINITY } else { 60.0 };
        let value = field.trim().parse::<f64>().ok().filter(|value| (0.0..most).contains(value) && index < 3)?;
        Some((60.0 * so_far + value, index + 1))
    };
    let seconds = text.split(':').try_fold((0.0, 0), add).map(|(seconds, _)| seconds).filter(|&it| it <= MOST_SECONDS);
    let refusal = || format!("{text:?} is not a number of seconds from 0 to {MOST_SECONDS}, nor a time such as 1:30");
    Ok(Duration::from_millis((seconds.ok_or_else(|| SettingError(refusal()))? * 1000.0).round() as u64))
}

/// A clock. It is read from `10+0.1`, `40/60` or `1:00+1`, and prints in seconds, as PGN has it.
///
/// ```
/// let clock: slavina::arena::TimeControl = "40/1:30+0.5".parse()?;
/// assert_eq!(clock.to_string(), "40/90+0.5");
/// # Ok::<(), slavina::arena::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The turns after which `base` is added again.
    pub session: Option<NonZeroU32>,
    /// The time at the start.
    pub base: Duration,
    /// The time that is added after each turn.
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<TimeControl, SettingError> {
        let (session, times) = text.split_once('/').map_or((None, text), |(turns, times)| (Some(turns), times));
        let read_turns =
            |turns: &str| turns.parse().map_err(|_| SettingError(format!("{turns:?} is not a number of turns from 1")));
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        let base = read_seconds(base)?;
        let increment = read_seconds(increment)?;
        if base.is_zero() {
            return Err("the clock starts with no time".into());
        }
        Ok(TimeControl { session: session.map(read_turns).transpose()?, base, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(turns) = self.session {
            write!(f, "{turns}/")?;
        }
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        write!(f, "{}", seconds(self.base))?;
        if self.increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(self.increment)) }
    }
}

/// What an engine may spend. All of it counts whole turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EngineLimits {
    /// Its clock.
    pub control: Option<TimeControl>,
    /// The time for each turn, in place of a clock.
    pub movetime: Option<Duration>,
    /// The nodes for each turn.
    pub nodes: Option<u64>,
    /// The depth of each search.
    pub depth: Option<u32>,
}

impl fmt::Display for EngineLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.control.map(|control| format!("tc={control}")),
            self.movetime.map(|time| format!("movetime={}", time.as_millis())),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.depth.map(|depth| format!("depth={depth}")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// One side's time in one game.
pub struct GameClock {
    allowance: EngineLimits,
    remaining: Duration,
    turns_made: u32,
}

impl GameClock {
    pub fn new(allowance: EngineLimits) -> GameClock {
        let remaining = allowance.control.map_or(Duration::ZERO, |control| control.base);
        GameClock { allowance, remaining, turns_made: 0 }
    }

    /// The limits for the rest of a turn that has taken `spent` so far.
    pub fn limits(&self, spent: Duration) -> Limits {
        let EngineLimits { control, movetime, nodes, depth } = self.allowance;
        let clock = control.map(|control| Clock {
            remaining: self.remaining.saturating_sub(spent),
            increment: control.increment,
            turns_to_go: control.session.map(|turns| turns.get() - self.turns_made % turns),
        });
        Limits { clock, movetime: movetime.map(|time| time.saturating_sub(spent)), nodes, depth, ..Limits::default() }
    }

    /// The time that the next turn may take, if it is timed.
    pub fn time_for_turn(&self) -> Option<Duration> {
        self.allowance.control.map(|_| self.remaining).or(self.allowance.movetime)
    }

    /// Ends a turn. What it took beyond the clock's time is forgiven: the referee has judged that.
    pub fn press(&mut self, spent: Duration) {
        self.turns_made += 1;
        if let Some(TimeControl { session, base, increment }) = self.allowance.control {
            self.remaining = self.remaining.saturating_sub(spent) + increment;
            if session.is_some_and(|turns| self.turns_made % turns == 0) {
                self.remaining += base;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_control_reads_back_or_is_refused_with_the_cause() {
        for text in ["10+0.1", "40/60", "5/1.118+0.002", "300"] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
        }
        for (text, seconds) in [("1:00+1", "60+1"), ("40/0:07.5", "40/7.5"), ("1:30:00+0:30", "5400+30")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), seconds);
        }
        for (text, cause) in [
            ("", "\"\" is not a number of seconds"),
            ("10+-1", "\"-1\""),
            ("NaN", "\"NaN\""),
            ("1e30", "\"1e30\""),
            ("40/7200:3600", "\"7200:3600\""),
            ("1:", "\"1:\""),
            ("1:0:0:0", "\"1:0:0:0\""),
            ("0/60", "number of turns"),
            ("0+1", "no time"),
        ] {
            assert!(text.parse::<TimeControl>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn a_clock_gets_its_increment_each_turn_and_its_base_each_session() {
        let mut clock = GameClock::new(EngineLimits { control: "2/10+1".parse().ok(), ..EngineLimits::default() });
        for (spent, left, turns_to_go) in [(3, 8, 1), (2, 17, 2), (20, 1, 1)] {
            clock.press(Duration::from_secs(spent));
            assert_eq!(clock.time_for_turn(), Some(Duration::from_secs(left)));
            assert_eq!(clock.limits(Duration::ZERO).clock.unwrap().turns_to_go, Some(turns_to_go));
        }
    }
}
