//! Positions, moves and turns as text and as pictures.

mod algebraic;
mod diagram;
mod epd;
mod fen;
mod moves;
pub mod pattern;
mod svg;

pub use algebraic::{algebraic, algebraic_line, algebraic_turn, label, turn_number, whites_score};
pub use epd::Epd;
#[cfg(feature = "arena")]
pub use fen::has_chess960_castling;
pub use fen::{FenError, MAX_SERIES, letter, read_fen, write_board, write_fen};
pub use moves::{Illegal, MoveError, compulsory_captures, find_move, looks_like_move, read_move};
