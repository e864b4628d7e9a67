//! Matches between two engines, with our rules as the referee.

mod adjudication;
mod clock;
mod ending;
mod entrant;
mod halt;
mod openings;
mod player;
mod process;
mod record;
mod referee;
mod runner;
mod sprt;
mod standings;
mod statistics;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use clock::{Allowance, TimeControl, read_seconds};
pub use ending::Cause;
pub use entrant::Entrant;
pub use halt::Halt;
pub use openings::{Openings, RandomTurns};
pub use player::Terms;
pub use record::{Entry, OldGames, Record};
pub use runner::{Match, MatchError, Progress};
pub use sprt::{Hypothesis, Sprt};
pub use standings::Standings;
