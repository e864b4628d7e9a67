//! The review of a whole game.

use std::fmt;

use super::reviewer::Reviewer;
use super::turn::TurnReview;
use crate::engine::Engine;
use crate::notation::algebraic_line;
use crate::rules::{Game, Rules, Turn};
use crate::search::Limits;

/// The errors in a game, each with its refutation and a better line. It prints as the moves with those.
///
/// ```
/// use slavina::record::{Mistake, Review};
/// use slavina::{Engine, Limits, Options, Record, Variant};
///
/// let chess = Variant::named("chess").unwrap();
/// let mut record = Record::read("1. f3 e5 2. g4 Qh4#".as_bytes(), Some(chess)).next().unwrap()?;
/// let mut engine = Engine::new(chess, Options::default())?;
/// let mut limits = Limits::default();
/// limits.nodes = Some(10_000);
///
/// let review = Review::new(&mut engine, &record.game, &limits, || {});
/// assert_eq!(review.turns()[2].mistake, Some(Mistake::WalksIntoLoss));
/// assert!(review.to_string().contains("Refutation: 2... Qh4#"));
///
/// record.annotate(&review);
/// assert!(record.pgn().replace('\n', " ").contains("g4 $4 {White walks into a proven loss."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    game: Game,
    turns: Vec<TurnReview>,
}

impl Review {
    /// Searches each position of a game within the `limits`, and calls `on_turn` after each.
    ///
    /// Those on which a mark depends are then searched again, with four times the time and the nodes.
    pub fn new(engine: &mut Engine, game: &Game, limits: &Limits, on_turn: impl FnMut()) -> Review {
        Review { game: game.clone(), turns: Reviewer::new(engine, game, limits).run(on_turn) }
    }

    /// What it says of each turn of the game.
    pub fn turns(&self) -> &[TurnReview] {
        &self.turns
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn rules(&self) -> &dyn Rules {
        self.game.rules()
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.rules();
        // A series gets a line to itself. Single moves run on up to the next error.
        for run in self.turns.chunk_by(|review, _| review.mistake.is_none() && !rules.is_progressive()) {
            let turns: Vec<Turn> = run.iter().map(|review| review.turn.clone()).collect();
            let last = &run[run.len() - 1];
            writeln!(f, "{}{}", algebraic_line(rules, &run[0].position, &turns), last.sign())?;
            if last.mistake.is_none() {
                continue;
            }
            writeln!(f, "     {last}")?;
            if !last.refutation.is_empty() {
                let end = rules.play_all(&last.position, &last.turn);
                writeln!(f, "     Refutation: {}", algebraic_line(rules, &end, &last.refutation))?;
            }
            writeln!(f, "     Better: {}", algebraic_line(rules, &last.position, &last.better))?;
        }
        Ok(())
    }
}
