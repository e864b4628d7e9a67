//! How a game ends.

use std::fmt;

use crate::board::Color;

/// How a game has ended on the board. It prints as the reason: `White has no men left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// This side has no men left, and wins.
    NoMen(Color),
    /// This side has no move when one is due, and wins.
    NoMove(Color),
    /// Ten series in a row had no capture and no pawn move: a draw.
    QuietSeries,
}

impl Outcome {
    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Outcome::NoMen(side) | Outcome::NoMove(side) => Some(side),
            Outcome::QuietSeries => None,
        }
    }

    /// The score as PGN writes it: `1-0`, `0-1` or `1/2-1/2`.
    pub fn score(self) -> &'static str {
        match self.winner() {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::NoMen(side) => write!(f, "{side:?} has no men left"),
            Outcome::NoMove(side) => write!(f, "{side:?} has no move"),
            Outcome::QuietSeries => write!(f, "Ten series without a capture or a pawn move"),
        }
    }
}
