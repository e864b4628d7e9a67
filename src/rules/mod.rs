//! The rules of the games, and what follows from them alone: turns, games and perft.

mod alternating;
mod antichess;
mod can_win;
mod chess;
mod counting;
mod game;
mod game_rules;
mod giveaway;
mod move_rules;
mod outcome;
mod perft;
mod position;
mod progressive;
mod seen;
mod series_chess;
mod suicide;
mod turn;
mod walk;

#[cfg(test)]
pub mod testing;

pub use alternating::{Alternating, QUIET_PLIES_TO_DRAW};
pub use antichess::{Antichess, LosingRules};
pub use chess::Chess;
pub use counting::Counting;
pub use game::Game;
pub use game_rules::Rules;
pub use giveaway::Giveaway;
pub use move_rules::{EarlyCheck, Unplayable};
pub use outcome::Outcome;
pub use perft::{MayGoOn, Perft, PerftError};
pub use position::Position;
pub use progressive::{Progressive, QUIET_SERIES_TO_DRAW};
pub use series_chess::{ITALIAN, ITALIAN_NAME, ProgressiveChess, SCOTTISH, SCOTTISH_NAME};
pub use suicide::Suicide;
pub use turn::Turn;
pub use walk::{Walk, Walker};

/// The rules of Progressive Giveaway.
pub const PROGRESSIVE_GIVEAWAY: Progressive<Antichess> = Progressive(Antichess);
/// Its name, which its files hold.
pub const PROGRESSIVE_GIVEAWAY_NAME: &str = "progressive-giveaway";
