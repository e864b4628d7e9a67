//! Finding the errors in a game.

use std::fmt;

use super::pgn::MARKS;
use crate::engine::Engine;
use crate::rules::{Game, Position, Turn};
use crate::search::{Limits, Line, Purpose, Report, Verdict};

/// A position on which a mark depends gets this many times the limits of the others.
const CLOSER_LOOK: u32 = 4;
/// In a game of one move a turn, an error costs at least this part of a point. In a level game that is 1.5 pawns.
const BLUNDER: f64 = 0.2;
/// The most turns that are shown of a line: one that is proven, and one whose rest would say little.
const LONGEST_LINE: usize = 200;
const ESTIMATED_TURNS: usize = 6;

/// What is known of one turn of a game. All is from the mover's side.
pub struct Review {
    pub position: Position,
    pub turn: Turn,
    /// With the best turn, and with the one that was played.
    pub before: Judgement,
    pub after: Judgement,
    /// The error, and the line that avoids it.
    pub error: Option<(Mistake, Line)>,
    /// The turns that punish the error, the opponent's first. There are none if it is not known to be punished.
    pub refutation: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Only the games of one move a turn are searched for an estimate.
    pub score: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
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

impl Mistake {
    /// PGN's number for `?` or `??`.
    pub fn mark(self) -> u8 {
        if self == Mistake::MissesWin { 2 } else { 4 }
    }
}

/// What has been found out about a position, for its side to move.
#[derive(Clone)]
struct Assessment {
    position: Position,
    value: Judgement,
    best: Option<Line>,
}

impl Assessment {
    fn new(game: &Game, report: Report) -> Assessment {
        let score = (!game.rules().is_progressive()).then(|| report.score());
        let value = Judgement { verdict: report.verdict, score };
        Assessment { position: *game.position(), value, best: report.lines.into_iter().next() }
    }

    fn expected(&self) -> &[Turn] {
        self.best.as_ref().map_or(&[], |line| &line.turns)
    }

    /// The value of the turn that led here from `earlier`, for the side that made it.
    fn seen_from(&self, earlier: &Position) -> Judgement {
        let is_mover = earlier.side() == self.position.side();
        let score = self.value.score.map(|score| if is_mover { score } else { -score });
        Judgement { verdict: self.value.verdict.of_turn(is_mover), score }
    }
}

/// Reviews each turn, with `limits` for each position. Calls `step` when it has looked at one.
pub fn review(engine: &mut Engine, game: &Game, limits: &Limits, step: impl Fn()) -> Vec<Review> {
    let is_progressive = game.rules().is_progressive();
    let (purpose, extra) = (if is_progressive { Purpose::Solve } else { Purpose::Analyse }, limits.times(CLOSER_LOOK));
    let mut search = |game: &Game, purpose, limits| Assessment::new(game, engine.search(game, purpose, limits, |_| {}));

    // From the end back, so that each search has the proofs of the later ones.
    let mut earlier = game.clone();
    // A draw that could be passed over has not been, if the game ends there.
    let end = game.outcome().map(|outcome| Assessment::new(game, Report::game_over(outcome, game.side())));
    let mut findings = vec![end.unwrap_or_else(|| search(game, purpose, limits))];
    for turn in game.turns().into_iter().rev() {
        earlier.undo_turn();
        let later = &findings[findings.len() - 1];
        let played = later.seen_from(earlier.position());
        findings.push(match played.verdict {
            Verdict::Win(_) => {
                let turns = [turn].into_iter().chain(later.expected().iter().take(LONGEST_LINE).cloned()).collect();
                let best = Some(Line::new(turns, played.verdict, played.score.unwrap_or(0)));
                Assessment { position: *earlier.position(), value: played, best }
            }
            // Either all turns lose, or one is needed that does not.
            Verdict::Loss(_) if is_progressive => Some(search(&earlier, Purpose::Solve, &extra))
                .filter(|finding| finding.value.verdict != Verdict::Unknown)
                .unwrap_or_else(|| search(&earlier, Purpose::Analyse, limits)),
            _ => search(&earlier, purpose, limits),
        });
        step();
    }

    let (mut game, turns) = (earlier, game.turns());
    let mut before = findings.pop().expect("the start has been searched");
    let review = |(turn, mut after): (Turn, Assessment)| {
        game.push_all(&turn);
        if is_progressive && before.value.verdict != Verdict::Unknown && after.value.verdict == Verdict::Unknown {
            after = search(&game, Purpose::Solve, &extra);
        }
        let played = after.seen_from(&before.position);
        let Assessment { position, value, best } = std::mem::replace(&mut before, after);
        let better = best.filter(|line| !passes_through(&game, &position, &line.turns[0]));
        let shown = |turns: &[Turn], verdict| {
            turns.iter().take(if verdict == Verdict::Unknown { ESTIMATED_TURNS } else { usize::MAX }).cloned().collect()
        };
        let error = better.and_then(|line| {
            Some((error(value, played, &line)?, Line { turns: shown(&line.turns, line.verdict), ..line }))
        });
        let is_punished =
            error.as_ref().is_some_and(|(error, _)| *error != Mistake::MissesWin) && game.side() != position.side();
        let refutation = if is_punished { shown(before.expected(), played.verdict) } else { Vec::new() };
        Review { position, turn, before: value, after: played, error, refutation }
    };
    let mut reviews: Vec<Review> = turns.into_iter().zip(findings.into_iter().rev()).map(review).collect();

    let mut game = game.at_start();
    for Review { turn, after, refutation, .. } in &mut reviews {
        game.push_all(turn);
        if matches!(after.verdict, Verdict::Loss(_)) && !refutation.is_empty() {
            engine.finish_line(&game, refutation, &extra);
        }
    }
    reviews
}

/// Whether `turn`, made at `start`, leads to where the game stands, in whatever order of moves.
fn passes_through(game: &Game, start: &Position, turn: &Turn) -> bool {
    (1..=turn.len()).any(|made| game.rules().play_all(start, &turn[..made]) == *game.position())
}

/// The points that a score is expected to bring.
fn expected(score: i32) -> f64 {
    1.0 / (1.0 + 10f64.powf(f64::from(score.clamp(-9999, 9999)) / -400.0))
}

impl Judgement {
    /// The mover's expected points, unless nothing is proven or estimated.
    pub fn points(self) -> Option<f64> {
        self.verdict.score().or(self.score).map(expected)
    }
}

fn error(before: Judgement, after: Judgement, better: &Line) -> Option<Mistake> {
    let cost = before.score.zip(after.score).map(|(before, after)| expected(before) - expected(after));
    match (before.verdict, after.verdict) {
        _ if cost.is_some_and(|cost| cost < BLUNDER) || matches!(better.verdict, Verdict::Loss(_)) => None,
        (Verdict::Loss(_), _) | (_, Verdict::Win(_)) => None,
        (Verdict::Win(_), Verdict::Loss(_) | Verdict::Draw) => Some(Mistake::ThrowsAwayWin),
        (_, Verdict::Loss(_)) => Some(Mistake::WalksIntoLoss),
        _ if cost.is_some() => Some(Mistake::Blunder),
        (Verdict::Win(_), Verdict::Unknown) => Some(Mistake::MissesWin),
        _ => None,
    }
}

impl Review {
    /// `?`, `??` or nothing.
    pub fn sign(&self) -> &'static str {
        self.error.as_ref().map_or("", |(error, _)| MARKS[usize::from(error.mark()) - 1])
    }
}

/// As a sentence about the error, if there is one.
impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.position.side();
        let estimate = |value: Judgement| match value.verdict {
            Verdict::Unknown => format!("{:+.2}", f64::from(value.score.unwrap_or(0)) / 100.0),
            verdict => format!("a proven {}", verdict.name()),
        };
        match self.error.as_ref().map(|(error, _)| error) {
            Some(Mistake::ThrowsAwayWin) => write!(f, "{side:?} turns a proven win into {}.", estimate(self.after)),
            Some(Mistake::MissesWin) => write!(f, "{side:?} misses a proven win. No win is proven after this turn."),
            Some(Mistake::WalksIntoLoss) if self.before.verdict == Verdict::Draw => {
                write!(f, "{side:?} turns a proven draw into a proven loss.")
            }
            Some(Mistake::WalksIntoLoss) => {
                write!(f, "{side:?} walks into a proven loss. The other line is not refuted.")
            }
            Some(Mistake::Blunder) => {
                write!(f, "{side:?} blunders, from {} to {}.", estimate(self.before), estimate(self.after))
            }
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_says_no_more_than_is_known() {
        use Verdict::{Draw, Loss, Unknown, Win};
        let line = |verdict| Line::new(Vec::new(), verdict, 0);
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
            assert_eq!(error(value(before), value(after), &line(better)), expected, "{before:?} {after:?}");
        }
    }
}
