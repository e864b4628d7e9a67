//! Matches between two engines, with our rules as the referee.

mod adjudication;
mod clock;
mod ending;
mod engine_config;
mod halt;
mod match_file;
mod openings;
pub mod player;
mod process;
mod referee;
mod runner;
mod sprt;
mod standings;
mod statistics;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use clock::{Allowance, TimeControl, read_seconds};
pub use ending::Cause;
pub use engine_config::Entrant;
pub use halt::Halt;
pub use match_file::{Entry, OldGames, Record};
pub use openings::{Openings, RandomTurns};
pub use runner::{Match, MatchError, Progress};
pub use sprt::{Hypothesis, Sprt};
pub use standings::Standings;
