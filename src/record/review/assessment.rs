//! What has been found out about one position of a game.

use super::turn::Judgement;
use crate::rules::{Game, Position, Turn};
use crate::search::{Line, Report, Verdict};

/// The most turns that are kept of a line that the game itself has shown.
const LONGEST_LINE: usize = 200;

/// All is for the side to move.
pub struct Assessment {
    pub position: Position,
    pub value: Judgement,
    pub best: Option<Line>,
}

impl Assessment {
    pub fn new(game: &Game, report: Report) -> Assessment {
        let score = has_estimates(game).then(|| report.score());
        let value = Judgement { verdict: report.verdict, score };
        Assessment { position: *game.position(), value, best: report.lines.into_iter().next() }
    }

    /// A position whose best turn is the one that was made, and led to the `later` one.
    pub fn by_turn(position: &Position, turn: &Turn, later: &Assessment) -> Assessment {
        let played = later.seen_from(position);
        let turns = [turn].into_iter().chain(later.expected().iter().take(LONGEST_LINE)).cloned().collect();
        let best = Some(Line::new(turns, played.verdict, played.score.unwrap_or(0)));
        // Of one turn, only a win proves anything about the position.
        let verdict = if let Verdict::Win(_) = played.verdict { played.verdict } else { Verdict::Unknown };
        Assessment { position: *position, value: Judgement { verdict, ..played }, best }
    }

    pub fn is_proven(&self) -> bool {
        self.value.verdict != Verdict::Unknown
    }

    pub fn expected(&self) -> &[Turn] {
        self.best.as_ref().map_or(&[], |line| &line.turns)
    }

    /// The value of the turn that led here from `earlier`, for the side that made it.
    pub fn seen_from(&self, earlier: &Position) -> Judgement {
        let is_mover = earlier.side() == self.position.side();
        let score = self.value.score.map(|score| if is_mover { score } else { -score });
        Judgement { verdict: self.value.verdict.of_turn(is_mover), score }
    }
}

/// Whether a game's estimates are good enough to mark errors by. In Progressive Giveaway only proofs count.
pub fn has_estimates(game: &Game) -> bool {
    !game.rules().is_progressive() || game.is_progressive_chess()
}
