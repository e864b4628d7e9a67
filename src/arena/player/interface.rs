//! A running engine as the referee sees it, whatever protocol it speaks.

use std::time::Duration;

use crate::arena::ending::{Ending, Failure};
use crate::rules::Game;
use crate::search::{Clock, Limits};
use crate::variant::Variant;

/// What all the engines of a match are told.
#[derive(Clone, Debug)]
pub struct Conditions {
    pub(crate) variant: &'static Variant,
    /// The layout, in a game that has areas.
    pub(crate) areas: Option<String>,
    /// Whether the engines may use their opening books.
    pub books: bool,
    /// How far an engine may overstep its time.
    pub margin: Duration,
    /// How long to wait for an answer that no clock limits.
    pub timeout: Duration,
}

impl Conditions {
    /// The layout, unless it is the one that an engine has without being told.
    pub(crate) fn unusual_areas(&self) -> Option<&str> {
        let classic = self.variant.new_game().areas().map(ToString::to_string);
        self.areas.as_deref().filter(|_| self.areas != classic)
    }
}

/// A request for a turn, or for its next move.
pub struct MoveRequest<'a> {
    pub game: &'a Game,
    /// For the rest of the turn.
    pub limits: Limits,
    pub other_clock: Option<Clock>,
    /// How long to wait for the reply.
    pub wait: Duration,
}

/// What an engine thinks of its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineScore {
    /// In centipawns, or beyond [`WIN`](crate::search::WIN).
    pub score: i32,
    pub depth: u32,
}

pub struct Reply {
    /// One move, or several joined by commas. Nobody has checked them yet.
    pub moves: String,
    pub evaluation: Option<EngineScore>,
    pub time: Duration,
}

pub trait Player: Send {
    /// The name that the engine gives itself.
    fn name(&self) -> Option<&str>;

    /// Whether a reply must hold all the moves of a turn.
    fn plays_whole_turns(&self) -> bool;

    /// Whether the process can play more than one game.
    fn is_reusable(&self) -> bool {
        true
    }

    /// Prepares for a game that goes on from `opening`.
    fn begin(&mut self, opening: &Game) -> Result<(), Failure>;

    /// Brings the engine up to date before its turn, while its clock stands.
    fn catch_up(&mut self, _game: &Game) -> Result<(), Failure> {
        Ok(())
    }

    fn think(&mut self, request: &MoveRequest) -> Result<Reply, Failure>;

    fn end(&mut self, _ending: &Ending) {}
}

/// The first word of a line, and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

pub fn lacks_option(name: &str) -> Failure {
    Failure::dispute(format!("has no option {name:?}"))
}

pub fn lacks_variant(name: &str) -> Failure {
    Failure::dispute(format!("does not offer the variant {name} (if it has another name for it, give variant=NAME)"))
}
