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
    /// In suicide, the side to move has no move. This side has fewer men, and wins.
    FewerMen(Color),
    /// Ten series in a row had no capture and no pawn move: a draw.
    QuietSeries,
    /// This side has given mate, and wins.
    Mate(Color),
    /// The side to move has no move and is not in check, or in suicide has as many men as the other: a draw.
    Stalemate,
    /// Neither side can win with the men that are left: a draw.
    DeadPosition,
    /// Fifty moves by each side had no capture, and no pawn move but inside an area: a draw.
    FiftyMoves,
    /// The same position has come for the third time: a draw.
    Repetition,
}

impl Outcome {
    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Outcome::NoMen(side) | Outcome::NoMove(side) | Outcome::FewerMen(side) | Outcome::Mate(side) => Some(side),
            _ => None,
        }
    }

    /// Whether this is one of the draws that players and GUIs may pass over, so that moves are still accepted.
    pub(crate) fn leaves_moves(self) -> bool {
        matches!(self, Outcome::DeadPosition | Outcome::FiftyMoves | Outcome::Repetition)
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
            Outcome::FewerMen(side) => write!(f, "{side:?} has fewer men at the stalemate"),
            Outcome::QuietSeries => write!(f, "Ten series without a capture or a pawn move"),
            Outcome::Mate(side) => write!(f, "{side:?} mates"),
            Outcome::Stalemate => write!(f, "Stalemate"),
            Outcome::DeadPosition => write!(f, "Draw by insufficient material"),
            Outcome::FiftyMoves => write!(f, "Draw by the fifty-move rule"),
            Outcome::Repetition => write!(f, "Draw by repetition"),
        }
    }
}
