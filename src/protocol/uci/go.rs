//! The arguments of `go`.
//!
//! vampirc-uci panics on a number that does not fit its field, and keeps only one of `ponder`, `movetime` and the
//! clocks. So it is given one argument at a time, with its number brought into range.

use std::time::Duration;

use vampirc_uci::{UciMessage, UciTimeControl, parse_one};

use crate::rules::Game;
use crate::search::{Clock, Limits};

/// The most that the parser takes for nodes and milliseconds, and for the others.
const LARGE: u64 = 999_999_999_999;
const SMALL: u64 = u8::MAX as u64;
const NUMBERS: [(&str, u64); 9] = [
    ("wtime", LARGE),
    ("btime", LARGE),
    ("winc", LARGE),
    ("binc", LARGE),
    ("movestogo", SMALL),
    ("movetime", LARGE),
    ("depth", SMALL),
    ("nodes", LARGE),
    ("mate", SMALL),
];
/// Alpha-beta finds a long mate sooner than the exact search, though reductions hide it for some plies.
const PLIES_BEYOND_MATE: u32 = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Go {
    pub ponder: bool,
    pub infinite: bool,
    pub mate: Option<u8>,
    /// Moves, or the beginnings of turns.
    pub searchmoves: Vec<String>,
    /// White's and Black's.
    times: [Option<Duration>; 2],
    increments: [Option<Duration>; 2],
    turns_to_go: Option<u8>,
    limits: Limits,
}

impl Go {
    /// As UCI demands, unknown words are skipped.
    pub fn read(words: &[&str]) -> Result<Go, String> {
        let mut go = Go::default();
        let mut words = words.iter();
        let mut in_moves = false;
        while let Some(&word) = words.next() {
            if let Some(&(name, most)) = NUMBERS.iter().find(|(name, _)| *name == word) {
                let number = words.next().and_then(|number| number.parse::<f64>().ok()).filter(|it| it.is_finite());
                // A clock that has run out is sent as a negative time.
                let number = number.ok_or_else(|| format!("go {name} takes a number"))? as u64;
                go.take(parse_one(&format!("go {name} {}", number.min(most))));
            } else if matches!(word, "ponder" | "infinite") {
                go.take(parse_one(&format!("go {word}")));
            } else if word == "perft" {
                return Err("expected go perft TURNS".into());
            } else if in_moves {
                go.searchmoves.push(word.into());
                continue;
            }
            in_moves = word == "searchmoves";
        }
        Ok(go)
    }

    fn take(&mut self, message: UciMessage) {
        let UciMessage::Go { time_control, search_control } = message else { return };
        let duration = |time: Option<vampirc_uci::Duration>| time?.to_std().ok();
        match time_control {
            Some(UciTimeControl::Ponder) => self.ponder = true,
            Some(UciTimeControl::Infinite) => self.infinite = true,
            Some(UciTimeControl::MoveTime(time)) => self.limits.movetime = duration(Some(time)),
            Some(UciTimeControl::TimeLeft {
                white_time,
                black_time,
                white_increment,
                black_increment,
                moves_to_go,
            }) => {
                let fields = self.times.iter_mut().chain(&mut self.increments);
                for (field, time) in fields.zip([white_time, black_time, white_increment, black_increment]) {
                    *field = duration(time).or(*field);
                }
                self.turns_to_go = moves_to_go.filter(|&turns| turns > 0).or(self.turns_to_go);
            }
            None => {}
        }
        if let Some(control) = search_control {
            self.limits.depth = control.depth.map(u32::from).or(self.limits.depth);
            self.limits.nodes = control.nodes.or(self.limits.nodes);
            self.mate = control.mate.or(self.mate);
        }
    }

    /// The limits for the side to move. Pondering has none until the `ponderhit`.
    pub fn limits(&self, game: &Game) -> Limits {
        if self.ponder || self.infinite {
            return Limits::default();
        }
        let side = game.side();
        let increment = self.increments[side as usize].unwrap_or_default();
        let turns_to_go = self.turns_to_go.map(u32::from);
        let beyond = if game.rules().is_progressive() { 0 } else { PLIES_BEYOND_MATE };
        let for_mate = self.mate.map(|turns| 2 * u32::from(turns) + beyond);
        Limits {
            clock: self.times[side as usize].map(|remaining| Clock { remaining, increment, turns_to_go }),
            depth: self.limits.depth.into_iter().chain(for_mate).min(),
            mate: self.mate.map(i32::from).filter(|_| !game.rules().is_progressive()),
            ..self.limits.clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    fn read(text: &str) -> Go {
        Go::read(&text.split(' ').collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn ponder_keeps_its_flag_and_its_clock() {
        let go = read("ponder wtime 5000 btime 1 winc 100 movestogo 300 movetime 70");
        assert!(go.ponder && !go.limits(&Variant::chess().new_game()).is_bounded());
        let limits = Go { ponder: false, ..go }.limits(&Variant::chess().new_game());
        let remaining = Duration::from_secs(5);
        let increment = Duration::from_millis(100);
        assert_eq!(limits.clock, Some(Clock { remaining, increment, turns_to_go: Some(255) }));
        assert_eq!(limits.movetime, Some(Duration::from_millis(70)));
    }

    #[test]
    fn numbers_are_brought_into_range() {
        let go = read("depth 300 nodes 99999999999999999999999 wtime -20 mate 1000 joho");
        let limits = go.limits(&Variant::chess().new_game());
        assert_eq!((limits.depth, limits.nodes, go.mate), (Some(255), Some(LARGE), Some(255)));
        assert_eq!(limits.clock.map(|clock| clock.remaining), Some(Duration::ZERO));
        assert_eq!(Go::read(&["depth", "deep"]), Err("go depth takes a number".into()));
    }

    #[test]
    fn searchmoves_end_at_the_next_argument() {
        let go = read("searchmoves a7a8k c7c5,c5c4 nodes 5 e2e4");
        assert_eq!((&go.searchmoves[..], go.limits.nodes), (&["a7a8k".into(), "c7c5,c5c4".into()][..], Some(5)));
    }
}
