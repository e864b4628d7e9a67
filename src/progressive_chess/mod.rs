//! Italian and Scottish progressive chess: the mate finder, and the choice of a turn.

mod beam;
mod eval;
pub mod mate;
pub mod play;

pub use eval::SeriesTerms;
