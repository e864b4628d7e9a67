//! Positions, moves and turns as text.

mod algebraic;
mod diagram;
mod fen;
mod moves;
pub mod pgn;

pub use algebraic::{algebraic, algebraic_line, algebraic_turn};
pub use diagram::diagram;
pub use fen::{FenError, MAX_SERIES, read_fen, write_board, write_fen};
pub use moves::{Illegal, MoveError, looks_like_move, read_move};
