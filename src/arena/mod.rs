//! Matches and tournaments between engines, with our rules as the referee. It needs the feature `arena`.
//!
//! ```no_run
//! use slavina::arena::{EngineConfig, Match, OpeningBook, Openings, RandomTurns};
//! use slavina::{Stop, Variant};
//!
//! let mut engines = vec![EngineConfig::default(); 2];
//! engines[0].configure(&["cmd=slavina", "tc=10+0.1"])?;
//! engines[1].configure(&["cmd=stockfish", "protocol=uci", "nodes=1000"])?;
//! let book = OpeningBook::of(vec![Variant::named("chess").unwrap().new_game()])?;
//! let random = RandomTurns { turns: 8, seed: 1, balance: Some(150) };
//!
//! let mut contest = Match::new(engines, Openings::new(book, Some(random)));
//! contest.games = 20;
//! let result = contest.play(None, &[], &Stop::default(), |game, _| println!("{}", game.ending.reason))?;
//! println!("{} has {} points", result.names[0], result.duel().points());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjudication;
mod book;
mod book_file;
mod clock;
mod ending;
mod engine_config;
mod error;
mod game_runner;
mod halt;
mod match_file;
mod openings;
mod plan;
mod player;
mod process;
mod ratings;
mod referee;
mod runner;
mod sprt;
mod standings;
mod statistics;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use book::OpeningBook;
pub use book_file::OpeningOptions;
pub use clock::{EngineLimits, TimeControl};
pub use ending::{Cause, Ending};
pub use engine_config::{EngineConfig, Protocol, Turns};
pub use error::{MatchError, OpeningError, OpeningFault, SettingError};
pub use match_file::{MatchFile, OldGames};
pub use openings::Openings;
pub use plan::{FinishedGame, Match, Pairing};
pub use player::Conditions;
pub use ratings::Rating;
pub use runner::MatchProgress;
pub use sprt::{Hypothesis, Sprt};
pub use standings::Standings;
pub use statistics::{Elo, Pairs};

pub use crate::engine::random_start::RandomTurns;
