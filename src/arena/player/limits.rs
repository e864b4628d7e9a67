//! An engine's limits in XBoard's protocol, whose `st` and `level` know only whole seconds.

use std::num::NonZeroU32;
use std::time::Duration;

use super::features::XboardFeatures;
use crate::arena::clock::{EngineLimits, TimeControl};
use crate::arena::ending::Failure;

/// How a limit on time is said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeCommand {
    /// `st`.
    Fixed(Duration),
    /// `level`, with the true clock in each `time`.
    Clock(TimeControl),
}

impl TimeCommand {
    /// `untimed` is the time for a turn that has no limit on it. With `passes`, sessions and increments would count
    /// plies, so the engine finds them in `time` instead.
    pub fn new(
        allowance: EngineLimits,
        features: &XboardFeatures,
        untimed: Duration,
        passes: bool,
    ) -> Result<TimeCommand, Failure> {
        let whole = |time: Duration| Duration::from_secs(time.as_secs());
        let sayable = |time| if features.is_extended() { time } else { whole(time) };
        let wanted = match allowance {
            EngineLimits { nodes: Some(_), .. } => return Ok(TimeCommand::Fixed(Duration::from_secs(1))),
            EngineLimits { control: Some(control), .. } => control,
            EngineLimits { movetime: Some(time), .. } if sayable(time) == time => return Ok(TimeCommand::Fixed(time)),
            EngineLimits { movetime: Some(_), .. } => {
                return Err(Failure::dispute(format!(
                    "cannot be told {allowance}: XBoard's `st` takes whole seconds; give those, or a clock"
                )));
            }
            _ => return Ok(TimeCommand::Fixed(whole(untimed).max(Duration::from_secs(1)))),
        };
        let said = TimeControl {
            session: wanted.session.filter(|_| !passes),
            base: Duration::from_secs(wanted.base.as_millis().div_ceil(1000) as u64),
            increment: if passes { Duration::ZERO } else { sayable(wanted.increment) },
        };
        if said != wanted && features.is_off("time") {
            return Err(Failure::dispute(format!(
                "cannot be told {allowance}: it has turned off `time`, and `level` cannot say that"
            )));
        }
        Ok(TimeCommand::Clock(said))
    }

    pub fn command(self) -> String {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        match self {
            TimeCommand::Fixed(time) => format!("st {}", seconds(time)),
            TimeCommand::Clock(TimeControl { session, base, increment }) => {
                let moves = session.map_or(0, NonZeroU32::get);
                let base = base.as_secs();
                format!("level {moves} {}:{:02} {}", base / 60, base % 60, seconds(increment))
            }
        }
    }
}
