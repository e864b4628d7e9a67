//! XBoard's clocks, which count plies, as limits for a search of a whole turn.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::rules::{Game, Position};
use crate::search::{Clock, Limits};

/// The time for a turn when no time control was given.
const DEFAULT_TIME: Duration = Duration::from_secs(2);
/// The same after `sd`: long enough that the depth is what ends a search, and it can be repeated.
const DEFAULT_TIME_TO_DEPTH: Duration = Duration::from_secs(60);
/// What is left unused of `st`, for the move to arrive in time.
const MARGIN: RangeInclusive<Duration> = Duration::from_millis(20)..=Duration::from_millis(300);
/// What XBoard is taken to charge for relaying a ply, until that has been measured.
const FIRST_LAG: Duration = Duration::from_millis(30);
/// If more than this went missing on a ply, the clock was set by hand.
const MOST_LAG: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// `st`.
    PerMove(Duration),
    /// `level`. With `moves` 0, one session lasts the whole game.
    Level { moves: u32, base: Duration, increment: Duration },
}

/// The time control and the engine's clock. A step is what the clock counts: a ply, or with `WholeTurn` a turn.
pub struct Timing {
    control: Option<Control>,
    /// The steps that both sides had made when the control was given.
    control_from: u32,
    /// Kept here between one `time` and the next, which a script need never send.
    remaining: Option<Duration>,
    /// The engine's steps since the last `time`.
    unconfirmed: u32,
    /// What a step costs beyond the search, on average. XBoard draws and animates while the clock runs.
    lag: Duration,
    pub depth: Option<u32>,
    /// The nodes that count as a second, or 0 for real time.
    pub node_rate: u64,
}

impl Timing {
    pub fn new() -> Timing {
        Timing {
            control: None,
            control_from: 0,
            remaining: None,
            unconfirmed: 0,
            lag: FIRST_LAG,
            depth: None,
            node_rate: 0,
        }
    }

    pub fn new_game(&mut self) {
        let control = self.control;
        *self = Timing { lag: self.lag, ..Timing::new() };
        if let Some(control) = control {
            self.set_control(control, 0);
        }
    }

    pub fn set_control(&mut self, control: Control, steps: u32) {
        self.remaining = match control {
            Control::Level { base, .. } => Some(base),
            Control::PerMove(_) => None,
        };
        self.control = Some(control);
        self.control_from = steps;
        self.unconfirmed = 0;
    }

    pub fn set_remaining(&mut self, remaining: Duration) {
        let missing = self.remaining.unwrap_or_default().saturating_sub(remaining);
        if let Some(lag) = missing.checked_div(self.unconfirmed).filter(|&lag| lag <= MOST_LAG) {
            self.lag = (self.lag * 3 + lag) / 4;
        }
        self.remaining = Some(remaining);
        self.unconfirmed = 0;
    }

    pub fn charge(&mut self, time: Duration, nodes: u64) {
        let by_nodes = Duration::try_from_secs_f64(nodes as f64 / self.node_rate as f64);
        self.remaining = self.remaining.map(|remaining| remaining.saturating_sub(by_nodes.unwrap_or(time)));
    }

    /// Credits the engine's clock for a step, made after `steps` others.
    pub fn step(&mut self, steps: u32) {
        self.unconfirmed += 1;
        if let Some(Control::Level { base, increment, .. }) = self.control {
            let session = if self.steps_to_go(steps) == Some(1) { base } else { Duration::ZERO };
            self.remaining = self.remaining.map(|remaining| remaining.saturating_add(increment + session));
        }
    }

    /// The engine's steps up to the end of the session, the next one included.
    fn steps_to_go(&self, steps: u32) -> Option<u32> {
        let Some(Control::Level { moves, .. }) = self.control else { return None };
        Some(moves - (steps.saturating_sub(self.control_from) / 2).checked_rem(moves)?)
    }

    /// The limits for the rest of the series, after `steps` steps.
    pub fn limits(&self, game: &Game, steps: u32, whole_turns: bool) -> Limits {
        let position = game.position();
        let is_progressive = game.rules().is_progressive();
        let mut limits = Limits { depth: self.depth, ..Limits::default() };
        match (self.control, self.remaining) {
            // Every ply starts with a fresh clock, so the search for a whole series gets the time of one.
            (Some(Control::PerMove(time)), _) => {
                let lag = if whole_turns { Duration::ZERO } else { self.lag() };
                let margin = (time / 10).clamp(*MARGIN.start(), *MARGIN.end()).max(lag * 2);
                // Nodes arrive on time.
                limits.movetime = Some(if self.node_rate > 0 { time } else { time - margin.min(time / 2) });
            }
            (_, Some(remaining)) => {
                let increment = match self.control {
                    Some(Control::Level { increment, .. }) => increment,
                    _ => Duration::ZERO,
                };
                let clock = Clock { remaining, increment, turns_to_go: self.steps_to_go(steps) };
                limits.clock = Some(if whole_turns {
                    clock
                } else if is_progressive {
                    in_turns(clock, position, self.lag())
                } else {
                    clock.without_lag(self.lag())
                });
            }
            (_, None) => {
                limits.movetime = Some(if self.depth.is_some() { DEFAULT_TIME_TO_DEPTH } else { DEFAULT_TIME })
            }
        }
        let usual_move = || limits.movetime.or(limits.clock.map(|clock| clock.usual_move()));
        match if is_progressive { limits.time(position.series()) } else { usual_move() } {
            Some(time) if self.node_rate > 0 => {
                let nodes = (time.as_secs_f64() * self.node_rate as f64) as u64;
                Limits { nodes: Some(nodes.max(1)), depth: self.depth, ..Limits::default() }
            }
            _ => limits,
        }
    }

    /// A clock that runs on nodes has no lag, and its limits must not depend on a measurement.
    fn lag(&self) -> Duration {
        if self.node_rate == 0 { self.lag } else { Duration::ZERO }
    }
}

/// Converts a clock that counts plies, and sets aside their `lag` up to the end of a long game.
fn in_turns(clock: Clock, position: &Position, lag: Duration) -> Clock {
    const LONG_GAME: u32 = 14;
    let series = u32::from(position.series());
    // The mover's plies in each turn: its moves, and then its passes in the reply.
    let this_turn = u32::from(position.moves_left()) + series;
    let turns = || [this_turn].into_iter().chain((series + 2..).step_by(2).map(|series| 2 * series));

    let turns_ahead = (LONG_GAME.saturating_sub(series) / 2 + 1).max(3);
    let reserve = lag.saturating_sub(clock.increment) * turns().take(turns_ahead as usize).sum();
    let turns_to_go = clock.turns_to_go.map(|plies| {
        let left_after = turns().scan(plies, |left, turn| {
            *left = left.saturating_sub(turn);
            Some(*left)
        });
        1 + left_after.take_while(|&left| left > 0).count() as u32
    });
    Clock { remaining: clock.less(reserve), increment: clock.increment.saturating_sub(lag) * this_turn, turns_to_go }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    fn level(moves: u32, base: u64, increment: u64) -> Timing {
        let mut timing = Timing::new();
        timing.set_control(Control::Level { moves, base: ms(base), increment: ms(increment) }, 0);
        timing
    }

    fn series(number: u16) -> Game {
        let fen = format!("7k/8/8/8/8/8/8/K7 {} {number}", Position::side_of_series(number));
        Variant::standard().game_from_fen(&fen).unwrap()
    }

    #[test]
    fn increments_and_sessions_count_passes_unless_turns_are_whole() {
        // Before series 5 each side has had 8 plies. Series 5 to 10 hold 10, 14 and 18 more.
        let clock = level(40, 60_000, 1_030).limits(&series(5), 16, false).clock.unwrap();
        assert_eq!(clock, Clock { remaining: ms(60_000), increment: ms(10_000), turns_to_go: Some(3) });
        let clock = level(40, 60_000, 1_030).limits(&series(5), 4, true).clock.unwrap();
        assert_eq!(clock, Clock { remaining: ms(60_000), increment: ms(1_030), turns_to_go: Some(38) });
    }

    #[test]
    fn the_clock_runs_and_is_refilled_without_being_told() {
        let mut timing = level(2, 1_000, 100);
        for (steps, remaining) in [(0, 800), (2, 1_600), (4, 1_400)] {
            timing.charge(ms(300), 0);
            timing.step(steps);
            assert_eq!(timing.remaining, Some(ms(remaining)));
        }
        timing.new_game();
        assert_eq!(timing.remaining, Some(ms(1_000)));
    }

    #[test]
    fn five_seconds_last_fourteen_series_in_a_slow_gui() {
        let mut timing = level(0, 5_000, 0);
        let mut clock = ms(5_000);
        for number in (1..14).step_by(2) {
            let time = timing.limits(&series(number), 0, false).time(number).unwrap();
            timing.charge(time, 0);
            clock -= time;
            for _ in 0..2 * number {
                timing.step(0);
                clock = clock.checked_sub(ms(35)).expect("the flag is up");
                timing.set_remaining(clock);
            }
        }
    }

    #[test]
    fn in_chess_a_step_is_a_turn_and_only_the_lag_is_set_aside() {
        let chess = Variant::chess().new_game();
        let clock = level(40, 60_000, 1_030).limits(&chess, 16, false).clock.unwrap();
        assert_eq!(clock, Clock { remaining: ms(60_000), increment: ms(1_000), turns_to_go: Some(32) });
        let clock = level(0, 60_000, 0).limits(&chess, 16, false).clock.unwrap();
        assert_eq!(clock, Clock { remaining: ms(58_800), increment: ms(0), turns_to_go: None });
    }

    #[test]
    fn the_later_control_wins_and_a_node_rate_replaces_time() {
        let mut timing = level(0, 60_000, 0);
        timing.set_control(Control::PerMove(ms(1_000)), 0);
        timing.set_remaining(ms(5));
        assert_eq!(timing.limits(&series(5), 16, false), Limits { movetime: Some(ms(900)), ..Limits::default() });
        timing.node_rate = 1_000;
        assert_eq!(timing.limits(&series(5), 16, false), Limits { nodes: Some(1000), ..Limits::default() });
    }
}
