//! How a game of a match ends, on the board or off it.

use crate::board::Color;

/// What has ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// It is over on the board.
    Rules,
    /// The referee has ended it early.
    Adjudication,
    /// An engine has given up.
    Resignation,
    /// An engine has overstepped its time. That is a draw if the other side cannot win.
    Time,
    /// An engine has made a move or a turn that is not legal.
    IllegalMove,
    /// The engine refused a legal move or position, or claimed a result that the rules do not give.
    Dispute,
    /// An engine's process has ended.
    Crash,
    /// The engine did not answer while no clock ran.
    Hang,
}

impl Cause {
    pub(super) fn named(name: &str) -> Option<Cause> {
        use Cause::*;
        let all = [Rules, Adjudication, Resignation, Time, IllegalMove, Dispute, Crash, Hang];
        all.into_iter().find(|cause| cause.name() == name)
    }

    /// The name in a stored match, so it must never change.
    pub fn name(self) -> &'static str {
        match self {
            Cause::Rules => "rules",
            Cause::Adjudication => "adjudication",
            Cause::Resignation => "resignation",
            Cause::Time => "time",
            Cause::IllegalMove => "illegal move",
            Cause::Dispute => "dispute",
            Cause::Crash => "crash",
            Cause::Hang => "hang",
        }
    }

    /// The nearest of the values that PGN has for its tag `Termination`.
    pub fn termination(self) -> &'static str {
        match self {
            Cause::Rules | Cause::Resignation => "normal",
            Cause::Adjudication => "adjudication",
            Cause::Time => "time forfeit",
            Cause::IllegalMove | Cause::Dispute => "rules infraction",
            Cause::Crash | Cause::Hang => "abandoned",
        }
    }

    /// Whether an engine has gone wrong, so that its process cannot be trusted with another game.
    pub fn is_fault(self) -> bool {
        !matches!(self, Cause::Rules | Cause::Adjudication | Cause::Resignation)
    }
}

/// How a game has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// What has ended it.
    pub cause: Cause,
    /// A sentence for people.
    pub reason: String,
}

impl Ending {
    /// The score as PGN writes it.
    pub fn score(&self) -> &'static str {
        match self.winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

/// Why an engine has not done what it was asked.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// It loses the game. The text goes on from the engine's name: `resigns`.
    #[error("{1}")]
    Forfeit(Cause, String),
    #[error("does not answer")]
    Silent,
    /// The match is ending, through no fault of the engine.
    #[error("was stopped")]
    Stopped,
}

impl Failure {
    pub fn dispute(text: impl Into<String>) -> Failure {
        Failure::Forfeit(Cause::Dispute, text.into())
    }

    /// What this failure of `side` does to the game: `None` if it is left unfinished.
    pub fn ending(self, side: Color) -> Option<Ending> {
        let cause = match self {
            Failure::Forfeit(cause, _) => cause,
            Failure::Silent => Cause::Hang,
            Failure::Stopped => return None,
        };
        Some(Ending { winner: Some(!side), cause, reason: format!("{side:?} {self}") })
    }
}

/// An engine's words, fit to be shown in a reason.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 200;
    format!("{:?}", text.chars().take(LONGEST).collect::<String>())
}
