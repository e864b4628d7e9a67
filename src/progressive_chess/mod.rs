//! Italian and Scottish progressive chess: the mate finder, and the choice of a turn.

mod beam;
pub(crate) mod eval;
pub(crate) mod linear;
pub(crate) mod mate;
pub(crate) mod play;

pub use mate::{Duals, MateFinder, Mates};
pub(crate) use play::SafetyTest;

use crate::rules::{Game, ProgressiveChess};

impl Game {
    /// Whether this is a game of Italian or Scottish progressive chess.
    pub fn is_progressive_chess(&self) -> bool {
        ProgressiveChess::of(self.rules()).is_some()
    }
}
