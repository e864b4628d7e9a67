//! Holding a turn against the best one.

use super::Engine;
use crate::notation::MoveError;
use crate::rules::{Game, Turn};
use crate::search::{Limits, Line, Report, Verdict};

/// Two searches of one turn may differ by less than this.
const CLEAR_MARGIN: i32 = 50;

/// A turn that has been rated, beside the best turns of its position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The search of that turn alone, as [`Engine::rate`] reports it.
    pub report: Report,
    /// The line of another turn that has a higher value, if one was found.
    pub rival: Option<Line>,
    /// With `multipv`, the runners-up of the position, without the rated turn.
    pub others: Vec<Line>,
}

impl Engine {
    /// Rates a turn, and then searches the position for a better one. Each of the two searches gets the whole `limits`.
    ///
    /// ```
    /// use slavina::{Engine, Limits, Options, Variant};
    ///
    /// let variant = Variant::named("chess").unwrap();
    /// let mut game = variant.new_game();
    /// game.play("f3 e5")?;
    /// let mut limits = Limits::default();
    /// limits.depth = Some(4);
    /// let comparison = Engine::new(variant, Options::default())?.compare(&game, &game.read_turn("g4")?, &limits)?;
    /// assert!(comparison.is_clearly_worse());
    /// assert_eq!(comparison.refutation()[0].to_string(), "d8h4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn compare(&mut self, game: &Game, turn: &Turn, limits: &Limits) -> Result<Comparison, MoveError> {
        let report = self.rate(game, turn, limits)?;
        let rated = &report.lines[0];
        let end = |line: &Line| game.rules().play_all(game.position(), &line.turns[0]);
        let is_other = |line: &Line| end(line) != end(rated);
        let mut lines = self.analyse(game, limits).lines.into_iter();
        let rival = lines.next().filter(|best| is_other(best) && best.rank() > rated.rank());
        let others = lines.filter(is_other).collect();
        Ok(Comparison { report, rival, others })
    }
}

impl Comparison {
    /// The line of the rated turn.
    pub fn rated(&self) -> &Line {
        &self.report.lines[0]
    }

    /// The line of the best turn that was found, which may be the rated one.
    pub fn best(&self) -> &Line {
        self.rival.as_ref().unwrap_or(self.rated())
    }

    /// Whether the best turn has another result, or an estimate that is higher by at least half a pawn.
    pub fn is_clearly_worse(&self) -> bool {
        let rated = self.rated();
        let best = self.best();
        !best.verdict.agrees_with(rated.verdict)
            || rated.verdict == Verdict::Unknown && best.score - rated.score >= CLEAR_MARGIN
    }

    /// The turns that punish the rated one. There are none unless it loses, or is clearly worse than the best.
    pub fn refutation(&self) -> &[Turn] {
        let is_refuted = match self.rated().verdict {
            Verdict::Loss(_) => true,
            // Beside a proven win, a turn that is not proven may win too.
            Verdict::Unknown => self.is_clearly_worse() && self.best().verdict == Verdict::Unknown,
            Verdict::Win(_) | Verdict::Draw => self.is_clearly_worse(),
        };
        if is_refuted { &self.rated().turns[1..] } else { &[] }
    }
}
