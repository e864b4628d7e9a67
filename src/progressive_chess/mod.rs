//! Italian and Scottish progressive chess: the mate finder, and the choice of a turn.

mod beam;
pub(crate) mod eval;
pub(crate) mod linear;
pub(crate) mod mate;
pub(crate) mod play;

pub use mate::{Duals, MateFinder, Mates};
