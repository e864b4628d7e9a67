//! Men on squares, and how they move when no rule of a game interferes.

mod men;
mod movegen;
mod moves;

pub use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};
pub use men::{Board, mix};
pub use movegen::pawn_attacks;
pub use moves::{Move, MoveList};
