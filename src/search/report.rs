//! What a search has found.

use std::time::Duration;

use crate::board::{Color, Move};
use crate::rules::{Outcome, Turn};

/// The score of a win, to which the winner's turns are added. This is XBoard's convention.
pub const WIN: i32 = 100_000;

/// What is proven about a position, for the side to move.
///
/// The counts are of both sides' series up to the end of the game, this one included. In a game of one move a
/// turn they are plies. They come from the proof that was found, so a quicker win may exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The side to move wins within this many series.
    Win(u32),
    /// The side to move loses within this many series.
    Loss(u32),
    /// Neither side can force a win.
    Draw,
    /// Nothing is proven.
    Unknown,
}

impl Verdict {
    /// `win`, `loss`, `draw` or `unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Win(_) => "win",
            Verdict::Loss(_) => "loss",
            Verdict::Draw => "draw",
            Verdict::Unknown => "unknown",
        }
    }

    /// Whether both say the same of who wins, however long that takes.
    pub(crate) fn agrees_with(self, other: Verdict) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    /// What this verdict on the position after a turn says of that turn. Inside a series, or if the game has ended
    /// there, the side to move `is_mover` still.
    pub(crate) fn of_turn(self, is_mover: bool) -> Verdict {
        match (self, is_mover) {
            (Verdict::Win(series), true) => Verdict::Win(series.max(1)),
            (Verdict::Loss(series), true) => Verdict::Loss(series.max(1)),
            (Verdict::Win(series), false) => Verdict::Loss(series + 1),
            (Verdict::Loss(series), false) => Verdict::Win(series + 1),
            (Verdict::Draw | Verdict::Unknown, _) => self,
        }
    }

    /// The score of a proven result, in XBoard's convention: 100000 plus the winner's turns.
    pub(crate) fn score(self) -> Option<i32> {
        match self {
            Verdict::Win(series) => Some(WIN + series.div_ceil(2) as i32),
            Verdict::Loss(series) => Some(-WIN - series.div_ceil(2) as i32),
            Verdict::Draw => Some(0),
            Verdict::Unknown => None,
        }
    }
}

/// One turn that the side to move could make, and what is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The turn itself, then the expected ones. Never empty. Inside a series, the first is the rest of it.
    pub turns: Vec<Turn>,
    /// What is proven if the first turn is made.
    pub verdict: Verdict,
    /// For the side to move. An estimate lies within ±9999; a proven win is 100000 plus the winner's turns.
    pub score: i32,
    /// In progressive chess, `Some(true)` if the first turn is proven to allow no mate in the next series, and
    /// `Some(false)` if it allows one. `None` if that is not known, and in every other game.
    pub safe: Option<bool>,
}

/// The estimate of a position that is not proven, but whose best turn so far is proven to lose.
const REFUTED: i32 = -999;

/// Beyond the rank of any line.
const INFINITE: i32 = 1 << 20;

impl Line {
    /// A line whose first turn has not been tested for safety.
    pub(crate) fn new(turns: Vec<Turn>, verdict: Verdict, score: i32) -> Line {
        Line { turns, verdict, score, safe: None }
    }

    /// The score, but with quick wins and slow losses first.
    pub(crate) fn rank(&self) -> i32 {
        match self.verdict {
            Verdict::Win(series) => INFINITE / 2 - series as i32,
            Verdict::Loss(series) => series as i32 - INFINITE / 2,
            _ => self.score,
        }
    }
}

/// The state of a search, while it runs or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What is proven about the position.
    pub verdict: Verdict,
    /// The best lines, best first. Empty only if the game is over.
    pub lines: Vec<Line>,
    /// The length of the longest line searched, in whole turns.
    pub depth: u32,
    /// The moves made, over all threads.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
    /// In a game of one move a turn, the furthest ply that extensions and captures have reached.
    pub seldepth: Option<u32>,
    /// In a game of one move a turn, the thousandths of `Hash` that this search has filled.
    pub hashfull: Option<u32>,
    /// If there is one, the report only says that the search has turned to this move, which has this place from 1 on.
    pub(crate) current_move: Option<(Move, usize)>,
}

impl Report {
    pub(crate) fn new(verdict: Verdict, lines: Vec<Line>, depth: u32, nodes: u64, time: Duration) -> Report {
        Report { verdict, lines, depth, nodes, time, seldepth: None, hashfull: None, current_move: None }
    }

    /// The report for `side`, which would be to move.
    pub(crate) fn game_over(outcome: Outcome, side: Color) -> Report {
        let verdict = match outcome.winner() {
            Some(winner) if winner == side => Verdict::Win(0),
            Some(_) => Verdict::Loss(0),
            None => Verdict::Draw,
        };
        Report::new(verdict, Vec::new(), 0, 0, Duration::ZERO)
    }

    /// The turn to play, unless the game is over.
    pub fn best(&self) -> Option<&Turn> {
        self.lines.first()?.turns.first()
    }

    /// The score of the position: see [`Line::score`].
    pub fn score(&self) -> i32 {
        // A search that was cut short may have refuted its best turn, and not tried the others.
        let estimate = |line: &Line| if let Verdict::Loss(_) = line.verdict { REFUTED } else { line.score };
        self.verdict.score().or(self.lines.first().map(estimate)).unwrap_or(0)
    }
}

/// What an opening book says of a position.
pub enum BookAdvice {
    /// This turn wins. The others are those that are known neither to win nor to lose, if the book lists them.
    Wins(Turn, Vec<Turn>),
    /// This turn is proven not to lose.
    Draws(Turn),
    Loses,
    /// The turns that are not known to lose. There are none if the book knows nothing.
    Open(Vec<Turn>),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_that_is_not_proven_has_no_proven_score() {
        let lines = vec![Line::new(Vec::new(), Verdict::Loss(2), -100_001)];
        let report = Report::new(Verdict::Unknown, lines, 1, 1, Duration::ZERO);
        assert_eq!([report.score(), Report { verdict: Verdict::Loss(2), ..report }.score()], [-999, -100_001]);
    }
}
