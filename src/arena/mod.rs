//! Matches and tournaments between engines, with our rules as the referee.

mod adjudication;
mod book;
mod clock;
mod ending;
mod engine_config;
mod halt;
mod match_file;
mod openings;
mod plan;
pub mod player;
mod process;
pub mod ratings;
mod referee;
mod runner;
mod sprt;
mod standings;
mod statistics;
mod table;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use book::{BookEntries, OpeningBook, UnplayedOpening};
pub use clock::{Allowance, TimeControl, read_seconds};
pub use ending::Cause;
pub use engine_config::EngineConfig;
pub use halt::Halt;
pub use match_file::{MatchFile, OldGames};
pub use openings::{OpeningError, Openings, RandomTurns};
pub use plan::{FinishedGame, Match};
pub use runner::{MatchError, MatchProgress, engine_title};
pub use sprt::{Hypothesis, Sprt};
pub use standings::Standings;
