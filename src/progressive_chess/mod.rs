//! Italian and Scottish progressive chess: the mate finder, the choice of a turn, and proofs.

mod beam;
pub(crate) mod eval;
pub(crate) mod mate;
pub(crate) mod play;
mod routes;
mod solver;

pub use mate::{Duals, MateFinder, Mates};
pub(crate) use play::SafetyTest;
pub use solver::SeriesSolver;

use std::sync::Arc;

use crate::rules::{Game, ProgressiveChess};

impl Game {
    /// Whether this is a game of Italian or Scottish progressive chess.
    pub fn is_progressive_chess(&self) -> bool {
        ProgressiveChess::of(self.rules()).is_some()
    }

    /// The game in which the opponent's series would begin now, so that a mate in it is a threat. Nothing in check, at
    /// the end of the game, or in another game than progressive chess.
    ///
    /// ```
    /// use slavina::progressive_chess::MateFinder;
    /// use slavina::{Limits, Options, Variant};
    ///
    /// let mut game = Variant::italian().new_game();
    /// game.play("e4")?;
    /// let passed = game.after_passing().unwrap();
    /// let threats = MateFinder::new(Options::default())?.find(&passed, &Limits::default()).unwrap();
    /// assert!(passed.algebraic(&threats.turns[0])?.ends_with("Qxf7#"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn after_passing(&self) -> Option<Game> {
        let rules = ProgressiveChess::of(self.rules()).filter(|_| self.outcome().is_none() && !self.is_check())?;
        Some(Game::new(rules.name(), Arc::new(rules), self.position().with_no_move_made().after_pass()))
    }
}
