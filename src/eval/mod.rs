//! One evaluator for each family of games. Their weights are data that `slavina train` makes.

mod antichess;
mod areas;
mod chess;
pub mod linear;
mod pawns;
mod progressive;

pub use antichess::AntichessTerms;
pub use chess::ChessTerms;
pub use progressive::{Forcing, NEVER, Weights, efforts, features, lead, network, outlook};

use crate::rules::Position;

/// No estimate is further from zero than this.
pub const GREATEST_ESTIMATE: i32 = 9999;

/// All that the alpha-beta search knows of an evaluation, so that a network can take the place of a sum of terms.
pub trait Evaluator: Sync {
    /// How good a quiet position is for the side to move, in about hundredths of a pawn.
    fn evaluate(&self, position: &Position) -> i32;
}
