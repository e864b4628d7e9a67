//! What a review says of one turn.

use std::fmt;

use crate::board::Color;
use crate::notation::whites_score;
use crate::record::pgn::Note;
use crate::rules::{Position, Turn};
use crate::search::Verdict;

/// In a game of one move a turn, an error costs at least this part of a point. In a level game that is 1.5 pawns.
pub const BLUNDER: f64 = 0.2;
/// The same in progressive chess, whose estimates swing more: 2.4 pawns.
const SERIES_BLUNDER: f64 = 0.3;

/// What follows the side's name in the sentences about errors that are proven.
const WIN_TO_LOSS: &str = "turns a proven win into a proven loss.";
const WIN_TO_DRAW: &str = "turns a proven win into a proven draw.";
const DRAW_TO_LOSS: &str = "turns a proven draw into a proven loss.";
const MISSED_WIN: &str = "misses a proven win. No win is proven after this turn.";
const INTO_LOSS: &str = "walks into a proven loss. The other line is not refuted.";
const BLUNDERS_FROM: &str = "blunders, from ";
/// Most marks in a progressive game are proven, so one that is not says so.
const ESTIMATED_FROM: &str = "errs by the engine's estimate, which is no proof: from ";

/// What is known of one turn of a game. It prints as a sentence about the mistake, if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurnReview {
    pub(super) position: Position,
    /// Whether the game is a progressive one.
    pub(super) is_series: bool,
    /// The moves that were made.
    pub turn: Turn,
    /// The value for the mover with the best turn.
    pub before: Judgement,
    /// The value for the mover with the turn that was made.
    pub after: Judgement,
    /// What is wrong with the turn, if anything is.
    pub mistake: Option<Mistake>,
    /// The line that avoids the mistake.
    pub better: Vec<Turn>,
    /// The turns that punish the mistake, the opponent's first. There are none if it is not known to be punished.
    pub refutation: Vec<Turn>,
}

/// The value of a position for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// What is proven.
    pub verdict: Verdict,
    /// As in [`Line::score`](crate::Line::score). Progressive Giveaway is not searched for one.
    pub score: Option<i32>,
}

/// A kind of error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mistake {
    /// The position was proven won, and after the turn it is proven drawn or lost.
    ThrowsAwayWin,
    /// The position was proven won, and after the turn nothing is proven.
    MissesWin,
    /// The turn is proven to lose, and another is not.
    WalksIntoLoss,
    /// The estimate falls by much.
    Blunder,
}

impl Judgement {
    /// The expected points, from 0 to 1, unless nothing is proven or estimated.
    pub fn points(self) -> Option<f64> {
        self.verdict.score().or(self.score).map(expected_points)
    }

    /// In words or in pawns from White's side, if it is the value for `side`.
    pub(super) fn describe(self, side: Color) -> String {
        match (self.verdict, self.score) {
            (Verdict::Win(_), _) => format!("{side:?} wins"),
            (Verdict::Loss(_), _) => format!("{:?} wins", !side),
            (Verdict::Draw, _) => "a proven draw".into(),
            (Verdict::Unknown, Some(score)) => whites_score(score, side),
            (Verdict::Unknown, None) => "not proven".into(),
        }
    }

    /// The expected points that are lost from this estimate to a later one.
    pub(super) fn fall_to(self, later: Judgement) -> Option<f64> {
        Some(expected_points(self.score?) - expected_points(later.score?))
    }
}

fn expected_points(score: i32) -> f64 {
    1.0 / (1.0 + 10f64.powf(f64::from(score.clamp(-9999, 9999)) / -400.0))
}

impl Mistake {
    /// What is wrong with a turn that leads from one value to the other, given what is proven of the `better` one.
    pub(super) fn between(before: Judgement, after: Judgement, better: Verdict) -> Option<Mistake> {
        let cost = before.fall_to(after);
        match (before.verdict, after.verdict) {
            _ if cost.is_some_and(|cost| cost < BLUNDER) || matches!(better, Verdict::Loss(_)) => None,
            (Verdict::Loss(_), _) | (_, Verdict::Win(_)) => None,
            (Verdict::Win(_), Verdict::Loss(_) | Verdict::Draw) => Some(Mistake::ThrowsAwayWin),
            (_, Verdict::Loss(_)) => Some(Mistake::WalksIntoLoss),
            _ if cost.is_some() => Some(Mistake::Blunder),
            (Verdict::Win(_), Verdict::Unknown) => Some(Mistake::MissesWin),
            _ => None,
        }
    }

    /// The same in a progressive game, where a proof counts however little it changes the estimate.
    pub(super) fn in_series(before: Judgement, after: Judgement, better: Verdict) -> Option<Mistake> {
        let proven = |value| Judgement { score: None, ..value };
        let is_clear = before.fall_to(after).is_some_and(|cost| cost >= SERIES_BLUNDER);
        Mistake::between(proven(before), proven(after), better)
            .or_else(|| Mistake::between(before, after, better).filter(|_| is_clear))
    }

    /// PGN's mark for it: `?` for a missed win, and else `??`.
    pub fn mark(self) -> Note {
        Note::Mark(if self == Mistake::MissesWin { 2 } else { 4 })
    }
}

impl TurnReview {
    /// The side that made the turn.
    pub fn side(&self) -> Color {
        self.position.side()
    }

    /// `?`, `??` or nothing.
    pub fn sign(&self) -> &'static str {
        self.mistake.and_then(|mistake| mistake.mark().sign()).unwrap_or_default()
    }

    /// Whether a comment is one of the sentences that a review prints as.
    pub(super) fn is_sentence(comment: &str) -> bool {
        let Some(("White" | "Black", rest)) = comment.split_once(' ') else { return false };
        let is_value = |value: &str| value.starts_with("a proven ") || value.parse::<f64>().is_ok();
        let values = || {
            rest.strip_prefix(BLUNDERS_FROM)
                .or(rest.strip_prefix(ESTIMATED_FROM))?
                .strip_suffix('.')?
                .split_once(" to ")
        };
        [WIN_TO_LOSS, WIN_TO_DRAW, DRAW_TO_LOSS, MISSED_WIN, INTO_LOSS].contains(&rest)
            || values().is_some_and(|(before, after)| is_value(before) && is_value(after))
    }
}

impl fmt::Display for TurnReview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.side();
        let value = |value: Judgement| match value.verdict {
            Verdict::Unknown => whites_score(value.score.unwrap_or(0), side),
            verdict => format!("a proven {}", verdict.name()),
        };
        let sentence = match self.mistake {
            Some(Mistake::ThrowsAwayWin) if self.after.verdict == Verdict::Draw => WIN_TO_DRAW,
            Some(Mistake::ThrowsAwayWin) => WIN_TO_LOSS,
            Some(Mistake::MissesWin) => MISSED_WIN,
            Some(Mistake::WalksIntoLoss) if self.before.verdict == Verdict::Draw => DRAW_TO_LOSS,
            Some(Mistake::WalksIntoLoss) => INTO_LOSS,
            Some(Mistake::Blunder) if self.is_series => {
                &format!("{ESTIMATED_FROM}{} to {}.", value(self.before), value(self.after))
            }
            Some(Mistake::Blunder) => &format!("{BLUNDERS_FROM}{} to {}.", value(self.before), value(self.after)),
            None => return Ok(()),
        };
        write!(f, "{side:?} {sentence}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_says_no_more_than_is_known() {
        use Verdict::{Draw, Loss, Unknown, Win};
        let value = |(verdict, score)| Judgement { verdict, score };
        for (before, after, better, expected) in [
            ((Win(3), None), (Draw, None), Win(3), Some(Mistake::ThrowsAwayWin)),
            ((Win(3), None), (Unknown, None), Win(3), Some(Mistake::MissesWin)),
            ((Win(3), None), (Win(9), None), Win(3), None),
            ((Draw, None), (Unknown, None), Draw, None),
            ((Unknown, None), (Loss(2), None), Unknown, Some(Mistake::WalksIntoLoss)),
            ((Unknown, None), (Loss(2), None), Loss(8), None),
            ((Loss(8), None), (Loss(2), None), Unknown, None),
            ((Unknown, Some(20)), (Unknown, Some(-140)), Unknown, Some(Mistake::Blunder)),
            ((Unknown, Some(20)), (Unknown, Some(-100)), Unknown, None),
            ((Unknown, Some(-900)), (Loss(4), Some(-100_002)), Unknown, None),
        ] {
            assert_eq!(Mistake::between(value(before), value(after), better), expected, "{before:?} {after:?}");
        }
        for (before, after, expected) in [
            ((Unknown, Some(-800)), (Loss(2), Some(-100_001)), Some(Mistake::WalksIntoLoss)),
            ((Win(1), Some(100_001)), (Unknown, Some(800)), Some(Mistake::MissesWin)),
            ((Unknown, Some(20)), (Unknown, Some(-300)), Some(Mistake::Blunder)),
            ((Unknown, Some(20)), (Unknown, Some(-140)), None),
        ] {
            assert_eq!(Mistake::in_series(value(before), value(after), Unknown), expected, "{before:?} {after:?}");
        }
    }
}
